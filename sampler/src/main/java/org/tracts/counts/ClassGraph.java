package org.tracts.counts;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EReference;
import org.tracts.model.Features;
import org.tracts.scope.CountBound;
import org.tracts.scope.Range;
import org.tracts.scope.Scope;

/** The multiplicities of a scope, between its concrete classes, which go by their index. */
public final class ClassGraph {
  /**
   * A reference on one class.
   *
   * @param feature the same number for the same reference on any class that gives it the same
   *     targets
   * @param targets the classes that can stand at its other end
   */
  record End(int owner, int feature, EReference reference, Range range, BitSet targets) {}

  /** A bound on some classes' objects, or on those of them that are roots. */
  record Sum(BitSet classes, Range range) {}

  final Scope scope;
  final List<EClass> classes;
  final End[][] containments;

  /** The plain references with a lower bound. */
  final End[][] mandatory;

  final List<Sum> roots = new ArrayList<>();
  final List<Sum> sums = new ArrayList<>();
  final BitSet rootClasses = new BitSet();

  /** For each class, those that can contain it. */
  final BitSet[] wholes;

  final int features;

  private final Map<EReference, BitSet> accepted = new HashMap<>();
  private Map<EClass, String> impossible;

  public ClassGraph(Scope scope) {
    this.scope = scope;
    classes = scope.classes();
    containments = new End[classes.size()][];
    mandatory = new End[classes.size()][];
    wholes = Stream.generate(BitSet::new).limit(classes.size()).toArray(BitSet[]::new);
    Map<Map.Entry<EReference, BitSet>, Integer> numbers = new HashMap<>();

    for (int owner = 0; owner < classes.size(); owner++) {
      EClass type = classes.get(owner);
      List<End> ends = new ArrayList<>();
      for (EReference reference : type.getEAllReferences()) {
        Range range = scope.links(type, reference);
        if (!reference.isContainer()
            && Features.isStored(type, reference)
            && scope.metamodel().externalTargets(reference).isEmpty()
            && (reference.isContainment() ? range.max() : range.min()) > 0) {
          BitSet kinds = linkable(type, reference);
          int number = numbers.computeIfAbsent(Map.entry(reference, kinds), key -> numbers.size());
          ends.add(new End(owner, number, reference, range, kinds));
        }
      }
      containments[owner] =
          ends.stream().filter(end -> end.reference().isContainment()).toArray(End[]::new);
      mandatory[owner] =
          ends.stream().filter(end -> !end.reference().isContainment()).toArray(End[]::new);
      Stream.of(containments[owner])
          .forEach(end -> end.targets().stream().forEach(part -> wholes[part].set(end.owner())));
    }
    features = numbers.size();
    scope
        .sums()
        .forEach(bound -> sums.add(new Sum(where(bound.classes()::contains), bound.range())));
    for (CountBound bound : scope.roots()) {
      BitSet free =
          where(
              type ->
                  bound.classes().contains(type)
                      && bound.range().max() > 0
                      && allowsContainer(type, null));
      // One object can meet two bounds that share its class, so only the first keeps its minimum.
      roots.add(
          new Sum(
              free,
              free.intersects(rootClasses) ? new Range(0, bound.range().max()) : bound.range()));
      rootClasses.or(free);
    }
  }

  private BitSet linkable(EClass type, EReference reference) {
    BitSet kinds =
        (BitSet) accepted.computeIfAbsent(reference, r -> where(kind -> accepts(r, kind))).clone();
    for (int kind = kinds.nextSetBit(0); kind >= 0; kind = kinds.nextSetBit(kind + 1)) {
      kinds.set(kind, Features.mayLink(type, reference, classes.get(kind)));
    }
    return kinds;
  }

  public Scope scope() {
    return scope;
  }

  /** The concrete classes that can stand at the other end of a class's reference. */
  public List<EClass> targets(EClass type, EReference reference) {
    return scope.metamodel().externalTargets(reference).isEmpty()
        ? linkable(type, reference).stream().mapToObj(classes::get).toList()
        : List.of();
  }

  public boolean mayBeRoot(EClass type) {
    return rootClasses.get(classes.indexOf(type));
  }

  /** The classes that can have no instance, each with the reason, causes first. */
  public Map<EClass, String> impossibleClasses() {
    if (impossible == null) {
      impossible = new LinkedHashMap<>();
      ImpossibleClasses.classes(this)
          .forEach((type, reason) -> impossible.put(classes.get(type), reason));
    }
    return impossible;
  }

  private boolean accepts(EReference reference, EClass type) {
    EReference opposite = reference.getEOpposite();
    return Features.conforms(type, reference.getEReferenceType())
        && (opposite == null || opposite.getEContainingClass().isSuperTypeOf(type))
        && (!reference.isContainment() || allowsContainer(type, reference));
  }

  /** Whether the class's references to its container let it be held by this feature, or by none. */
  private boolean allowsContainer(EClass type, EReference containment) {
    return containerReferences(type)
        .allMatch(
            back -> scope.links(type, back).contains(back.getEOpposite() == containment ? 1 : 0));
  }

  Stream<EReference> containerReferences(EClass type) {
    return type.getEAllReferences().stream()
        .filter(back -> back.isContainer() && Features.isStored(type, back));
  }

  private BitSet where(Predicate<EClass> test) {
    return IntStream.range(0, classes.size())
        .filter(i -> test.test(classes.get(i)))
        .collect(BitSet::new, BitSet::set, BitSet::or);
  }

  /** Those of the given classes that a chain of them can contain, starting at a root. */
  BitSet rooted(BitSet among) {
    BitSet reached = (BitSet) among.clone();
    reached.and(rootClasses);
    for (boolean grew = true; grew; ) {
      grew = false;
      for (int type = among.nextSetBit(0); type >= 0; type = among.nextSetBit(type + 1)) {
        if (!reached.get(type) && wholes[type].intersects(reached)) {
          reached.set(type);
          grew = true;
        }
      }
    }
    return reached;
  }
}
