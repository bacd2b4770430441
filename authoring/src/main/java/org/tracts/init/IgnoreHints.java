package org.tracts.init;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;
import org.tracts.counts.ClassGraph;
import org.tracts.input.Position;
import org.tracts.model.Conformance;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.scope.ClassFeature;
import org.tracts.scope.DeclaredScope;
import org.tracts.scope.Examples;
import org.tracts.scope.Scope;
import org.tracts.tract.Tract;

/**
 * Proposes {@code source.ignore}: the lower bounds that the examples break, and those that keep a
 * class of theirs or of the module out of every model. Where a root is all that is missing, it adds
 * one.
 */
final class IgnoreHints {
  private final Tract tract;
  private final ContainmentGraph graph;
  private final RootHints roots;
  private final Set<EStructuralFeature> broken = new LinkedHashSet<>();
  private final Set<EStructuralFeature> lifted = new LinkedHashSet<>();
  private Scope scope;
  private Map<EClass, String> impossible;

  IgnoreHints(
      Tract tract,
      ContainmentGraph graph,
      RootHints roots,
      Set<EClass> read,
      List<Model> examples) {
    this.tract = tract;
    this.graph = graph;
    this.roots = roots;
    for (Model example : examples) {
      for (Conformance.Fault fault : Conformance.check(example)) {
        fault
            .multiplicity()
            .filter(
                feature ->
                    !feature.isMany()
                        || Features.unresolvedValues(fault.object(), feature).size()
                            < feature.getLowerBound())
            .ifPresent(broken::add);
      }
    }
    lifted.addAll(broken);
    Set<EClass> wanted = new HashSet<>(read);
    examples.forEach(example -> example.objects().forEach(object -> wanted.add(object.eClass())));
    wanted.addAll(roots.roots().keySet());
    do {
      roots.roots().keySet().forEach(root -> lifted.addAll(containers(root)));
      scope = newScope();
      impossible = new ClassGraph(scope).impossibleClasses();
    } while (mend(blocked(wanted)));
  }

  /** Those that the examples break. */
  List<EStructuralFeature> broken() {
    return List.copyOf(broken);
  }

  List<EStructuralFeature> all() {
    return List.copyOf(lifted);
  }

  /** The scope with these bounds lifted and with the roots, and with defaults for the rest. */
  Scope scope() {
    return scope;
  }

  private Scope newScope() {
    DeclaredScope declared =
        new DeclaredScope(
            Position.of(tract.file()),
            roots.unnested(),
            Optional.empty(),
            roots.roots(),
            Map.of(),
            Map.of(),
            List.of(),
            Lists.map(lifted, ClassFeature::of),
            Map.of(),
            Optional.empty());
    return new Scope(
        tract.source().metamodel(), declared, Examples.NONE, List.of(), tract.definitions());
  }

  /** The impossible ones of these, and the impossible classes that they wait for, causes first. */
  private List<EClass> blocked(Set<EClass> wanted) {
    Set<EClass> blocked =
        new HashSet<>(Lists.filter(wanted, type -> !isPossible(type) && roots.reaches(type)));
    for (Deque<EClass> open = new ArrayDeque<>(blocked); !open.isEmpty(); ) {
      EClass type = open.remove();
      List<EReference> backs = containers(type);
      List<EClass> holders =
          backs.size() == 1 ? graph.targets(backs.get(0)) : graph.containers(type);
      Stream.concat(
              unfilled(type).stream().flatMap(reference -> graph.targets(reference).stream()),
              holders.stream().anyMatch(this::isPossible) ? Stream.empty() : holders.stream())
          .filter(other -> roots.reaches(other) && blocked.add(other))
          .forEach(open::add);
    }
    return Lists.filter(impossible.keySet(), blocked::contains);
  }

  /** Takes the mildest remedy that applies, since it may make the others needless. */
  private boolean mend(List<EClass> blocked) {
    return lift(blocked, this::contradictions)
        || addRoots(blocked)
        || liftCommonest(blocked, this::rivalContainers)
        || lift(blocked, this::needlessContainer)
        || liftCommonest(blocked, this::endlessParts)
        || liftCommonest(blocked, type -> Lists.concat(unfilled(type), containers(type)));
  }

  /** Lifts the one bound that holds up the most classes. */
  private boolean liftCommonest(List<EClass> classes, Function<EClass, List<EReference>> bounds) {
    return Lists.groupBy(
            classes.stream().flatMap(type -> bounds.apply(type).stream()).toList(), each -> each)
        .values()
        .stream()
        .max(Comparator.comparingInt(List::size))
        .map(uses -> lifted.add(uses.get(0)))
        .orElse(false);
  }

  private boolean lift(
      List<EClass> classes, Function<EClass, List<? extends EStructuralFeature>> features) {
    return lifted.addAll(classes.stream().flatMap(type -> features.apply(type).stream()).toList());
  }

  /** Two containers at once, a target of no concrete class, and a value that no file can hold. */
  private List<EStructuralFeature> contradictions(EClass type) {
    List<EStructuralFeature> features = new ArrayList<>();
    List<EReference> backs = containers(type);
    if (backs.size() > 1) {
      features.addAll(Lists.filter(backs, back -> !isMostSpecific(back, backs)));
    }
    features.addAll(Lists.filter(unfilled(type), each -> graph.targets(each).isEmpty()));
    features.addAll(
        Lists.filter(
            Features.stored(type),
            each ->
                each instanceof EAttribute attribute
                    && attribute.isRequired()
                    && scope.values(type, attribute).size() == 0));
    return features;
  }

  /** Whether its class inherits all the others, and so says best where an object belongs. */
  private static boolean isMostSpecific(EReference back, List<EReference> backs) {
    List<EClass> above = back.getEContainingClass().getEAllSuperTypes();
    return backs.stream()
        .allMatch(each -> each == back || above.contains(each.getEContainingClass()));
  }

  private boolean addRoots(List<EClass> blocked) {
    int before = roots.roots().size();
    blocked.stream()
        .flatMap(type -> Lists.concat(unfilled(type), containers(type)).stream())
        .map(graph::targets)
        .filter(targets -> !targets.isEmpty() && targets.stream().noneMatch(roots::reaches))
        .forEach(targets -> roots.cover(targets.subList(0, 1)));
    return roots.roots().size() > before;
  }

  /** A mandatory container that cannot be had, where another class could hold the object. */
  private List<EReference> needlessContainer(EClass type) {
    return Lists.filter(
        containers(type),
        back ->
            graph.targets(back).stream().noneMatch(this::isPossible)
                && graph.containers(type).stream().anyMatch(this::isPossible));
  }

  /**
   * The mandatory containers that claim the parts which a class must have. A module counts on a
   * mandatory part more than on a mandatory container, so these go first.
   */
  private List<EReference> rivalContainers(EClass type) {
    return unfilled(type).stream()
        .filter(EReference::isContainment)
        .flatMap(
            part ->
                graph.targets(part).stream()
                    .flatMap(kind -> containers(kind).stream())
                    .filter(back -> back.getEOpposite() != part)
                    .filter(
                        back -> back.getEContainingClass().isSuperTypeOf(part.getEReferenceType())))
        .distinct()
        .toList();
  }

  private List<EReference> endlessParts(EClass type) {
    return Lists.filter(
        unfilled(type),
        part ->
            part.isContainment()
                && graph.targets(part).stream().anyMatch(kind -> graph.reach(kind).contains(type)));
  }

  private List<EReference> containers(EClass type) {
    return Lists.filter(ContainmentGraph.mandatoryContainers(type), back -> !lifted.contains(back));
  }

  /** Its mandatory references and containments that no possible class can fill. */
  private List<EReference> unfilled(EClass type) {
    return Lists.filter(
        ContainmentGraph.references(type),
        reference ->
            reference.isRequired()
                && !reference.isContainer()
                && !lifted.contains(reference)
                && reference.getEReferenceType().getInstanceClass() != EObject.class
                && tract.source().metamodel().externalTargets(reference).isEmpty()
                && graph.targets(reference).stream()
                    .noneMatch(target -> isPossible(target) && fits(target, reference)));
  }

  private boolean fits(EClass target, EReference reference) {
    return !reference.isContainment()
        || containers(target).stream().allMatch(back -> back.getEOpposite() == reference);
  }

  private boolean isPossible(EClass type) {
    return !impossible.containsKey(type);
  }
}
