package org.tracts.init;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.tracts.atl.ast.Rule;
import org.tracts.builtin.BuiltIn;
import org.tracts.collect.Lists;
import org.tracts.input.Setting;
import org.tracts.input.Yaml;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.model.ModelResource;
import org.tracts.model.Submodel;
import org.tracts.scope.Range;

/** Proposes the roots, from the examples, the module's rules and the containment graph. */
final class RootHints {
  private static final Range ONE = new Range(1, 1);

  private final ModuleQueries queries;
  private final ContainmentGraph graph;
  private final List<Model> examples;
  private final List<EClass> tops;
  private final Set<EClass> makeDocuments = new HashSet<>();
  private final Map<EClass, Range> roots = new LinkedHashMap<>();

  RootHints(ModuleQueries queries, ContainmentGraph graph, ReadClasses read, List<Model> examples) {
    this.queries = queries;
    this.graph = graph;
    this.examples = examples;
    queries.tract().target().ifPresent(side -> findDocumentRules(side.metamodel()));
    tops = new ArrayList<>(graph.tops());
    Map<EClass, Double> fitness = new HashMap<>();
    tops.forEach(type -> fitness.put(type, fitness(type)));
    tops.sort(Comparator.comparing(fitness::get).reversed());
    for (List<EClass> input : queries.inputClasses()) {
      learn(input);
      int known = roots.size();
      boolean learnt = input.stream().anyMatch(roots::containsKey);
      List<EClass> usual =
          learnt || queries.inputClasses().size() == 1 ? List.of() : builtInRoots(input);
      if (!usual.isEmpty()) {
        usual.forEach(type -> roots.put(type, ONE));
        continue;
      }
      List<EClass> wanted =
          Lists.filter(input, type -> read.all().contains(type) && !isOnlyABase(type, read));
      cover(wanted.isEmpty() && !learnt ? input : wanted);
      List<EClass> added = roots.keySet().stream().skip(known).toList();
      if (!learnt && !added.isEmpty()) {
        roots.put(added.get(0), principal(added.get(0), added.size() == 1, wanted));
      }
    }
  }

  /** Those of its own scope, if the input is Ecore or UML, whose containments tell no root. */
  private static List<EClass> builtInRoots(List<EClass> input) {
    // A metamodel may draw in EMF's own classes, which have no file.
    List<EClass> own =
        Lists.filter(input, type -> Submodel.declared(type).eResource() instanceof ModelResource);
    Map<Optional<BuiltIn>, List<EClass>> byOwner =
        Lists.groupBy(own, type -> BuiltIn.of(Metamodel.position(type).file()));
    return Stream.of(BuiltIn.UML, BuiltIn.ECORE)
        .filter(
            kind ->
                byOwner.containsKey(Optional.of(kind)) && !byOwner.containsKey(Optional.empty()))
        .findFirst()
        .map(
            kind -> {
              Setting.Mapping usual = Yaml.read(kind.scope()).mapping().child("roots");
              return Lists.filter(
                  byOwner.get(Optional.of(kind)), type -> usual.get(type.getName()).isPresent());
            })
        .orElse(List.of());
  }

  private void findDocumentRules(Metamodel target) {
    ContainmentGraph made = new ContainmentGraph(target);
    for (Rule rule : queries.matchedRules()) {
      if (rule.targets().stream()
          .flatMap(element -> queries.eClass(element.type()).stream())
          .anyMatch(type -> target.concreteClasses().contains(type) && made.isDocument(type))) {
        queries.sourceClass(rule.sources().get(0).type()).ifPresent(makeDocuments::add);
      }
    }
  }

  /** A root holds many classes, is seldom pointed at, and becomes the root of the target. */
  private double fitness(EClass type) {
    return (ContainmentGraph.mandatoryContainers(type).isEmpty() ? graph.parts(type).size() : 0)
        * (makeDocuments.contains(type) ? 3 : 1)
        * (isMarker(type) ? 2 : 1)
        / (1.0 + graph.referrers(type));
  }

  /** Whether it is the one subclass of a class that nests, and adds nothing but its name. */
  private boolean isMarker(EClass type) {
    return type.getEStructuralFeatures().isEmpty()
        && nestingBases(type).anyMatch(base -> queries.source().concreteKindsOf(base).size() == 2);
  }

  /** Its superclasses that can stand for it further down, since they hold their own kind. */
  private Stream<EClass> nestingBases(EClass type) {
    return type.getESuperTypes().stream()
        .filter(queries.source().concreteClasses()::contains)
        .filter(base -> graph.reach(base).contains(type));
  }

  /** Many metamodels forget to make such a class abstract. */
  private boolean isOnlyABase(EClass type, ReadClasses read) {
    return !read.named().contains(type) && queries.source().concreteKindsOf(type).size() > 1;
  }

  private void learn(List<EClass> input) {
    List<List<EClass>> seen =
        examples.stream()
            .map(model -> Lists.map(model.roots(), EObject::eClass))
            .filter(classes -> !Collections.disjoint(classes, input))
            .toList();
    List<EClass> classes =
        Lists.filter(input, type -> seen.stream().anyMatch(all -> all.contains(type)));
    // A few examples are no reason to demand more than the root that holds the most.
    classes.stream()
        .filter(type -> seen.stream().allMatch(all -> all.contains(type)))
        .max(Comparator.comparingInt(type -> graph.reach(type).size()))
        .ifPresent(
            type -> {
              boolean single = seen.stream().allMatch(all -> Collections.frequency(all, type) == 1);
              roots.put(type, single ? ONE : new Range(1, Range.UNBOUNDED));
            });
    classes.forEach(type -> roots.putIfAbsent(type, Range.ANY));
  }

  /** How many there are of the root of one input that holds the most. */
  private Range principal(EClass type, boolean alone, List<EClass> wanted) {
    long held = wanted.stream().filter(graph.reach(type)::contains).count();
    boolean whole =
        (alone || graph.isDocument(type) || !graph.containers(type).isEmpty())
            && !graph.parts(type).isEmpty()
            && 2 * held > wanted.size();
    return whole
        ? ONE
        : new Range(alone || queries.inputClasses().size() > 1 ? 1 : 0, Range.UNBOUNDED);
  }

  /** Whether some root is, or can hold, an object of the class. */
  boolean reaches(EClass type) {
    return roots.keySet().stream().anyMatch(root -> graph.reach(root).contains(type));
  }

  /** Adds roots until all these are reached, each time the one that reaches the most of them. */
  void cover(List<EClass> classes) {
    List<EClass> left = new ArrayList<>(Lists.filter(classes, type -> !reaches(type)));
    while (!left.isEmpty()) {
      EClass best =
          Collections.max(
              tops,
              Comparator.comparingLong(
                  top -> left.stream().filter(graph.reach(top)::contains).count()));
      roots.put(best, Range.ANY);
      left.removeAll(graph.reach(best));
    }
  }

  Map<EClass, Range> roots() {
    return new LinkedHashMap<>(roots);
  }

  /** The single roots that the metamodel lets nest only because they inherit from what does. */
  Map<EClass, Range> unnested() {
    Set<EClass> nested =
        examples.stream()
            .flatMap(model -> model.objects().stream())
            .filter(object -> object.eContainer() != null)
            .map(EObject::eClass)
            .collect(Collectors.toSet());
    Map<EClass, Range> single = roots();
    single
        .keySet()
        .removeIf(
            type ->
                !roots.get(type).equals(ONE)
                    || nested.contains(type)
                    || nestingBases(type).findAny().isEmpty()
                    || examples.isEmpty() && !isMarker(type) && !makeDocuments.contains(type));
    return single;
  }
}
