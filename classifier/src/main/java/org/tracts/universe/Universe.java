package org.tracts.universe;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import kodkod.engine.bool.BooleanValue;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EReference;
import org.tracts.circuit.BitVector;
import org.tracts.circuit.Circuit;
import org.tracts.circuit.Gates;
import org.tracts.circuit.Slot;
import org.tracts.circuit.SlotDomain;
import org.tracts.scope.Domain;
import org.tracts.scope.Scope;

/** The atoms of a scope, and for each fact about them the bit that says whether it holds. */
public final class Universe {
  private final Circuit circuit;
  private final Gates gates;
  private final SlotLayout layout;
  private final boolean fixed;
  private final List<BooleanValue> distinctRanks = new ArrayList<>();
  private final List<Slot> existence = new ArrayList<>();
  private final Map<EReference, Boolean> holdsLinks = new HashMap<>();
  private final Map<Map.Entry<Atom, EReference>, Map<Atom, BooleanValue>> links = new HashMap<>();
  private final Map<Map.Entry<Atom, EReference>, Map<Integer, Slot>> rows = new HashMap<>();

  private Universe(
      Scope scope, int[] counts, boolean fixed, BiFunction<EClass, EAttribute, Domain> domains) {
    this.circuit = new Circuit(scope.declared().position());
    this.gates = circuit.gates();
    this.layout = new SlotLayout(scope, counts, fixed, domains, circuit);
    this.fixed = fixed;
    if (!fixed) {
      layout.atoms().forEach(atom -> existence.add(layout.existence(atom)));
    }
  }

  /** Exactly so many objects of each of the scope's classes. */
  public static Universe fixed(Scope scope, int[] counts) {
    return new Universe(scope, counts, true, scope::values);
  }

  /** Up to so many objects of each class. */
  public static Universe open(
      Scope scope, int[] most, BiFunction<EClass, EAttribute, Domain> domains) {
    return new Universe(scope, most, false, domains);
  }

  public Circuit circuit() {
    return circuit;
  }

  public SlotLayout layout() {
    return layout;
  }

  public boolean isFixed() {
    return fixed;
  }

  public BooleanValue exists(Atom atom) {
    return fixed ? Gates.TRUE : circuit.is(existence.get(atom.index()), 1);
  }

  BooleanValue isRoot(Atom atom) {
    return gates.and(
        exists(atom), circuit.is(layout.container(atom), layout.places(atom.type()).indexOf(null)));
  }

  /** For each atom that a stored reference may point to, whether it does. */
  public Map<Atom, BooleanValue> links(Atom from, EReference reference) {
    Map<Atom, BooleanValue> found = links.get(Map.entry(from, reference));
    if (found == null) {
      found = new LinkedHashMap<>();
      for (Atom to : layout.candidates(from.type(), reference)) {
        BooleanValue link = gates.and(exists(from), exists(to), chosen(from, reference, to));
        if (link != Gates.FALSE) {
          found.put(to, link);
        }
      }
      links.put(Map.entry(from, reference), found);
    }
    return found;
  }

  /** Whether the slots choose this link, be its ends there or not. */
  BooleanValue chosen(Atom from, EReference reference, Atom to) {
    if (reference.isContainment()) {
      int place = layout.places(to.type()).indexOf(new ContainmentPlace(from, reference));
      return place < 0 ? Gates.FALSE : circuit.is(layout.container(to), place);
    }
    boolean mutual = reference.getEOpposite() == reference;
    if (reference.isContainer() || !holdsLinks(reference) || mutual && to.index() > from.index()) {
      return chosen(to, reference.getEOpposite(), from);
    }
    List<Slot> slots = layout.links(from, reference);
    if (SlotLayout.isToOne(reference)) {
      return circuit.is(slots.get(0), slots.get(0).options().indexOf(to));
    }
    Slot link =
        rows.computeIfAbsent(
                Map.entry(from, reference),
                key -> slots.stream().collect(Collectors.toMap(s -> s.role().other(), s -> s)))
            .get(to.index());
    return link == null ? Gates.FALSE : circuit.is(link, 1);
  }

  boolean holdsLinks(EReference reference) {
    return holdsLinks.computeIfAbsent(
        reference, r -> !r.isContainment() && !r.isContainer() && SlotLayout.holdsLinks(r));
  }

  /** For each atom that may contain this one, whether it does. */
  public Map<Atom, BooleanValue> containers(Atom atom) {
    Map<Atom, List<BooleanValue>> ways = new LinkedHashMap<>();
    SlotDomain.Listed<ContainmentPlace> places = layout.places(atom.type());
    for (int i = 0; i < places.size(); i++) {
      if (places.value(i) != null) {
        ways.computeIfAbsent(places.value(i).owner(), owner -> new ArrayList<>())
            .add(circuit.is(layout.container(atom), i));
      }
    }
    Map<Atom, BooleanValue> found = new LinkedHashMap<>();
    ways.forEach((owner, bits) -> found.put(owner, gates.and(exists(atom), gates.any(bits))));
    return found;
  }

  /** The index of a single-valued attribute's value in its domain. */
  public List<BooleanValue> value(Atom atom, EAttribute attribute) {
    return circuit.bits(layout.values(atom, attribute).get(0));
  }

  /** The index of each element that a many-valued attribute may have. */
  public List<List<BooleanValue>> elements(Atom atom, EAttribute attribute) {
    return layout.values(atom, attribute).stream().skip(1).map(circuit::bits).toList();
  }

  public BitVector length(Atom atom, EAttribute attribute) {
    return circuit
        .index(layout.values(atom, attribute).get(0))
        .plus(BitVector.of(gates, layout.lengths(atom.type(), attribute).min()));
  }

  /** Whether one target comes before another in an ordered reference. */
  public BooleanValue before(Atom owner, EReference reference, Atom one, Atom other) {
    if (layout.ranksIfRead(owner, reference) == null) {
      List<BitVector> keys =
          layout.ranks(owner, reference).values().stream().map(circuit::index).toList();
      for (int i = 0; i < keys.size(); i++) {
        for (int j = 0; j < i; j++) {
          distinctRanks.add(gates.not(keys.get(i).equalTo(keys.get(j))));
        }
      }
    }
    Map<Atom, Slot> ranks = layout.ranks(owner, reference);
    return one.index() > other.index()
        ? gates.not(before(owner, reference, other, one))
        : circuit.index(ranks.get(one)).lessThan(circuit.index(ranks.get(other)));
  }

  /** What the orders read since the last call need in order to be orders. */
  public BooleanValue takeOrderRules() {
    BooleanValue all = gates.all(distinctRanks);
    distinctRanks.clear();
    return all;
  }
}
