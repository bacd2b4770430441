package org.tracts.notation;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.impl.EEnumImpl;
import org.tracts.notation.grammar.UseParser.NameContext;
import org.tracts.notation.grammar.UseParser.ParameterContext;
import org.tracts.notation.grammar.UseParser.TypeContext;

/** The types of a USE model. Any attribute may be undefined there, so each type can be null. */
final class UseTypes {
  private static final Set<String> COLLECTIONS = Set.of("Set", "OrderedSet", "Bag", "Sequence");
  private static final Set<String> ONLY_IN_OCL = Set.of("OclAny", "OclVoid", "UnlimitedNatural");

  /** A type as Ecore has it. {@code collection} is empty for a single value. */
  record Type(EClassifier element, String collection) {
    void giveTo(ETypedElement typed) {
      typed.setEType(element);
      if (!collection.isEmpty()) {
        typed.setUpperBound(ETypedElement.UNBOUNDED_MULTIPLICITY);
        typed.setOrdered(collection.matches("OrderedSet|Sequence"));
        typed.setUnique(collection.endsWith("Set"));
      }
    }
  }

  private final EcoreDraft draft;
  private final EPackage pack;
  private final Map<String, EClassifier> byName = new LinkedHashMap<>();
  private final Set<String> refused = new HashSet<>();
  private boolean imports;

  UseTypes(EcoreDraft draft, EPackage pack) {
    this.draft = draft;
    this.pack = pack;
    byName.put("Boolean", EcorePackage.Literals.EBOOLEAN_OBJECT);
    byName.put("Integer", EcorePackage.Literals.EINTEGER_OBJECT);
    byName.put("Real", EcorePackage.Literals.EDOUBLE_OBJECT);
    byName.put("String", EcorePackage.Literals.ESTRING);
  }

  /** EMF's own enumerations stand at their first literal where no value is given. */
  static EEnum newEnumeration() {
    return new EEnumImpl() {
      @Override
      public Object getDefaultValue() {
        return null;
      }
    };
  }

  <T extends EClassifier> T declare(T type, NameContext name) {
    pack.getEClassifiers().add(draft.declare(type, name.getText(), name.start));
    if (byName.putIfAbsent(type.getName(), type) != null) {
      draft.refuse(name.start, "there is a type '" + type.getName() + "' already");
    }
    return type;
  }

  /** Keeps the uses of a type that was refused from being reported too. */
  void refused(NameContext name) {
    refused.add(name.getText());
  }

  /** The same for any name, which an import might have given. */
  void refusedImport() {
    imports = true;
  }

  private Optional<EClassifier> find(NameContext name, String kind) {
    String text = name.getText();
    if (!byName.containsKey(text) && !refused.contains(text) && !imports) {
      draft.unknown(name.start, kind, text, byName.keySet());
    }
    return Optional.ofNullable(byName.get(text));
  }

  Optional<EClass> findClass(NameContext name) {
    Optional<EClassifier> found = find(name, "class");
    if (found.isPresent() && !(found.get() instanceof EClass)) {
      draft.refuse(name.start, "expected a class, but " + name.getText() + " is none");
      return Optional.empty();
    }
    return found.map(EClass.class::cast);
  }

  /** The type that a text without spaces is, if any. */
  Optional<Type> named(String text) {
    String[] words = text.split("\\(|\\)$");
    boolean many = words.length == 2 && COLLECTIONS.contains(words[0]);
    return Optional.ofNullable(byName.get(many ? words[1] : text))
        .map(element -> new Type(element, many ? words[0] : ""));
  }

  /** Whether it is OCL's alone: a tuple, a nested or abstract collection, OclAny and the like. */
  boolean isOnlyInOcl(TypeContext node) {
    if (isFlatCollection(node)) {
      return isOnlyInOcl(node.element);
    }
    String name = node.name(0).getText();
    return !isName(node) || ONLY_IN_OCL.contains(name) && !byName.containsKey(name);
  }

  private static boolean isName(TypeContext node) {
    return node.element == null && node.parameter().isEmpty();
  }

  private static boolean isFlatCollection(TypeContext node) {
    return node.element != null
        && isName(node.element)
        && COLLECTIONS.contains(node.name(0).getText());
  }

  /** Empty if it is only in OCL, or if it names an unknown type, which is then reported. */
  Optional<Type> read(TypeContext node) {
    if (isOnlyInOcl(node)) {
      Stream.concat(
              Stream.ofNullable(node.element),
              node.parameter().stream().map(ParameterContext::type))
          .forEach(this::read);
      return Optional.empty();
    }
    TypeContext element = isName(node) ? node : node.element;
    return find(element.name(element.name().size() - 1), "type")
        .map(type -> new Type(type, isName(node) ? "" : node.name(0).getText()));
  }
}
