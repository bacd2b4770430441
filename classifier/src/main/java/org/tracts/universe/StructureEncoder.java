package org.tracts.universe;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import kodkod.engine.bool.BooleanValue;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.circuit.AcyclicityConstraint;
import org.tracts.circuit.BitVector;
import org.tracts.circuit.Circuit;
import org.tracts.circuit.Gates;
import org.tracts.collect.Lists;
import org.tracts.model.Features;
import org.tracts.scope.ClassFeature;
import org.tracts.scope.CountBound;
import org.tracts.scope.Domain;
import org.tracts.scope.Range;
import org.tracts.scope.Scope;

/** Encodes the multiplicities, the containment tree and the bounds of the scope. */
public final class StructureEncoder {
  private final Universe universe;
  private final SlotLayout layout;
  private final Scope scope;
  private final Circuit circuit;
  private final Gates gates;
  private final ConstraintSink constraints;
  private Set<EClass> nesting;

  public StructureEncoder(Universe universe, ConstraintSink constraints) {
    this.universe = universe;
    this.layout = universe.layout();
    this.scope = layout.scope();
    this.circuit = universe.circuit();
    this.gates = circuit.gates();
    this.constraints = constraints;
  }

  /** The bounds on how many objects there are, and how many of them are roots. */
  public void encodeCounts() {
    int[] peers = layout.peers();
    for (Atom atom : layout.atoms()) {
      if (peers[atom.index()] >= 0) {
        Atom before = layout.atoms().get(atom.index() - 1);
        constraints.require(
            ConstraintSink.ALWAYS, gates.implies(universe.exists(atom), universe.exists(before)));
      }
    }
    for (EClass type : universe.isFixed() ? List.<EClass>of() : scope.classes()) {
      countBound(
          new CountBound(scope.objectsKey(type), List.of(type), scope.objects(type)),
          universe::exists);
    }
    scope.sums().forEach(countBound -> countBound(countBound, universe::exists));
    constraints.require(
        "scope.total", gates.within(scope.total(), Gates.map(layout.atoms(), universe::exists)));
    scope.roots().forEach(countBound -> countBound(countBound, universe::isRoot));
  }

  private void countBound(CountBound countBound, Function<Atom, BooleanValue> counted) {
    List<Atom> atoms =
        layout.atoms().stream().filter(atom -> countBound.classes().contains(atom.type())).toList();
    if (countBound.range().min() > 0 || countBound.range().max() < atoms.size()) {
      constraints.require(
          countBound.name(), gates.within(countBound.range(), Gates.map(atoms, counted)));
    }
  }

  /** Makes all the slots of some atoms, and states what must hold of each that exists. */
  public void encode(List<Atom> atoms) {
    for (Atom atom : atoms) {
      place(atom);
      for (EStructuralFeature feature : atom.type().getEAllStructuralFeatures()) {
        if (!Features.isStored(atom.type(), feature)
            || !scope.metamodel().externalTargets(feature).isEmpty()) {
          continue;
        }
        if (feature instanceof EReference reference) {
          reference(atom, reference);
        } else {
          attribute(atom, (EAttribute) feature);
        }
      }
    }
    Predicate<Atom> nests = atom -> nestingClasses().contains(atom.type());
    graph(
        ConstraintSink.ALWAYS, atoms.stream().filter(nests).toList(), universe::containers, nests);
    for (ClassFeature member : scope.acyclic()) {
      graph(
          "scope.acyclic." + member.name(scope.metamodel()),
          atoms.stream().filter(atom -> member.type().isSuperTypeOf(atom.type())).toList(),
          atom -> universe.links(atom, (EReference) member.feature()),
          to -> member.type().isSuperTypeOf(to.type()));
    }
  }

  private void place(Atom atom) {
    layout.container(atom);
    if (layout.places(atom.type()).size() == 0 || !Features.isXmlName(atom.type().getName())) {
      require(ConstraintSink.ALWAYS, atom, Gates.FALSE);
    } else if (!universe.isFixed()) {
      for (Map.Entry<Atom, BooleanValue> owner : universe.containers(atom).entrySet()) {
        BooleanValue exists = universe.exists(owner.getKey());
        constraints.require(ConstraintSink.ALWAYS, gates.implies(owner.getValue(), exists));
      }
      if (scope.roots().stream()
          .noneMatch(countBound -> countBound.classes().contains(atom.type()))) {
        constraints.require("scope.roots", gates.not(universe.isRoot(atom)));
      }
    }
  }

  private void reference(Atom atom, EReference reference) {
    if (universe.holdsLinks(reference)) {
      layout.links(atom, reference);
      if (!universe.isFixed()) {
        for (Atom to : layout.candidates(atom.type(), reference)) {
          BooleanValue chosen = universe.chosen(atom, reference, to);
          require(ConstraintSink.ALWAYS, atom, gates.implies(chosen, universe.exists(to)));
        }
      }
    }
    if (!layout.isDrawnInBounds(atom, reference)) {
      boolean single =
          reference.isContainer()
              || universe.holdsLinks(reference) && SlotLayout.isToOne(reference);
      int most = single ? 1 : layout.candidates(atom.type(), reference).size();
      Supplier<List<BooleanValue>> links =
          () -> List.copyOf(universe.links(atom, reference).values());
      bounds(
          atom,
          reference,
          most,
          range -> gates.within(single ? lifted(range) : range, links.get()));
    }
  }

  /** One slot never holds two links, so an upper bound of one needs no gates. */
  private static Range lifted(Range range) {
    return range.max() == 0 ? range : new Range(range.min(), Range.UNBOUNDED);
  }

  private void attribute(Atom atom, EAttribute attribute) {
    layout.values(atom, attribute);
    Domain domain = layout.domain(atom.type(), attribute);
    if (!attribute.isMany()) {
      if (domain.size() == 0) {
        require(multiplicity(atom, attribute), atom, Gates.FALSE);
      }
      Domain allowed = scope.values(atom.type(), attribute);
      if (allowed != domain) {
        BooleanValue among = isAmong(universe.value(atom, attribute), domain, allowed);
        require(valuesKey(atom, attribute), atom, among);
      }
      return;
    }
    if (!universe.isFixed() || domain.size() == 0) {
      BitVector length = universe.length(atom, attribute);
      bounds(
          atom, attribute, (int) length.max(), range -> length.between(range.min(), range.max()));
    }
    Domain allowed = scope.values(atom.type(), attribute);
    if (allowed == domain
        && (!attribute.isUnique() || layout.lengths(atom.type(), attribute).max() < 2)) {
      return;
    }
    List<List<BooleanValue>> elements = universe.elements(atom, attribute);
    for (int i = 0; i < elements.size(); i++) {
      BooleanValue used = BitVector.of(gates, i).lessThan(universe.length(atom, attribute));
      if (allowed != domain) {
        BooleanValue among = isAmong(elements.get(i), domain, allowed);
        require(valuesKey(atom, attribute), atom, gates.implies(used, among));
      }
      for (int j = 0; attribute.isUnique() && j < i; j++) {
        BooleanValue same =
            BitVector.unsigned(gates, elements.get(i), domain.size() - 1)
                .equalTo(BitVector.unsigned(gates, elements.get(j), domain.size() - 1));
        require(Features.name(attribute) + " {unique}", atom, gates.not(gates.and(used, same)));
      }
    }
  }

  private String valuesKey(Atom atom, EAttribute attribute) {
    return scope.valuesKey(atom.type(), attribute).orElse(scope.linksKey(atom.type(), attribute));
  }

  /** A wider domain holds the allowed values as one run. */
  private BooleanValue isAmong(List<BooleanValue> index, Domain wider, Domain allowed) {
    if (allowed.size() == 0) {
      return Gates.FALSE;
    }
    BitVector vector = BitVector.unsigned(gates, index, wider.size() - 1);
    int first = wider.indexOf(allowed.value(0));
    return gates.andNot(
        vector.lessThan(BitVector.of(gates, (long) first + allowed.size())),
        vector.lessThan(BitVector.of(gates, first)));
  }

  private void bounds(
      Atom atom, EStructuralFeature feature, int most, Function<Range, BooleanValue> holds) {
    Range declared = scope.multiplicity(atom.type(), feature);
    Range scoped = scope.links(atom.type(), feature);
    if (declared.min() > 0) {
      require(
          multiplicity(atom, feature),
          atom,
          holds.apply(new Range(declared.min(), Range.UNBOUNDED)));
    }
    if (declared.max() < most) {
      // The encoding of OCL counts on a single-valued feature having one value at most.
      require(
          feature.isMany() ? multiplicity(atom, feature) : ConstraintSink.ALWAYS,
          atom,
          holds.apply(new Range(0, declared.max())));
    }
    if (scoped.min() > declared.min() || scoped.max() < Math.min(most, declared.max())) {
      require(scope.linksKey(atom.type(), feature), atom, holds.apply(scoped));
    }
  }

  private String multiplicity(Atom atom, EStructuralFeature feature) {
    return multiplicity(scope, atom.type(), feature);
  }

  /** The name of the rule for a feature's multiplicity. */
  public static String multiplicity(Scope scope, EClass type, EStructuralFeature feature) {
    return Features.name(feature) + " [" + scope.multiplicity(type, feature) + "]";
  }

  private void require(String name, Atom atom, BooleanValue holds) {
    constraints.require(name, gates.implies(universe.exists(atom), holds));
  }

  private void graph(
      String name,
      List<Atom> atoms,
      Function<Atom, Map<Atom, BooleanValue>> edges,
      Predicate<Atom> inGraph) {
    List<AcyclicityConstraint.Edge> found = new ArrayList<>();
    for (Atom from : atoms) {
      for (Map.Entry<Atom, BooleanValue> edge : edges.apply(from).entrySet()) {
        Atom to = edge.getKey();
        if (to.equals(from)) {
          constraints.require(name, gates.not(edge.getValue()));
        } else if (inGraph.test(to)) {
          int there = circuit.literal(edge.getValue());
          found.add(new AcyclicityConstraint.Edge(from.index(), to.index(), there));
        }
      }
    }
    constraints.require(new AcyclicityConstraint(name, found));
  }

  /**
   * The classes on, or between, cycles of containment. Only their objects can contain themselves.
   */
  private Set<EClass> nestingClasses() {
    if (nesting == null) {
      Map<EClass, Set<EClass>> wholes = new HashMap<>();
      for (EClass type : layout.atoms().stream().map(Atom::type).distinct().toList()) {
        List<ContainmentPlace> places =
            Lists.tabulate(layout.places(type).size(), layout.places(type)::value);
        places = Lists.filter(places, Objects::nonNull);
        wholes.put(type, new HashSet<>(Lists.map(places, place -> place.owner().type())));
      }
      nesting = new HashSet<>(wholes.keySet());
      for (int before = -1; before != nesting.size(); ) {
        before = nesting.size();
        nesting.removeIf(type -> Collections.disjoint(wholes.get(type), nesting));
        nesting.retainAll(
            nesting.stream()
                .flatMap(type -> wholes.get(type).stream())
                .collect(Collectors.toSet()));
      }
    }
    return nesting;
  }
}
