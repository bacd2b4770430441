package org.tracts.atl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.Enumerator;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.ENamedElement;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.atl.library.JavaMethods;
import org.tracts.atl.library.StandardLibrary;
import org.tracts.atl.model.FeatureAccess;
import org.tracts.atl.value.BuiltinType;

/** The names that a program and its metamodels declare, by where each may be used. */
final class DeclaredNames {
  private static final List<Class<?>> JAVA_TYPES =
      List.of(
          String.class,
          Integer.class,
          Double.class,
          Boolean.class,
          ArrayList.class,
          Map.class,
          Map.Entry.class,
          Iterator.class,
          Class.class,
          Resource.class,
          URI.class,
          Enumerator.class,
          EClass.class,
          EPackage.class,
          EStructuralFeature.class);

  private static final List<BuiltinType> COLLECTIONS =
      List.of(BuiltinType.SEQUENCE, BuiltinType.SET, BuiltinType.ORDERED_SET, BuiltinType.BAG);

  /** Attribute helpers that have a context. */
  final Set<String> attributes = new HashSet<>();

  /** Module attributes and tuple parts. */
  final Set<String> fields = new HashSet<>();

  /** Operation helpers that have a context. */
  final Set<String> operations = new HashSet<>();

  /** What can be called on {@code thisModule}, with its number of parameters. */
  final Map<String, Integer> moduleOperations = new HashMap<>(Map.of("resolveTemp", 2));

  final Set<String> calledRules = new HashSet<>();

  /** Rules with a statement that gives them a value. */
  final Set<String> rulesWithResult = new HashSet<>();

  /** The output elements of matched rules. */
  final Set<String> elements = new HashSet<>();

  private final TypeResolver types;
  private final DispatchTable dispatch;

  DeclaredNames(TypeResolver types, DispatchTable dispatch) {
    this.types = types;
    this.dispatch = dispatch;
  }

  Stream<String> moduleProperties() {
    return Stream.concat(fields.stream(), attributesOf(BuiltinType.MODULE));
  }

  /** What can be read from a value of a class or its subclasses, or else from any value. */
  Stream<String> properties(Optional<EClass> type) {
    if (type.isPresent()) {
      return Stream.concat(
          subclasses(type.get()).flatMap(DeclaredNames::features),
          Stream.concat(subclasses(type.get()), COLLECTIONS.stream()).flatMap(this::attributesOf));
    }
    // oclType() leads into Ecore, whichever metamodels the module names.
    Stream<EClass> ecore =
        Stream.of(
            EcorePackage.Literals.ECLASS,
            EcorePackage.Literals.EREFERENCE,
            EcorePackage.Literals.EPACKAGE);
    Stream<String> features =
        Stream.concat(types.classes(), ecore).flatMap(DeclaredNames::features);
    return Stream.concat(features, Stream.concat(attributes.stream(), fields.stream()));
  }

  /** What can be called on a value of a class or its subclasses, or else on any value. */
  Stream<String> callables(Optional<EClass> type) {
    Stream<String> helpers =
        type.isPresent()
            ? Stream.concat(subclasses(type.get()), COLLECTIONS.stream())
                .flatMap(this::operationsOf)
            : Stream.concat(operations.stream(), moduleOperations.keySet().stream());
    return Stream.concat(helpers, StandardLibrary.names());
  }

  /** The Java methods that some value has. Listing them is slow. */
  Stream<String> javaMethods() {
    Stream<Class<?>> generated =
        types.classifiers().<Class<?>>map(EClassifier::getInstanceClass).filter(Objects::nonNull);
    return Stream.concat(JAVA_TYPES.stream(), generated)
        .flatMap(c -> JavaMethods.names(c).stream());
  }

  Stream<String> literals() {
    return types
        .classifiers()
        .filter(EEnum.class::isInstance)
        .flatMap(type -> ((EEnum) type).getELiterals().stream())
        .flatMap(literal -> Stream.of(literal.getName(), literal.getLiteral()));
  }

  static Stream<String> features(EClass type) {
    return Stream.concat(
        Stream.of(FeatureAccess.XMI_ID),
        type.getEAllStructuralFeatures().stream().map(ENamedElement::getName));
  }

  private Stream<String> attributesOf(Object type) {
    return attributes.stream().filter(name -> dispatch.attribute(name).forType(type).isPresent());
  }

  private Stream<String> operationsOf(Object type) {
    return operations.stream().filter(name -> dispatch.operation(name).forType(type).isPresent());
  }

  private Stream<EClass> subclasses(EClass type) {
    return Stream.concat(Stream.of(type), types.classes().filter(type::isSuperTypeOf));
  }
}
