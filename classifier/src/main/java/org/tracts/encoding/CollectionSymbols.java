package org.tracts.encoding;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import kodkod.engine.bool.BooleanValue;
import org.eclipse.ocl.expressions.CollectionKind;
import org.tracts.circuit.BitVector;
import org.tracts.circuit.Gates;
import org.tracts.collect.Lists;
import org.tracts.encoding.Shape.Item;
import org.tracts.encoding.Shape.Items;
import org.tracts.ocl.CollectionAlgebra;
import org.tracts.ocl.OclValues;

/** Symbolic collections of all four kinds: making, comparing and converting them. */
record CollectionSymbols(Gates gates, ScalarSymbols scalars) implements CollectionAlgebra<Items> {
  private static final int MAX_ITEMS = 50_000;
  private static final int MAX_PAIRED = 300;

  /** The items of a collection; none, if it is never defined. */
  Items items(SymbolicValue collection) {
    if (collection.shape instanceof Items items) {
      return items;
    }
    if (collection.shape != Shape.NONE) {
      throw new UnencodableException("it mixes collections with single values");
    }
    return new Items(CollectionKind.SEQUENCE_LITERAL, List.of(), ItemOrder.LISTED);
  }

  /** A collection of items that are known to differ where the kind needs it. */
  Items of(CollectionKind kind, List<Item> all, ItemOrder order) {
    if (all.size() > MAX_ITEMS) {
      throw new UnencodableException("a collection could have too many elements");
    }
    List<Integer> kept = Lists.filter(indexes(all), i -> all.get(i).present() != Gates.FALSE);
    List<Item> items = kept.stream().map(all::get).toList();
    return new Items(
        kind, items, OclValues.isOrdered(kind) ? order.through(kept) : unordered(items));
  }

  ItemOrder unordered(List<Item> items) {
    return new ItemOrder(
            ItemOrder.LISTED.before(), () -> gates.atLeast(2, Gates.map(items, Item::present)))
        .cached();
  }

  /** The items for which the test holds too, in the same order. */
  Items where(Items source, IntFunction<BooleanValue> test) {
    List<Item> items = new ArrayList<>();
    for (Item item : source.items()) {
      items.add(new Item(gates.and(item.present(), test.apply(items.size())), item.value()));
    }
    return of(source.kind(), items, source.order());
  }

  @Override
  public CollectionKind kindOf(Items collection) {
    return collection.kind();
  }

  @Override
  public Items join(CollectionKind kind, Items first, Items second) {
    List<BooleanValue> both = List.of(Gates.TRUE, Gates.TRUE);
    Items joined =
        join(CollectionKind.SEQUENCE_LITERAL, both, List.of(first, second), ItemOrder.LISTED);
    return of(kind, joined.items(), joined.order());
  }

  @Override
  public Items without(Items items, Items others) {
    return where(items, i -> gates.not(includes(others, items.items().get(i).value())));
  }

  @Override
  public Items shared(Items items, Items others) {
    if (OclValues.isUnique(items.kind())) {
      return where(items, i -> includes(others, items.items().get(i).value()));
    }
    requirePairable(items.items());
    requireOneForm(items.items());
    return where(
        items,
        i -> {
          SymbolicValue value = items.items().get(i).value();
          return BitVector.count(gates, matches(items, value).subList(0, i))
              .lessThan(count(others, value));
        });
  }

  /** Where one of several equal elements is kept, it would matter whether that is 1 or 1.0. */
  void requireOneForm(List<Item> items) {
    if (items.stream().anyMatch(item -> scalars.mayBeReal(item.value().shape))) {
      Map<Object, Object> forms = new HashMap<>();
      for (Item item : items) {
        for (Object value : scalars.cases(item.value().shape).keySet()) {
          if (!value.equals(forms.computeIfAbsent(OclValues.key(value), key -> value))) {
            throw new UnencodableException("it keeps one of an integer and a real that are equal");
          }
        }
      }
    }
  }

  @Override
  public Items as(CollectionKind kind, Items source) {
    if (kind == source.kind()) {
      return source;
    }
    if (!OclValues.isUnique(kind) || OclValues.isUnique(source.kind())) {
      return of(kind, source.items(), source.order());
    }
    List<Item> items = source.items();
    if (kind == CollectionKind.SET_LITERAL
        && items.stream().allMatch(item -> item.value().shape instanceof Shape.Cases)) {
      return of(kind, byValue(items), ItemOrder.LISTED);
    }
    requirePairable(items);
    if (!OclValues.isOrdered(kind)) {
      requireOneForm(items);
    }
    ItemOrder order = OclValues.isOrdered(kind) ? source.order() : ItemOrder.LISTED;
    ItemOrder.Before repeats =
        (j, i) -> repeats(items.get(j), items.get(i), () -> order.before().test(j, i));
    Items first = where(source, i -> gates.not(gates.any(related(items, i, repeats))));
    return of(kind, first.items(), first.order());
  }

  /** For each item but the one at {@code index}, whether it is in this relation to that one. */
  static List<BooleanValue> related(List<Item> items, int index, ItemOrder.Before relation) {
    return Lists.tabulate(items.size(), j -> j == index ? Gates.FALSE : relation.test(j, index));
  }

  private BooleanValue repeats(Item earlier, Item item, Supplier<BooleanValue> before) {
    BooleanValue same = same(earlier.value(), item.value());
    return same == Gates.FALSE ? same : gates.and(earlier.present(), same, before.get());
  }

  /** One item for each value that some of the given items can have. */
  List<Item> byValue(List<Item> items) {
    requireOneForm(items);
    Map<SymbolicValue, List<BooleanValue>> ways = new LinkedHashMap<>();
    for (Item item : items) {
      BooleanValue set = gates.andNot(item.present(), item.value().isNull);
      ways.computeIfAbsent(SymbolicValue.NULL, v -> new ArrayList<>())
          .add(gates.and(item.present(), item.value().isNull));
      for (Map.Entry<Object, BooleanValue> one : scalars.cases(item.value().shape).entrySet()) {
        ways.computeIfAbsent(scalars.constant(one.getKey()), v -> new ArrayList<>())
            .add(gates.and(set, one.getValue()));
      }
    }
    return Lists.filter(
        Item.of(gates.anyOfEach(ways), value -> value), item -> item.present() != Gates.FALSE);
  }

  /** The elements of each inner collection that is present, in the outer collection's order. */
  Items join(CollectionKind kind, List<BooleanValue> present, List<Items> inner, ItemOrder outer) {
    List<Item> items = new ArrayList<>();
    List<int[]> origins = new ArrayList<>();
    for (int i = 0; i < inner.size(); i++) {
      for (int j = 0; j < inner.get(i).items().size() && items.size() <= MAX_ITEMS; j++) {
        Item item = inner.get(i).items().get(j);
        items.add(new Item(gates.and(present.get(i), item.present()), item.value()));
        origins.add(new int[] {i, j});
      }
    }
    ItemOrder order =
        new ItemOrder(
            (one, other) -> {
              int[] first = origins.get(one);
              int[] second = origins.get(other);
              return first[0] == second[0]
                  ? inner.get(first[0]).order().before().test(first[1], second[1])
                  : outer.before().test(first[0], second[0]);
            },
            () ->
                gates.or(
                    outer.unspecified().get(),
                    gates.any(
                        indexes(inner),
                        i -> gates.and(present.get(i), inner.get(i).order().unspecified().get()))));
    CollectionKind repeating =
        OclValues.isOrdered(kind) ? CollectionKind.SEQUENCE_LITERAL : CollectionKind.BAG_LITERAL;
    return as(kind, of(repeating, items, order.cached()));
  }

  /** The elements with every nested collection opened; a single value is a collection of one. */
  Items flat(SymbolicValue value) {
    if (!(value.shape instanceof Items nested)) {
      return single(value);
    }
    if (value.isNull != Gates.FALSE) {
      return join(
          CollectionKind.SEQUENCE_LITERAL,
          List.of(value.isNull, gates.not(value.isNull)),
          List.of(single(SymbolicValue.NULL), flat(SymbolicValue.of(nested))),
          ItemOrder.LISTED);
    }
    return nested.items().stream().noneMatch(item -> item.value().shape instanceof Items)
        ? nested
        : join(
            CollectionKind.SEQUENCE_LITERAL,
            nested.presence(),
            nested.items().stream().map(item -> flat(item.value())).toList(),
            nested.order());
  }

  Items single(SymbolicValue value) {
    return new Items(
        CollectionKind.SEQUENCE_LITERAL,
        List.of(new Item(Gates.TRUE, element(value))),
        ItemOrder.LISTED);
  }

  /** The value as an element, which only matters where it is neither invalid nor unknown. */
  SymbolicValue element(SymbolicValue value) {
    if (value.invalid == Gates.FALSE && value.unknown == Gates.FALSE) {
      return value;
    }
    if (value.shape instanceof Shape.Truth truth) {
      BooleanValue no = gates.andNot(gates.not(truth.yes()), value.isNull);
      return SymbolicValue.orNull(value.isNull, new Shape.Truth(truth.yes(), no, truth.yes(), no));
    }
    return value.shape == Shape.NONE
        ? SymbolicValue.NULL
        : SymbolicValue.orNull(value.isNull, value.shape);
  }

  /** For each item, whether it is present and equal to the value. */
  List<BooleanValue> matches(Items collection, SymbolicValue value) {
    return Gates.map(
        collection.items(), item -> gates.and(item.present(), same(item.value(), value)));
  }

  BitVector count(Items collection, SymbolicValue value) {
    return BitVector.count(gates, matches(collection, value));
  }

  BooleanValue includes(Items collection, SymbolicValue value) {
    return gates.any(matches(collection, value));
  }

  BooleanValue includesAll(Items collection, Items wanted) {
    return Item.every(gates, wanted.items(), value -> includes(collection, value));
  }

  /** For each item, how many present items come before it. */
  List<BitVector> positions(Items collection) {
    List<Item> items = collection.items();
    requirePairable(items);
    ItemOrder.Before precedes =
        (j, i) -> gates.and(items.get(j).present(), collection.order().before().test(j, i));
    return Lists.tabulate(items.size(), i -> BitVector.count(gates, related(items, i, precedes)));
  }

  /** Whether two elements are equal; null equals null. */
  BooleanValue same(SymbolicValue one, SymbolicValue other) {
    if (one == other || scalars.isConstant(one) && scalars.isConstant(other) && !isNumber(one)) {
      return Gates.of(one == other);
    }
    BooleanValue eitherNull = gates.or(one.isNull, other.isNull);
    BooleanValue alike =
        eitherNull == Gates.TRUE || one.shape == Shape.NONE || other.shape == Shape.NONE
            ? Gates.FALSE
            : same(one.shape, other.shape);
    return gates.choose(eitherNull, gates.and(one.isNull, other.isNull), alike);
  }

  private boolean isNumber(SymbolicValue constant) {
    return scalars.cases(constant.shape).keySet().stream().anyMatch(Number.class::isInstance);
  }

  private BooleanValue same(Shape one, Shape other) {
    if (one instanceof Items first && other instanceof Items second) {
      if (first.kind() == CollectionKind.ORDERED_SET_LITERAL
          || second.kind() == CollectionKind.ORDERED_SET_LITERAL
          || orderMatters(first, second) != Gates.FALSE) {
        throw new UnencodableException("it compares the order of nested collections");
      }
      return equal(first, second);
    }
    if (one instanceof Shape.Tuple first && other instanceof Shape.Tuple second) {
      return first.parts().keySet().equals(second.parts().keySet())
          ? gates.all(
              first.parts().keySet(),
              name -> same(first.parts().get(name), second.parts().get(name)))
          : Gates.FALSE;
    }
    return scalars.same(one, other);
  }

  /** Where {@link #equal} may be wrong, because it depends on an order that is unspecified. */
  BooleanValue orderMatters(Items one, Items other) {
    return one.kind() == other.kind() && OclValues.isOrdered(one.kind())
        ? gates.or(one.order().unspecified().get(), other.order().unspecified().get())
        : Gates.FALSE;
  }

  BooleanValue equal(Items one, Items other) {
    if (one.kind() != other.kind()) {
      return Gates.FALSE;
    }
    if (one.kind() == CollectionKind.SET_LITERAL) {
      return gates.and(includesAll(one, other), includesAll(other, one));
    }
    List<BooleanValue> conditions = new ArrayList<>(List.of(size(one).equalTo(size(other))));
    if (one.kind() == CollectionKind.BAG_LITERAL) {
      requirePairable(one.items());
      for (Item item : one.items()) {
        conditions.add(
            gates.implies(
                item.present(), count(one, item.value()).equalTo(count(other, item.value()))));
      }
      return gates.all(conditions);
    }
    List<BitVector> here = positions(one);
    List<BitVector> there = positions(other);
    for (int i = 0; i < here.size(); i++) {
      List<BooleanValue> matching = matches(other, one.items().get(i).value());
      BitVector position = here.get(i);
      IntFunction<BooleanValue> standsAt =
          j ->
              matching.get(j) == Gates.FALSE
                  ? Gates.FALSE
                  : gates.and(matching.get(j), position.equalTo(there.get(j)));
      BooleanValue found = gates.any(Lists.tabulate(there.size(), standsAt));
      conditions.add(gates.implies(one.items().get(i).present(), found));
    }
    return gates.all(conditions);
  }

  BitVector size(Items collection) {
    return BitVector.count(gates, collection.presence());
  }

  static void requirePairable(List<Item> items) {
    if (items.size() > MAX_PAIRED) {
      throw new UnencodableException(
          "a collection could have too many elements to compare in pairs");
    }
  }

  static List<Integer> indexes(List<?> list) {
    return IntStream.range(0, list.size()).boxed().toList();
  }
}
