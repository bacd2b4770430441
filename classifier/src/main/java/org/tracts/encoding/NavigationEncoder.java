package org.tracts.encoding;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import kodkod.engine.bool.BooleanValue;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.ocl.expressions.CollectionKind;
import org.tracts.circuit.BitVector;
import org.tracts.circuit.Gates;
import org.tracts.collect.Lists;
import org.tracts.encoding.Shape.Item;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.ocl.OclValues;
import org.tracts.scope.Domain;
import org.tracts.universe.Atom;
import org.tracts.universe.Universe;

/** What OCL sees of the stored model: instances, attributes, references and containers. */
final class NavigationEncoder {
  private final EncodingContext context;
  private final Gates gates;
  private final ScalarSymbols scalars;
  private final Universe universe;
  private final Map<EClass, SymbolicValue> extents = new HashMap<>();
  private final Map<Map.Entry<Atom, EStructuralFeature>, SymbolicValue> features = new HashMap<>();

  NavigationEncoder(EncodingContext context, Universe universe) {
    this.context = context;
    this.gates = context.gates();
    this.scalars = context.scalars();
    this.universe = universe;
  }

  SymbolicValue instances(EClass type) {
    Function<Atom, Item> item = atom -> new Item(universe.exists(atom), scalars.constant(atom));
    return extents.computeIfAbsent(type, t -> set(Lists.map(universe.layout().kindsOf(t), item)));
  }

  SymbolicValue feature(Atom atom, EStructuralFeature feature) {
    return features.computeIfAbsent(Map.entry(atom, feature), key -> read(atom, feature));
  }

  private SymbolicValue read(Atom atom, EStructuralFeature feature) {
    if (!atom.type().getEAllStructuralFeatures().contains(feature)) {
      return SymbolicValue.INVALID;
    }
    if (!Features.isStored(atom.type(), feature)) {
      if (feature.isChangeable() && feature.getUpperBound() != 0) {
        throw new UnencodableException("the solver does not hold " + Features.name(feature));
      }
      return feature.isMany()
          ? scalars.constant(List.of())
          : scalars.constant(OclValues.of(feature.getDefaultValue()));
    }
    Metamodel metamodel = universe.layout().scope().metamodel();
    if (!metamodel.externalTargets(feature).isEmpty()
        || !metamodel.libraryTargets(atom.type(), feature).isEmpty()) {
      throw new UnencodableException(Features.name(feature) + " points outside the model");
    }
    if (feature instanceof EAttribute attribute) {
      return attribute(atom, attribute);
    }
    EReference reference = (EReference) feature;
    Map<Atom, BooleanValue> links = universe.links(atom, reference);
    if (!reference.isMany()) {
      return single(
          links,
          universe.isFixed() && universe.layout().scope().links(atom.type(), reference).min() > 0);
    }
    List<Atom> targets = List.copyOf(links.keySet());
    List<Item> items = Item.of(links, scalars::constant);
    if (!reference.isOrdered()) {
      return set(items);
    }
    // An end that is not written gets its order from the way in which the file is read.
    ItemOrder.Before before =
        (one, other) -> universe.before(atom, reference, targets.get(one), targets.get(other));
    ItemOrder order =
        Features.isWritten(reference)
            ? new ItemOrder(before, () -> Gates.FALSE).cached()
            : context.collections().unordered(items);
    return SymbolicValue.of(
        context.collections().of(CollectionKind.ORDERED_SET_LITERAL, items, order));
  }

  private SymbolicValue attribute(Atom atom, EAttribute attribute) {
    Domain domain = universe.layout().domain(atom.type(), attribute);
    if (!attribute.isMany()) {
      return scalars.coded(domain, universe.value(atom, attribute));
    }
    List<Item> items = new ArrayList<>();
    for (List<BooleanValue> index : universe.elements(atom, attribute)) {
      BooleanValue used =
          BitVector.of(gates, items.size()).lessThan(universe.length(atom, attribute));
      items.add(new Item(used, scalars.coded(domain, index)));
    }
    CollectionKind kind = CollectionKind.getKind(true, attribute.isUnique());
    return SymbolicValue.of(context.collections().of(kind, items, ItemOrder.LISTED));
  }

  SymbolicValue container(Atom atom) {
    return single(universe.containers(atom), false);
  }

  /** The objects that point to this one: a set, or for a containment at most one. */
  SymbolicValue referrers(Atom atom, EReference reference) {
    Map<Atom, BooleanValue> links = new LinkedHashMap<>();
    for (Atom from : universe.layout().kindsOf(reference.getEContainingClass())) {
      links.put(from, universe.links(from, reference).getOrDefault(atom, Gates.FALSE));
    }
    links.values().removeIf(link -> link == Gates.FALSE);
    return reference.isContainment()
        ? single(links, false)
        : set(Item.of(links, scalars::constant));
  }

  private SymbolicValue single(Map<Atom, BooleanValue> links, boolean required) {
    if (links.size() == 1 && (required || links.containsValue(Gates.TRUE))) {
      return scalars.constant(links.keySet().iterator().next());
    }
    return links.isEmpty()
        ? SymbolicValue.NULL
        : SymbolicValue.orNull(
            required ? Gates.FALSE : gates.not(gates.any(links.values())),
            new Shape.Cases(new LinkedHashMap<>(links)));
  }

  private SymbolicValue set(List<Item> items) {
    return SymbolicValue.of(
        context.collections().of(CollectionKind.SET_LITERAL, items, ItemOrder.LISTED));
  }
}
