package org.tracts.encoding;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kodkod.engine.bool.BooleanValue;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.ocl.expressions.CollectionKind;
import org.tracts.circuit.Gates;
import org.tracts.collect.Lists;
import org.tracts.model.Features;
import org.tracts.model.Submodel;
import org.tracts.ocl.OclValues;
import org.tracts.universe.Atom;
import org.tracts.universe.ConstraintSink;
import org.tracts.universe.Universe;

/** What EMF's validator wants to differ: IDs in a model, and keys and map keys in a list. */
final class UniquenessEncoder {
  private final EncodingContext context;
  private final Gates gates;
  private final NavigationEncoder navigation;
  private final Universe universe;
  private final ConstraintSink constraints;
  private final List<Atom> identified = new ArrayList<>();

  UniquenessEncoder(
      EncodingContext context,
      NavigationEncoder navigation,
      Universe universe,
      ConstraintSink constraints) {
    this.context = context;
    this.gates = context.gates();
    this.navigation = navigation;
    this.universe = universe;
    this.constraints = constraints;
  }

  void encode(Atom atom) {
    EAttribute id = atom.type().getEIDAttribute();
    if (id != null && !id.isMany() && Features.isStored(atom.type(), id)) {
      Submodel home = Submodel.of(atom.type());
      for (Atom other : Lists.filter(identified, each -> Submodel.of(each.type()) == home)) {
        constraints.require(
            Features.name(id) + " {id}",
            gates.not(gates.and(hasId(atom), hasId(other), sameId(atom, other))));
      }
      identified.add(atom);
    }
    for (EReference reference : atom.type().getEAllReferences()) {
      List<EStructuralFeature> keys = Features.keys(reference);
      if (!keys.isEmpty() && reference.isMany() && Features.isStored(atom.type(), reference)) {
        distinct(Features.name(reference) + " {keys}", universe.links(atom, reference), keys);
      }
    }
  }

  private void distinct(String name, Map<Atom, BooleanValue> links, List<EStructuralFeature> keys) {
    List<Atom> targets = List.copyOf(links.keySet());
    for (int i = 0; i < targets.size(); i++) {
      Atom one = targets.get(i);
      for (Atom other : targets.subList(0, i)) {
        BooleanValue same =
            gates.all(
                keys,
                key ->
                    Features.isStored(one.type(), key)
                        ? same(navigation.feature(one, key), navigation.feature(other, key))
                        : Gates.TRUE);
        constraints.require(name, gates.not(gates.and(links.get(one), links.get(other), same)));
      }
    }
  }

  private BooleanValue same(SymbolicValue one, SymbolicValue other) {
    return context
        .collections()
        .same(
            context.asKind(CollectionKind.SEQUENCE_LITERAL, one),
            context.asKind(CollectionKind.SEQUENCE_LITERAL, other));
  }

  /** An attribute at its default value is not set, and gives no ID. */
  private BooleanValue hasId(Atom atom) {
    EAttribute id = atom.type().getEIDAttribute();
    SymbolicValue unset =
        context.scalars().constant(id.isUnsettable() ? null : OclValues.of(id.getDefaultValue()));
    return gates.andNot(universe.exists(atom), context.collections().same(id(atom), unset));
  }

  private SymbolicValue id(Atom atom) {
    return navigation.feature(atom, atom.type().getEIDAttribute());
  }

  /** IDs are compared as text, so the integer 1 clashes with the string '1'. */
  private BooleanValue sameId(Atom one, Atom other) {
    boolean numeric = isNumeric(one);
    if (numeric == isNumeric(other)) {
      return context.collections().same(id(one), id(other));
    }
    SymbolicValue number = id(numeric ? one : other);
    return gates.any(
        context.scalars().cases(id(numeric ? other : one).shape).entrySet(),
        text ->
            text.getKey().toString().matches("0|-?[1-9]\\d{0,17}")
                ? gates.and(
                    text.getValue(),
                    context
                        .scalars()
                        .vector(number.shape)
                        .equalTo(Long.parseLong(text.getKey().toString())))
                : Gates.FALSE);
  }

  private boolean isNumeric(Atom atom) {
    return context.scalars().isInteger(id(atom).shape);
  }
}
