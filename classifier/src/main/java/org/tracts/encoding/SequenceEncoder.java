package org.tracts.encoding;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import kodkod.engine.bool.BooleanValue;
import org.tracts.circuit.BitVector;
import org.tracts.circuit.Gates;
import org.tracts.encoding.Shape.Item;
import org.tracts.encoding.Shape.Items;
import org.tracts.ocl.CollectionAlgebra;

/** The operations that read the order of a collection. They are unknown where it is unspecified. */
final class SequenceEncoder {
  private final EncodingContext context;
  private final Gates gates;
  private final CollectionSymbols collections;

  SequenceEncoder(EncodingContext context) {
    this.context = context;
    this.gates = context.gates();
    this.collections = context.collections();
  }

  /** The first or the last element; invalid if there is none. */
  SymbolicValue end(Items source, boolean first) {
    List<Item> items = source.items();
    CollectionSymbols.requirePairable(items);
    ItemOrder.Before before = source.order().before();
    ItemOrder.Before outer =
        (j, i) -> gates.and(items.get(j).present(), first ? before.test(j, i) : before.test(i, j));
    Items outermost =
        collections.where(
            source, i -> gates.not(gates.any(CollectionSymbols.related(items, i, outer))));
    BooleanValue unspecified =
        gates.and(source.order().unspecified().get(), gates.atLeast(2, source.presence()));
    BooleanValue empty = gates.not(gates.any(source.presence()));
    return context.logic().unless(empty, unspecified, context.merger().select(outermost.items()));
  }

  SymbolicValue at(Items source, BitVector number) {
    return ordered(
        source,
        outside(number, collections.size(source)),
        element(source, collections.positions(source), number.minus(one())));
  }

  /** The element at an index from 0; it means nothing if there is none. */
  SymbolicValue element(Items source, List<BitVector> positions, BitVector index) {
    Items there = collections.where(source, i -> positions.get(i).equalTo(index));
    return context.merger().select(there.items());
  }

  SymbolicValue indexOf(Items source, SymbolicValue element) {
    List<BooleanValue> matches = collections.matches(source, element);
    List<Integer> all = CollectionSymbols.indexes(matches);
    CollectionSymbols.requirePairable(source.items());
    ItemOrder.Before notAfter =
        (i, j) ->
            j == i || matches.get(j) == Gates.FALSE
                ? gates.not(matches.get(j))
                : gates.implies(matches.get(j), source.order().before().test(i, j));
    Items earlier = collections.where(source, i -> gates.all(all, j -> notAfter.test(i, j)));
    return ordered(
        source,
        gates.not(gates.any(matches)),
        context.scalars().whole(collections.size(earlier).plus(one())));
  }

  SymbolicValue part(Items source, BitVector from, BitVector to) {
    List<BitVector> positions = collections.positions(source);
    Function<BitVector, BooleanValue> inside =
        at -> gates.andNot(at.lessThan(to), at.lessThan(from.minus(one())));
    Items part = collections.where(source, i -> inside.apply(positions.get(i)));
    return ordered(
        source,
        gates.or(outside(to, collections.size(source)), outside(from, to)),
        SymbolicValue.of(part));
  }

  /** Where the element is {@code present}, a unique source must not have it. */
  SymbolicValue insertAt(
      Items source, BitVector number, SymbolicValue element, BooleanValue present) {
    List<BitVector> positions = collections.positions(source);
    List<BooleanValue> ahead =
        Gates.map(positions, position -> position.lessThan(number.minus(one())));
    List<Item> items = new ArrayList<>(source.items());
    int added = items.size();
    items.add(new Item(present, element));
    ItemOrder order =
        new ItemOrder(
            (one, other) ->
                other == added
                    ? ahead.get(one)
                    : one == added
                        ? gates.not(ahead.get(other))
                        : source.order().before().test(one, other),
            source.order().unspecified());
    Items longer = collections.of(source.kind(), items, order);
    BooleanValue invalid = outside(number, collections.size(source).plus(one()));
    return context.logic().unless(invalid, Gates.FALSE, SymbolicValue.of(longer));
  }

  /** A stable sort by the keys, one for each item. */
  Items sorted(Items source, List<SymbolicValue> keys) {
    List<Item> items = source.items();
    CollectionSymbols.requirePairable(items);
    BooleanValue[][] less = new BooleanValue[items.size()][items.size()];
    for (int i = 0; i < items.size(); i++) {
      for (int j = 0; j < items.size(); j++) {
        less[i][j] = i == j ? Gates.FALSE : context.less(keys.get(i).shape, keys.get(j).shape);
      }
    }
    List<BooleanValue> present = source.presence();
    ItemOrder.Before tied =
        (i, j) ->
            gates.and(present.get(i), present.get(j), gates.not(gates.or(less[i][j], less[j][i])));
    List<Integer> all = CollectionSymbols.indexes(items);
    Supplier<BooleanValue> ties =
        () -> gates.any(all, i -> gates.any(all.subList(0, i), j -> tied.test(i, j)));
    ItemOrder order =
        new ItemOrder(
            (i, j) ->
                gates.or(less[i][j], gates.andNot(source.order().before().test(i, j), less[j][i])),
            () ->
                source.order().unspecified().get() == Gates.FALSE
                    ? Gates.FALSE
                    : gates.and(source.order().unspecified().get(), ties.get()));
    return collections.of(CollectionAlgebra.kind("sortedBy", source.kind()), items, order.cached());
  }

  private SymbolicValue ordered(Items source, BooleanValue invalid, SymbolicValue result) {
    return context.logic().unless(invalid, source.order().unspecified().get(), result);
  }

  private BooleanValue outside(BitVector number, BitVector most) {
    return gates.or(number.lessThan(one()), most.lessThan(number));
  }

  private BitVector one() {
    return BitVector.of(gates, 1);
  }
}
