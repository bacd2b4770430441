package org.tracts.population.generative;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;
import org.tracts.counts.ClassGraph;
import org.tracts.model.Features;
import org.tracts.scope.CountBound;
import org.tracts.scope.Literals;
import org.tracts.scope.Range;
import org.tracts.scope.Scope;

/** The classes that a scope admits, with all that growth asks about them. Threads share it. */
final class TypeTable {
  private static final int MAX_PARSED = 20_000;

  /** A bound on the objects of some classes, or on those of them that are roots. */
  record Bound(int index, TypeSet types, Range range) {}

  final Scope scope;
  final List<ObjectType> types = new ArrayList<>();
  final TypeSet all;
  final List<Bound> sums = new ArrayList<>();
  final List<Bound> roots = new ArrayList<>();

  /** The classes of which every model has an object. */
  final List<ObjectType> required;

  /** Whether some class has an ID, or some reference has keys. */
  final boolean hasKeys;

  private final Map<EClass, ObjectType> byClass = new HashMap<>();
  private final Map<List<ObjectType>, TypeSet> sets = new ConcurrentHashMap<>();

  private final Map<EClass, TypeSet> kinds = new ConcurrentHashMap<>();
  private final Map<String, TypeSet> kindsByName = new ConcurrentHashMap<>();
  private final Map<Map.Entry<EDataType, String>, Optional<Object>> parsed =
      new ConcurrentHashMap<>();

  TypeTable(ClassGraph graph) {
    scope = graph.scope();
    for (EClass type : scope.classes()) {
      if (scope.objects(type).max() > 0 && !graph.impossibleClasses().containsKey(type)) {
        types.add(new ObjectType(types.size(), type, scope.objects(type), scope.share(type)));
        byClass.put(type, types.get(types.size() - 1));
      }
    }
    scope.sums().forEach(sum -> addBound(sum, sums, type -> type.sums));
    scope.roots().forEach(bound -> addBound(bound, roots, type -> type.rootBounds));
    types.forEach(type -> addFeatures(type, graph));
    for (ObjectType type : types) {
      type.containers = set(List.copyOf(type.containments.keySet()));
      type.alone = set(List.of(type));
      type.mayBeRoot = graph.mayBeRoot(type.eClass);
    }
    all = set(List.copyOf(types));
    measure();
    required = types.stream().filter(type -> type.objects.min() > 0).toList();
    hasKeys =
        types.stream()
            .anyMatch(
                type ->
                    type.eClass.getEIDAttribute() != null
                        || type.links.stream()
                            .anyMatch(link -> !Features.keys(link.reference()).isEmpty()));
  }

  /** The sizes that the bounds on each class leave of the scope's total. */
  Range sizes() {
    long least = types.stream().mapToLong(type -> type.objects.min()).sum();
    long most =
        types.stream()
            .mapToLong(
                type ->
                    type.containers.members.isEmpty()
                        ? type.rootBounds.stream()
                            .mapToInt(bound -> bound.range().max())
                            .reduce(type.objects.max(), Math::min)
                        : type.objects.max())
            .sum();
    least = Math.max(least, scope.given().map(given -> given.objects().size()).orElse(0));
    return scope
        .total()
        .within(
            new Range(
                (int) Math.min(least, Range.UNBOUNDED), (int) Math.min(most, Range.UNBOUNDED)));
  }

  /** The keys of the bounds that {@link #sizes} rests on. */
  List<String> sizeBounds() {
    List<String> keys = new ArrayList<>(List.of("scope.total"));
    boolean tooMany =
        Math.max(
                types.stream().mapToLong(type -> type.objects.min()).sum(),
                scope.given().map(given -> given.objects().size()).orElse(0))
            > scope.total().max();
    scope
        .declared()
        .objects()
        .forEach(
            (type, range) -> {
              if (!tooMany || range.min() > 0) {
                keys.add(scope.objectsKey(type));
              }
            });
    if (tooMany) {
      scope.given().ifPresent(given -> keys.add("scope.given"));
    } else {
      scope.roots().forEach(bound -> keys.add(bound.name()));
    }
    return keys;
  }

  /** Null for a class of which no model has an object. */
  ObjectType of(EClass type) {
    return byClass.get(type);
  }

  /** The class and its subclasses. */
  TypeSet kindsOf(EClass wanted) {
    return kinds.computeIfAbsent(
        wanted, key -> set(Lists.filter(types, type -> Features.conforms(type.eClass, wanted))));
  }

  /** The classes of this name, and their subclasses. */
  TypeSet kindsOf(String name) {
    return kindsByName.computeIfAbsent(
        name,
        key ->
            set(
                Lists.filter(
                    types,
                    type ->
                        type.eClass.getName().equals(name)
                            || type.eClass.getEAllSuperTypes().stream()
                                .anyMatch(above -> above.getName().equals(name)))));
  }

  /** The value of a type that a text stands for, if it has one. */
  Optional<Object> parse(EDataType type, String text) {
    if (parsed.size() > MAX_PARSED) {
      parsed.clear();
    }
    return parsed.computeIfAbsent(
        Map.entry(type, text), key -> Literals.parseUnbounded(type, text));
  }

  TypeSet set(List<ObjectType> members) {
    return sets.computeIfAbsent(members, TypeSet::new);
  }

  private TypeSet possible(List<EClass> classes) {
    return set(classes.stream().map(byClass::get).filter(Objects::nonNull).toList());
  }

  private void addBound(CountBound bound, List<Bound> all, Function<ObjectType, List<Bound>> own) {
    Bound added = new Bound(all.size(), possible(bound.classes()), bound.range());
    all.add(added);
    added.types().members.forEach(type -> own.apply(type).add(added));
  }

  private void addFeatures(ObjectType type, ClassGraph graph) {
    for (EStructuralFeature feature : type.eClass.getEAllStructuralFeatures()) {
      boolean stored = Features.isStored(type.eClass, feature);
      if (feature instanceof EAttribute attribute && stored) {
        ObjectType.Attribute added =
            new ObjectType.Attribute(
                type.attributes.size(),
                attribute,
                scope.links(type.eClass, attribute),
                scope.values(type.eClass, attribute));
        type.attributes.add(added);
        type.attributesByFeature.put(attribute, added);
      } else if (feature instanceof EReference reference
          && !reference.isContainer()
          && (stored || !reference.isContainment() && reference.getEOpposite() != null)) {
        addLink(type, reference, stored, graph);
      }
    }
  }

  private void addLink(ObjectType type, EReference reference, boolean stored, ClassGraph graph) {
    Range entries = scope.links(type.eClass, reference);
    LinkType link =
        new LinkType(
            type.links.size(),
            reference,
            stored ? entries : new Range(0, entries.max()),
            possible(graph.targets(type.eClass, reference)),
            stored,
            scope.metamodel().externalTargets(reference).stream()
                .filter(target -> Features.accepts(type.eClass, reference, target.eClass()))
                .toList(),
            scope.acyclic().stream().filter(each -> each.covers(type.eClass, reference)).toList(),
            reference.isContainment(),
            reference.getEOpposite());
    type.links.add(link);
    type.linksByFeature.put(reference, link);
    List<EObject> library = scope.metamodel().libraryTargets(type.eClass, reference);
    if (!library.isEmpty() && entries.max() > 0) {
      type.libraryLink = link;
      type.library = library;
    }
    if (link.entries().min() > 0 && link.external().isEmpty()) {
      (link.isContainment() ? type.mandatoryParts : type.mandatoryTargets).add(link);
    }
    if (link.isContainment() && entries.max() > 0) {
      for (ObjectType part : link.targets().members) {
        part.containments.computeIfAbsent(type, owner -> new ArrayList<>()).add(link);
      }
    }
  }

  /** Lowers each class's cost and distance from a root until none changes. */
  private void measure() {
    for (boolean changed = true; changed; ) {
      changed = false;
      for (ObjectType type : types) {
        long cost = 1;
        for (LinkType part : type.mandatoryParts) {
          cost = Math.min(Integer.MAX_VALUE, cost + part.entries().min() * cheapest(part));
        }
        int distance = type.mayBeRoot ? 0 : type.rootDistance;
        for (ObjectType container : type.containers.members) {
          distance = (int) Math.min(distance, container.rootDistance + 1L);
        }
        changed |= cost != type.cost || distance != type.rootDistance;
        type.cost = cost;
        type.rootDistance = distance;
      }
    }
  }

  private static long cheapest(LinkType part) {
    return part.targets().members.stream()
        .mapToLong(type -> type.cost)
        .min()
        .orElse(Integer.MAX_VALUE);
  }
}
