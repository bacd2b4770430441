package org.tracts.search.symbolic;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.Enumerator;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.util.FeatureMapUtil;
import org.tracts.atl.value.EnumValue;
import org.tracts.atl.value.Undefined;
import org.tracts.collect.Lists;
import org.tracts.graph.Reachability;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.model.Submodel;
import org.tracts.scope.ClassFeature;
import org.tracts.scope.Range;
import org.tracts.scope.Scope;
import org.tracts.scope.SearchBounds;
import org.tracts.search.symbolic.Symbol.Op;

/** What the metamodel and the search's bounds say of every source model, whatever its size. */
final class SourceSchema {
  private final Scope scope;
  private final Set<EClass> possible = new LinkedHashSet<>();
  private final Map<EClass, String> impossible = new HashMap<>();
  private final Map<EClass, List<ClassFeature>> places = new HashMap<>();
  private final Map<EClass, Set<EClass>> kinds = new HashMap<>();
  private final Set<EReference> leavingExamples = new HashSet<>();

  /** Whether a feature map may hold objects that no containment accounts for. */
  private final boolean hasFeatureMaps;

  SourceSchema(SearchBounds bounds) {
    this(bounds.scope(), Set.of());
  }

  private SourceSchema(Scope scope, Set<EClass> absent) {
    this.scope = scope;
    hasFeatureMaps =
        scope.metamodel().classes().stream()
            .flatMap(type -> type.getEAllAttributes().stream())
            .anyMatch(FeatureMapUtil::isFeatureMap);
    scope.examples().models().forEach(this::noteLinksOut);
    possible.addAll(scope.classes());
    drop(type -> scope.objects(type).max() == 0 || absent.contains(type), "the scope allows none");
    for (int before = -1; before != possible.size(); ) {
      before = possible.size();
      drop(this::lacksTarget, "nothing can fill a mandatory reference of it");
      Set<EClass> rooted =
          new HashSet<>(Reachability.from(Lists.filter(possible, this::mayBeRoot), this::parts));
      drop(
          type -> !hasFeatureMaps && !mayBeRoot(type) && !rooted.contains(type),
          "nothing can contain it, and it is not among the scope's roots");
    }
    if (lacksRequired()) {
      drop(type -> true, "the scope asks for an object that no model can have");
    }
    for (EClass whole : possible) {
      for (EReference place : containments(whole)) {
        for (EClass part : kinds(place.getEReferenceType())) {
          places
              .computeIfAbsent(part, key -> new ArrayList<>())
              .add(new ClassFeature(whole, place));
        }
      }
    }
  }

  /** The same for the models that have no object of these concrete classes. */
  SourceSchema without(Set<EClass> absent) {
    return new SourceSchema(scope, absent);
  }

  /** Whether no model has an object that this one may stand for. */
  boolean excludes(Symbol object) {
    return Collections.disjoint(object.sort.classes(), possible);
  }

  private boolean lacksRequired() {
    return scope.classes().stream()
            .anyMatch(type -> scope.objects(type).min() > 0 && !possible.contains(type))
        || scope.roots().stream()
            .anyMatch(
                bound ->
                    bound.range().min() > 0 && Collections.disjoint(bound.classes(), possible));
  }

  private void noteLinksOut(Model example) {
    for (EObject object : example.objects()) {
      for (EReference link : object.eClass().getEAllReferences()) {
        if (Features.isStored(object.eClass(), link)
            && Features.unresolvedValues(object, link).stream()
                .anyMatch(target -> example.indexOf((EObject) target) < 0)) {
          leavingExamples.add(link);
        }
      }
    }
  }

  private void drop(Predicate<EClass> test, String reason) {
    for (EClass type : Lists.filter(possible, test)) {
      possible.remove(type);
      impossible.put(type, reason);
    }
    kinds.clear();
  }

  private boolean lacksTarget(EClass type) {
    return type.getEAllReferences().stream()
        .anyMatch(
            link ->
                isPlain(type, link)
                    && entries(type, link).min() > 0
                    && kinds(link.getEReferenceType()).isEmpty());
  }

  private List<EReference> containments(EClass whole) {
    return Lists.filter(whole.getEAllContainments(), place -> entries(whole, place).max() > 0);
  }

  private Stream<EClass> parts(EClass whole) {
    return containments(whole).stream().flatMap(place -> kinds(place.getEReferenceType()).stream());
  }

  Scope scope() {
    return scope;
  }

  boolean contains(EClass type) {
    return scope.metamodel().contains(type);
  }

  /** The concrete classes that conform to this one and may have an instance. */
  Set<EClass> kinds(EClass type) {
    return kinds.computeIfAbsent(
        type, key -> new LinkedHashSet<>(Lists.filter(possible, c -> Features.conforms(c, type))));
  }

  /** The classes of its direct instances. */
  Set<EClass> exactly(EClass type) {
    return new LinkedHashSet<>(scope.metamodel().classesOf(type));
  }

  /** Whether two inputs are different models with a class in common. */
  boolean hasTwinInputs() {
    return scope.metamodel().classes().stream().anyMatch(type -> exactly(type).size() > 1);
  }

  /** For a class without {@link #kinds}. */
  String whyNoInstance(EClass type) {
    return scope.metamodel().concreteKindsOf(type).stream()
        .map(
            kind ->
                Submodel.declared(kind) == type
                    ? impossible.get(kind)
                    : "none has a concrete subclass of it")
        .findFirst()
        .orElse("it is abstract, and has no concrete subclass");
  }

  /** The most specific class to which all of these conform. */
  static Optional<EClass> commonType(Set<EClass> classes) {
    return classes.stream()
        .limit(1)
        .flatMap(first -> Stream.concat(Stream.of(first), first.getEAllSuperTypes().stream()))
        .filter(type -> classes.stream().allMatch(type::isSuperTypeOf))
        .max(Comparator.comparingInt(type -> type.getEAllSuperTypes().size()));
  }

  boolean mayBeRoot(EClass type) {
    return scope.roots().stream()
        .anyMatch(bound -> bound.range().max() > 0 && bound.classes().contains(type));
  }

  /** The containments that may hold an object of a concrete class. */
  List<ClassFeature> places(EClass type) {
    return places.getOrDefault(type, List.of());
  }

  /** Whether every object of the class has a container, and has it through this reference. */
  boolean isAlwaysContainedBy(EClass type, EStructuralFeature feature) {
    return feature instanceof EReference back
        && back.isContainer()
        && !hasFeatureMaps
        && !mayBeRoot(type)
        && places(type).stream().allMatch(place -> place.feature() == back.getEOpposite());
  }

  boolean declaresEntries(EClass type, EStructuralFeature feature) {
    return scope.declaredLinks(type, feature).isPresent();
  }

  /** How many entries a feature may have. No default bound counts. */
  Range entries(EClass type, EStructuralFeature feature) {
    if (declaresEntries(type, feature)) {
      return scope.links(type, feature);
    }
    // For EMF, a mandatory feature that is unsettable may be set to null.
    return feature.isUnsettable() && !feature.isMany()
        ? new Range(0, 1)
        : scope.multiplicity(type, feature);
  }

  /** Whether the model file gives the feature its values, and they lie within the model. */
  private boolean isPlain(EClass type, EStructuralFeature feature) {
    if (!Features.isStored(type, feature)
        || feature.isDerived()
        || scope.definitions().defines(feature)
        || Features.isGeneric(feature)) {
      return false;
    }
    return !(feature instanceof EReference link)
        || contains(link.getEReferenceType())
            && !leavingExamples.contains(link)
            && !Features.isMapEntry(link.getEReferenceType())
            && (link.isContainment()
                || link.isContainer()
                || scope.metamodel().builtIns().isEmpty()
                    && link.getEReferenceType().getEPackage() != EcorePackage.eINSTANCE);
  }

  Symbol extent(EClass type) {
    return new Symbol(Op.EXTENT, type, SymbolSort.objects(kinds(type)).collection());
  }

  Optional<Symbol> container(Symbol object) {
    Set<EClass> wholes = new LinkedHashSet<>();
    object.sort.classes().forEach(type -> places(type).forEach(place -> wholes.add(place.type())));
    return Optional.of(new Symbol(Op.CONTAINER, "", SymbolSort.objects(wholes), object))
        .filter(container -> !hasFeatureMaps);
  }

  /** A feature of a source object; empty if what it gives is not known. */
  Optional<Symbol> get(Symbol object, EStructuralFeature feature) {
    if (!owners(object, feature).stream().allMatch(type -> isPlain(type, feature))) {
      return Optional.empty();
    }
    SymbolSort one =
        feature instanceof EReference link
            ? SymbolSort.objects(kinds(link.getEReferenceType()))
            : SymbolSort.of(kind(feature.getEType()));
    return Optional.of(
        new Symbol(Op.GET, feature, feature.isMany() ? one.collection() : one, object));
  }

  /** Those of an object's classes that have the feature. */
  static List<EClass> owners(Symbol object, EStructuralFeature feature) {
    return Lists.filter(object.sort.classes(), feature.getEContainingClass()::isSuperTypeOf);
  }

  private static SymbolSort.Kind kind(EClassifier type) {
    if (type instanceof EEnum) {
      return SymbolSort.Kind.ENUM;
    }
    return switch (String.valueOf(type.getInstanceClassName())) {
      case "int", "java.lang.Integer" -> SymbolSort.Kind.INTEGER;
      case "boolean", "java.lang.Boolean" -> SymbolSort.Kind.BOOLEAN;
      case "double", "java.lang.Double", "float", "java.lang.Float" -> SymbolSort.Kind.REAL;
      case "java.lang.String" -> SymbolSort.Kind.STRING;
      default -> SymbolSort.Kind.UNKNOWN;
    };
  }

  /** An attribute's value as ATL reads it. */
  static Symbol constant(Object stored) {
    return Symbol.constant(
        stored instanceof Enumerator ? new EnumValue(stored.toString()) : Undefined.ifNull(stored));
  }
}
