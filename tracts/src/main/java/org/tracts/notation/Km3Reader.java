package org.tracts.notation;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.apache.commons.text.StringEscapeUtils;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.eclipse.emf.ecore.ENamedElement;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EcoreFactory;
import org.tracts.collect.Lists;
import org.tracts.notation.grammar.Km3Lexer;
import org.tracts.notation.grammar.Km3Parser;
import org.tracts.notation.grammar.Km3Parser.ClassifierContext;
import org.tracts.notation.grammar.Km3Parser.DataTypeContext;
import org.tracts.notation.grammar.Km3Parser.EnumerationContext;
import org.tracts.notation.grammar.Km3Parser.FeatureContext;
import org.tracts.notation.grammar.Km3Parser.LiteralContext;
import org.tracts.notation.grammar.Km3Parser.ModelClassContext;
import org.tracts.notation.grammar.Km3Parser.NameContext;
import org.tracts.notation.grammar.Km3Parser.OperationContext;
import org.tracts.notation.grammar.Km3Parser.PackContext;
import org.tracts.notation.grammar.Km3Parser.ParameterContext;
import org.tracts.notation.grammar.Km3Parser.PathContext;

/** Reads KM3 into the Ecore that the ATL Zoo's transformation KM32EMF makes of it. */
public final class Km3Reader {
  private static final EcoreFactory ECORE = EcoreFactory.eINSTANCE;

  private final NotationSource source;
  private final EcoreDraft draft;
  private final Map<String, List<EClassifier>> classifiers = new LinkedHashMap<>();
  private final Map<EClass, ModelClassContext> classes = new LinkedHashMap<>();
  private final Map<EReference, NameContext> opposites = new LinkedHashMap<>();

  private Km3Reader(NotationSource source) {
    this.source = source;
    this.draft = new EcoreDraft(source.file());
  }

  public static EcoreDraft read(Path file) {
    return new Km3Reader(new NotationSource(file, Km3Lexer::new)).read();
  }

  private EcoreDraft read() {
    source.parse(Km3Parser::new, Km3Parser::metamodel).pack().stream()
        .map(this::pack)
        .forEach(draft::addRoot);
    Inheritance inheritance = new Inheritance(draft);
    classes.forEach(
        (type, node) -> {
          for (PathContext path : node.path()) {
            find(path, type)
                .filter(parent -> isClass(parent, path))
                .ifPresent(parent -> inheritance.add(type, (EClass) parent));
          }
          node.feature().forEach(feature -> addFeature(type, feature));
          node.operation().forEach(operation -> addOperation(type, operation));
        });
    inheritance.apply();
    opposites.forEach(this::oppose);
    return draft.checked();
  }

  private EPackage pack(PackContext node) {
    EPackage pack = declare(ECORE.createEPackage(), node.name());
    pack.setNsURI(tag(node, "nsURI"));
    pack.setNsPrefix(tag(node, "nsPrefix"));
    Set<String> declarations = new HashSet<>();
    for (ClassifierContext member : node.classifier()) {
      // A declaration that is repeated word for word says nothing new.
      if (!declarations.add(source.words(member))) {
        continue;
      }
      EClassifier type = classifier(member);
      pack.getEClassifiers().add(type);
      classifiers.computeIfAbsent(type.getName(), name -> new ArrayList<>()).add(type);
    }
    node.pack().forEach(inner -> pack.getESubpackages().add(pack(inner)));
    return pack;
  }

  /** The value of a comment such as {@code -- @nsURI VALUE} before a package, or null. */
  private String tag(PackContext node, String name) {
    for (String comment : source.commentsBefore(node.start)) {
      String[] words = comment.substring(2).strip().split("\\s+", 2);
      if (words.length == 2 && words[0].equals("@" + name)) {
        if (words[1].contains("\uFFFD")) {
          draft.refuse(node.start, "its @" + name + " is not UTF-8 text; save it as UTF-8");
        }
        return words[1];
      }
    }
    return null;
  }

  private EClassifier classifier(ClassifierContext node) {
    if (node instanceof ModelClassContext modelClass) {
      EClass type = declare(ECORE.createEClass(), modelClass.name());
      type.setAbstract(modelClass.isAbstract != null);
      classes.put(type, modelClass);
      return type;
    }
    if (node instanceof EnumerationContext enumeration) {
      EEnum type = declare(ECORE.createEEnum(), enumeration.name());
      for (LiteralContext given : enumeration.literal()) {
        EEnumLiteral literal = declare(ECORE.createEEnumLiteral(), given.name());
        literal.setValue(type.getELiterals().size() + 1);
        type.getELiterals().add(literal);
      }
      return type;
    }
    return declare(ECORE.createEDataType(), ((DataTypeContext) node).name());
  }

  private void addFeature(EClass owner, FeatureContext node) {
    boolean attribute = node.kind.getText().equals("attribute");
    List<String> flags = node.flags.stream().map(Token::getText).toList();
    Optional<EClassifier> type =
        find(node.path(), owner).filter(found -> attribute || isClass(found, node.path()));
    EStructuralFeature feature;
    if (attribute && !(type.orElse(null) instanceof EClass)) {
      feature = ECORE.createEAttribute();
      feature.setUnique(flags.contains("unique"));
      if (flags.contains("container") || node.opposite() != null) {
        draft.refuse(node.start, "only a reference can be a container or have an opposite");
      }
    } else {
      EReference reference = ECORE.createEReference();
      reference.setContainment(attribute || flags.contains("container"));
      if (node.opposite() != null && type.isPresent()) {
        opposites.put(reference, node.opposite().name());
      }
      feature = reference;
    }
    owner.getEStructuralFeatures().add(declare(feature, node.name()));
    type.ifPresent(feature::setEType);
    feature.setOrdered(flags.contains("ordered"));
    bound(feature, node);
    if (node.subsets() != null) {
      draft.passOver(node.subsets().start, "subsets");
    }
  }

  private void bound(EStructuralFeature feature, FeatureContext node) {
    if (node.bounds() == null) {
      feature.setLowerBound(1);
      return;
    }
    Multiplicity.Range range =
        Multiplicity.range(node.bounds().start, node.bounds().lower, node.bounds().upper, draft);
    feature.setLowerBound(range.lower());
    feature.setUpperBound(range.upper());
  }

  private void addOperation(EClass owner, OperationContext node) {
    EOperation operation = declare(ECORE.createEOperation(), node.name());
    owner.getEOperations().add(operation);
    if (node.path() != null) {
      find(node.path(), owner).ifPresent(operation::setEType);
    }
    for (ParameterContext given : node.parameter()) {
      EParameter parameter = declare(ECORE.createEParameter(), given.name());
      find(given.path(), owner).ifPresent(parameter::setEType);
      operation.getEParameters().add(parameter);
    }
  }

  private void oppose(EReference reference, NameContext name) {
    EClass type = reference.getEReferenceType();
    List<String> names = Lists.map(type.getEAllReferences(), EReference::getName);
    // A class's own feature hides an inherited one, and comes after it.
    int index = names.lastIndexOf(text(name));
    if (index < 0) {
      draft.unknown(name.start, "reference of " + type.getName(), text(name), names);
    } else {
      reference.setEOpposite(type.getEAllReferences().get(index));
    }
  }

  private boolean isClass(EClassifier type, PathContext path) {
    if (!(type instanceof EClass)) {
      draft.refuse(path.start, "expected a class, but " + type.getName() + " is a data type");
    }
    return type instanceof EClass;
  }

  /** A name counts in the whole file. Of several, the one in the nearest package around wins. */
  private Optional<EClassifier> find(PathContext path, EClass user) {
    List<String> names = path.name().stream().map(this::text).toList();
    String wanted = String.join("::", names);
    List<EClassifier> found =
        classifiers.getOrDefault(names.get(names.size() - 1), List.of()).stream()
            .filter(type -> ("::" + qualified(type)).endsWith("::" + wanted))
            .toList();
    for (EPackage pack = user.getEPackage();
        pack != null && found.size() > 1;
        pack = pack.getESuperPackage()) {
      EPackage around = pack;
      List<EClassifier> near = found.stream().filter(one -> one.getEPackage() == around).toList();
      found = near.isEmpty() ? found : near;
    }
    if (found.isEmpty()) {
      if (wanted.matches("String|Integer|Boolean|Double")) {
        draft.refuse(
            path.start,
            "unknown type '%s'; declare it, as in 'package PrimitiveTypes { datatype %1$s; }'"
                .formatted(wanted));
      } else {
        draft.unknown(path.start, "type", wanted, classifiers.keySet());
      }
    } else if (found.size() > 1) {
      List<String> two =
          Lists.map(
              found.subList(0, 2),
              type -> qualified(type) + " of line " + draft.position(type).line());
      draft.refuse(path.start, "'" + wanted + "' could be " + String.join(" or ", two));
    }
    return found.stream().findFirst();
  }

  private static String qualified(ENamedElement element) {
    return (element.eContainer() instanceof ENamedElement outer ? qualified(outer) + "::" : "")
        + element.getName();
  }

  private <T extends ENamedElement> T declare(T element, NameContext name) {
    return draft.declare(element, text(name), name.start);
  }

  private String text(NameContext name) {
    String text = source.text(name.start);
    return name.QUOTED() == null
        ? text
        : StringEscapeUtils.unescapeJava(text.substring(1, text.length() - 1));
  }
}
