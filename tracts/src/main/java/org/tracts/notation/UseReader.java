package org.tracts.notation;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EcoreFactory;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.input.BadInputException;
import org.tracts.notation.grammar.UseLexer;
import org.tracts.notation.grammar.UseParser;
import org.tracts.notation.grammar.UseParser.AssociationContext;
import org.tracts.notation.grammar.UseParser.ClassifierContext;
import org.tracts.notation.grammar.UseParser.DeclarationContext;
import org.tracts.notation.grammar.UseParser.EnumerationContext;
import org.tracts.notation.grammar.UseParser.ImportingContext;
import org.tracts.notation.grammar.UseParser.ModelContext;
import org.tracts.notation.grammar.UseParser.NameContext;

/** Reads a class model of USE into one Ecore package, with its OCL in annotations. */
public final class UseReader {
  private static final EcoreFactory ECORE = EcoreFactory.eINSTANCE;

  private final NotationSource source;
  private final EcoreDraft draft;
  private final EPackage pack = ECORE.createEPackage();
  private final UseTypes types;
  private final Map<EClass, ClassifierContext> classes = new LinkedHashMap<>();

  private UseReader(NotationSource source) {
    this.source = source;
    this.draft = new EcoreDraft(source.file());
    this.types = new UseTypes(draft, pack);
  }

  public static EcoreDraft read(Path file) {
    return new UseReader(new NotationSource(file, UseLexer::new)).read();
  }

  private ModelContext parse(UseParser parser) {
    if (parser.getCurrentToken().getText().equals("!")) {
      throw new BadInputException(
          source.position(parser.getCurrentToken()),
          "these are commands that build objects; a metamodel starts with 'model NAME'");
    }
    return parser.model();
  }

  private EcoreDraft read() {
    ModelContext model = source.parse(UseParser::new, this::parse);
    draft.addRoot(draft.declare(pack, model.name().getText(), model.name().start));
    for (ImportingContext line : model.importing()) {
      String file = source.text(line.stop);
      draft.refuse(
          line.start, "'import' is not read; copy what it takes from " + file + " into this file");
      types.refusedImport();
    }
    for (DeclarationContext declaration : model.declaration()) {
      if (declaration.enumeration() != null) {
        declare(declaration.enumeration());
      } else if (declaration.classifier() != null) {
        declare(declaration.classifier());
      }
    }
    inherit();
    UseMembers members = new UseMembers(source, draft, types);
    classes.forEach(members::add);
    model.constraints().forEach(section -> members.add(pack, section));
    associate(model);
    allClasses().forEach(this::refuseClashes);
    return draft.checked();
  }

  private List<EClass> allClasses() {
    return List.copyOf(
        EcoreUtil.<EClass>getObjectsByType(pack.getEClassifiers(), EcorePackage.Literals.ECLASS));
  }

  private void declare(EnumerationContext node) {
    EEnum type = types.declare(UseTypes.newEnumeration(), node.name(0));
    Set<String> names = new HashSet<>();
    for (NameContext name : node.literals) {
      EEnumLiteral literal = draft.declare(ECORE.createEEnumLiteral(), name.getText(), name.start);
      literal.setValue(names.size());
      type.getELiterals().add(literal);
      if (!names.add(name.getText())) {
        draft.refuse(name.start, type.getName() + " has two literals '" + name.getText() + "'");
      }
    }
  }

  private void declare(ClassifierContext node) {
    NameContext name = node.name(0);
    switch (node.kind.getText()) {
      case "signal" -> draft.passOver(node.kind, "signal " + name.getText());
      case "dataType" -> {
        draft.refuse(
            node.kind,
            "Ecore cannot hold the dataType %s, whose values have parts; make it a class"
                .formatted(name.getText()));
        types.refused(name);
      }
      default -> {
        EClass type = types.declare(ECORE.createEClass(), name);
        type.setAbstract(node.isAbstract != null);
        classes.put(type, node);
        if (isPlain(node) && (!node.end().isEmpty() || node.whole != null)) {
          draft.refuse(node.kind, "a class with ends is declared as 'associationclass'");
        }
      }
    }
  }

  private static boolean isPlain(ClassifierContext node) {
    return node.kind.getText().equals("class");
  }

  private void inherit() {
    Inheritance inheritance = new Inheritance(draft);
    classes.forEach(
        (type, node) ->
            node.parents.stream()
                .flatMap(name -> types.findClass(name).stream())
                .forEach(parent -> inheritance.add(type, parent)));
    inheritance.apply();
  }

  private void associate(ModelContext model) {
    UseAssociations associations = new UseAssociations(source, draft, types);
    classes.forEach(
        (type, node) -> {
          boolean inherits =
              type.getEAllSuperTypes().stream().anyMatch(parent -> !isPlain(classes.get(parent)));
          if (inherits && !node.end().isEmpty()) {
            draft.refuse(
                node.kind,
                "Ecore cannot hold the association class %s, which redefines the ends that it inherits"
                    .formatted(type.getName()));
          } else if (!node.end().isEmpty()) {
            associations.add(node.name(0), node.whole, node.end(), type, true);
          } else if (!inherits && !isPlain(node)) {
            draft.refuse(node.kind, type.getName() + " needs 'between' and its ends");
          }
        });
    for (DeclarationContext declaration : model.declaration()) {
      AssociationContext node = declaration.association();
      if (node != null) {
        EClass link =
            node.end().size() > 2 ? types.declare(ECORE.createEClass(), node.name()) : null;
        associations.add(node.name(), node.kind, node.end(), link, false);
      }
    }
    associations.finish(allClasses());
  }

  /** One of two features of a name could be neither stored nor named in OCL. */
  private void refuseClashes(EClass type) {
    Map<String, EStructuralFeature> byName = new HashMap<>();
    for (EStructuralFeature feature : type.getEAllStructuralFeatures()) {
      EStructuralFeature first = byName.putIfAbsent(feature.getName(), feature);
      Predicate<EClass> hasBoth =
          parent ->
              first.getEContainingClass().isSuperTypeOf(parent)
                  && feature.getEContainingClass().isSuperTypeOf(parent);
      if (first != null && type.getESuperTypes().stream().noneMatch(hasBoth)) {
        draft.refuse(
            draft.place(feature),
            "Ecore cannot hold two attributes or roles '%s' in %s; the other is on line %d"
                .formatted(feature.getName(), type.getName(), draft.position(first).line()));
      }
    }
  }
}
