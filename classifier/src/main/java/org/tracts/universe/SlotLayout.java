package org.tracts.universe;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.circuit.Circuit;
import org.tracts.circuit.Slot;
import org.tracts.circuit.SlotDomain;
import org.tracts.model.Features;
import org.tracts.scope.ClassFeature;
import org.tracts.scope.CountBound;
import org.tracts.scope.Domain;
import org.tracts.scope.Range;
import org.tracts.scope.Scope;

/**
 * Which slots hold a model over some atoms. Each model of those atoms that keeps its multiplicities
 * is exactly one assignment of the containers, targets and links, so a uniform draw of the slots is
 * a uniform draw of the link sets. Slots are made when first asked for.
 *
 * <p>Where the counts are fixed, a slot offers only what its own bounds allow. Where they are open
 * it offers everything and the bounds are constraints, which a conflict can then name.
 */
public final class SlotLayout {
  private record Cell(Atom atom, EStructuralFeature feature) {}

  private final Scope scope;
  private final boolean fixed;
  private final BiFunction<EClass, EAttribute, Domain> domains;
  private final List<Atom> atoms = new ArrayList<>();
  private final Map<EClass, List<Atom>> byKind = new HashMap<>();
  private final Map<ClassFeature, List<Atom>> candidates = new HashMap<>();
  private final Map<EClass, SlotDomain.Listed<ContainmentPlace>> places = new HashMap<>();
  private final Map<ClassFeature, SlotDomain.Listed<Atom>> targets = new HashMap<>();
  private final Map<Atom, Slot> containers = new HashMap<>();
  private final Map<Cell, List<Slot>> cells = new HashMap<>();
  private final Map<Cell, Map<Atom, Slot>> ranks = new HashMap<>();
  private List<Slot> slots;
  private BiFunction<Slot.Role, SlotDomain, Slot> factory;
  private BiConsumer<List<Slot>, Range> rows;

  SlotLayout(
      Scope scope,
      int[] counts,
      boolean fixed,
      BiFunction<EClass, EAttribute, Domain> domains,
      Circuit circuit) {
    this.scope = scope;
    this.fixed = fixed;
    this.domains = domains;
    this.slots = circuit.slots();
    this.factory = circuit::slot;
    this.rows = circuit::bound;
    List<EClass> classes = scope.classes();
    for (int i = 0; i < counts.length; i++) {
      for (int n = 0; n < counts[i]; n++) {
        atoms.add(new Atom(atoms.size(), classes.get(i)));
      }
    }
  }

  /** Lets go of the circuit. From now on nothing changes, and threads may share the layout. */
  public void freeze() {
    slots = List.copyOf(slots);
    factory = null;
    rows = null;
  }

  public Scope scope() {
    return scope;
  }

  public List<Atom> atoms() {
    return atoms;
  }

  public List<Slot> slots() {
    return slots;
  }

  /** For each atom the index of the one before it in its class, or -1. */
  public int[] peers() {
    return atoms.stream()
        .mapToInt(
            a -> a.index() > 0 && atoms.get(a.index() - 1).type() == a.type() ? a.index() - 1 : -1)
        .toArray();
  }

  /** Draws every slot by its own chances, with no regard to any constraint. */
  public int[] draw(RandomGenerator random) {
    int[] values = new int[slots.size()];
    for (Slot slot : slots) {
      if (slot.row() == null) {
        values[slot.id()] = slot.options().draw(random);
      } else if (slot.row().links().get(0) == slot) {
        slot.row().draw(random, link -> values[slot.row().links().get(link).id()] = 1);
      }
    }
    return values;
  }

  public List<Atom> kindsOf(EClass type) {
    return byKind.computeIfAbsent(
        type, t -> atoms.stream().filter(atom -> Features.conforms(atom.type(), t)).toList());
  }

  /** The atoms that a reference on objects of this class may point to. */
  List<Atom> candidates(EClass type, EReference reference) {
    return candidates.computeIfAbsent(
        new ClassFeature(type, reference),
        member ->
            Features.isStored(type, reference)
                ? candidates(reference).stream()
                    .filter(atom -> Features.mayLink(type, reference, atom.type()))
                    .toList()
                : List.of());
  }

  /** The atoms that a reference may point to, whatever type arguments its owner gives it. */
  public List<Atom> candidates(EReference reference) {
    EReference opposite = reference.getEOpposite();
    List<Atom> kinds = kindsOf(reference.getEReferenceType());
    return opposite == null
            || opposite.getEContainingClass().isSuperTypeOf(reference.getEReferenceType())
        ? kinds
        : kinds.stream()
            .filter(atom -> opposite.getEContainingClass().isSuperTypeOf(atom.type()))
            .toList();
  }

  /** Whether a plain reference's links are kept at this end rather than at its opposite. */
  static boolean holdsLinks(EReference reference) {
    EReference opposite = reference.getEOpposite();
    if (opposite == null || opposite == reference) {
      return true;
    }
    boolean stored = Features.isStored(reference.getEContainingClass(), reference);
    if (stored != Features.isStored(opposite.getEContainingClass(), opposite)) {
      return stored;
    }
    // The tighter end is drawn within its bounds, so rejection sampling rejects fewer draws.
    ToIntFunction<EReference> most =
        end -> !end.isMany() ? 1 : end.getUpperBound() < 0 ? Range.UNBOUNDED : end.getUpperBound();
    Comparator<EReference> tighter =
        Comparator.comparingInt(most)
            .thenComparingInt(end -> -end.getLowerBound())
            .thenComparing(end -> EcoreUtil.getURI(end).fragment())
            .thenComparing(end -> end.getEContainingClass().getEPackage().getNsURI());
    return tighter.compare(reference, opposite) <= 0;
  }

  /** The places that an object of the class may have; null stands for none. */
  SlotDomain.Listed<ContainmentPlace> places(EClass type) {
    return places.computeIfAbsent(type, key -> new SlotDomain.Listed<>(findPlaces(type)));
  }

  private List<ContainmentPlace> findPlaces(EClass type) {
    List<ContainmentPlace> found = new ArrayList<>();
    Predicate<CountBound> admits =
        bound -> bound.classes().contains(type) && bound.range().max() > 0;
    if (!fixed || scope.roots().stream().anyMatch(admits)) {
      found.add(null);
    }
    for (Atom owner : atoms) {
      for (EReference feature : owner.type().getEAllContainments()) {
        if (Features.mayLink(owner.type(), feature, type)
            && Features.isStored(owner.type(), feature)
            && (!fixed || scope.links(owner.type(), feature).max() > 0)) {
          found.add(new ContainmentPlace(owner, feature));
        }
      }
    }
    for (EReference back : fixed ? type.getEAllReferences() : List.<EReference>of()) {
      if (back.isContainer() && Features.isStored(type, back)) {
        Range range = scope.links(type, back);
        found.removeIf(
            at -> !range.contains(at != null && at.feature() == back.getEOpposite() ? 1 : 0));
      }
    }
    return found;
  }

  /** The atom's container slot, which has no options if nothing can hold it. */
  Slot container(Atom atom) {
    return containers.computeIfAbsent(
        atom, a -> slot(Slot.Kind.CONTAINER, atom, null, -1, places(atom.type())));
  }

  /** What a to-one reference may point to; null stands for nothing. */
  SlotDomain.Listed<Atom> targets(EClass type, EReference reference) {
    return targets.computeIfAbsent(
        new ClassFeature(type, reference),
        member -> {
          Range range = fixed ? scope.links(type, reference) : Range.ANY;
          List<Atom> found =
              new ArrayList<>(range.max() > 0 ? candidates(type, reference) : List.of());
          if (range.min() == 0 || found.isEmpty()) {
            found.add(null);
          }
          return new SlotDomain.Listed<>(found);
        });
  }

  static boolean isToOne(EReference reference) {
    return !reference.isMany() && reference.getEOpposite() != reference;
  }

  /** The slot of a to-one reference, or one slot for each candidate of a to-many reference. */
  List<Slot> links(Atom atom, EReference reference) {
    return cells.computeIfAbsent(
        new Cell(atom, reference),
        cell -> {
          if (isToOne(reference)) {
            return List.of(
                slot(Slot.Kind.TARGET, atom, reference, -1, targets(atom.type(), reference)));
          }
          // A reference that is its own opposite keeps each link once, at the later atom. In a list
          // EMF would enter an object's link to itself twice, so there is none.
          boolean mutual = reference.getEOpposite() == reference;
          int end = atom.index() + (reference.isMany() ? 0 : 1);
          SlotDomain choice = new SlotDomain.Upto(2);
          List<Slot> links =
              candidates(atom.type(), reference).stream()
                  .filter(target -> !mutual || target.index() < end)
                  .map(target -> slot(Slot.Kind.LINK, atom, reference, target.index(), choice))
                  .toList();
          if (isDrawnInBounds(atom, reference)) {
            rows.accept(links, scope.links(atom.type(), reference));
          }
          return links;
        });
  }

  /** Whether every draw of the slots keeps this reference within its bounds. */
  boolean isDrawnInBounds(Atom atom, EReference reference) {
    if (!fixed || reference.isContainment() || reference.getEOpposite() == reference) {
      return false;
    }
    int available = candidates(atom.type(), reference).size();
    return reference.isContainer()
        || holdsLinks(reference) && scope.links(atom.type(), reference).min() <= available;
  }

  public Domain domain(EClass type, EAttribute attribute) {
    return domains.apply(type, attribute);
  }

  /** The lengths that a many-valued attribute may have. */
  public Range lengths(EClass type, EAttribute attribute) {
    Range range = scope.links(type, attribute);
    if (!fixed) {
      range = new Range(0, Math.min(scope.multiplicity(type, attribute).max(), range.max() + 2));
    }
    return domain(type, attribute).size() == 0 ? new Range(0, 0) : range;
  }

  /** The slot of a single value; or the slot of a list's length, and then those of its elements. */
  List<Slot> values(Atom atom, EAttribute attribute) {
    return cells.computeIfAbsent(
        new Cell(atom, attribute),
        cell -> {
          SlotDomain values = new SlotDomain.Shared(domain(atom.type(), attribute));
          if (!attribute.isMany()) {
            return List.of(slot(Slot.Kind.VALUE, atom, attribute, -1, values));
          }
          Range lengths = lengths(atom.type(), attribute);
          List<Slot> list = new ArrayList<>();
          SlotDomain choice = new SlotDomain.Upto(lengths.max() - lengths.min() + 1);
          list.add(slot(Slot.Kind.LENGTH, atom, attribute, -1, choice));
          IntStream.range(0, lengths.max())
              .forEach(i -> list.add(slot(Slot.Kind.VALUE, atom, attribute, i, values)));
          return list;
        });
  }

  /**
   * The sort keys of an ordered reference, one for each candidate. All differ, linked or not, so
   * every order is as likely as any other. Owners that cannot share a target share the keys.
   */
  Map<Atom, Slot> ranks(Atom owner, EReference reference) {
    return ranks.computeIfAbsent(
        rankCell(owner, reference),
        cell -> {
          List<Atom> candidates = candidates(reference);
          int width = Integer.SIZE - Integer.numberOfLeadingZeros(candidates.size());
          SlotDomain choice = new SlotDomain.Upto(1 << Math.min(30, 2 * width + 1));
          Map<Atom, Slot> keys = new LinkedHashMap<>();
          candidates.forEach(
              one -> keys.put(one, slot(Slot.Kind.RANK, one, reference, -1, choice)));
          return keys;
        });
  }

  /** The sort keys if some constraint has read this order, else null. */
  public Map<Atom, Slot> ranksIfRead(Atom owner, EReference reference) {
    return ranks.get(rankCell(owner, reference));
  }

  private static Cell rankCell(Atom owner, EReference reference) {
    boolean exclusive =
        reference.isContainment()
            || reference.getEOpposite() != null && !reference.getEOpposite().isMany();
    return new Cell(exclusive ? null : owner, reference);
  }

  Slot existence(Atom atom) {
    return slot(Slot.Kind.EXISTS, atom, null, -1, new SlotDomain.Upto(2));
  }

  /** A slot with nothing to offer still has index 0; a constraint then rules its object out. */
  private Slot slot(
      Slot.Kind kind, Atom atom, EStructuralFeature feature, int other, SlotDomain options) {
    return factory.apply(
        new Slot.Role(kind, atom.index(), feature, other),
        options.size() == 0
            ? new SlotDomain.Listed<>(Collections.<Atom>singletonList(null))
            : options);
  }
}
