package org.tracts.encoding;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import kodkod.engine.bool.BooleanValue;
import org.tracts.circuit.BitVector;
import org.tracts.circuit.Gates;
import org.tracts.collect.Lists;
import org.tracts.encoding.Shape.Item;
import org.tracts.encoding.Shape.Items;

/** Joins the values of several branches into one. */
record BranchMerger(Gates gates, LogicEncoder logic, ScalarSymbols scalars) {
  /** Integers with more values than this are cheaper to choose among in binary. */
  private static final int FEW_CASES = 4;

  SymbolicValue choose(BooleanValue condition, SymbolicValue then, SymbolicValue otherwise) {
    return select(List.of(new Item(condition, then), new Item(gates.not(condition), otherwise)));
  }

  /**
   * The value of the branch that is present. At most one is; with none the result means nothing.
   */
  SymbolicValue select(List<Item> all) {
    List<Item> branches = all.stream().filter(branch -> branch.present() != Gates.FALSE).toList();
    if (branches.stream().allMatch(branch -> branch.value() == branches.get(0).value())) {
      return branches.isEmpty() ? SymbolicValue.INVALID : branches.get(0).value();
    }
    BooleanValue invalid = merge(branches, value -> value.invalid);
    BooleanValue unknown = merge(branches, value -> value.unknown);
    BooleanValue isNull = merge(branches, value -> value.isNull);
    List<Item> shaped =
        branches.stream().filter(branch -> branch.value().shape != Shape.NONE).toList();
    if (!shaped.isEmpty() && all(shaped, Shape.Truth.class)) {
      BooleanValue yes = merge(branches, value -> logic.truth(value).yes());
      if (branches.stream().allMatch(branch -> branch.value().isAlwaysDefined())) {
        return logic.of(yes);
      }
      BooleanValue no = merge(branches, value -> logic.truth(value).no());
      BooleanValue maybeYes = merge(branches, value -> logic.truth(value).maybeYes());
      BooleanValue maybeNo = merge(branches, value -> logic.truth(value).maybeNo());
      return new SymbolicValue(
          invalid, unknown, isNull, new Shape.Truth(yes, no, maybeYes, maybeNo));
    }
    return new SymbolicValue(
        invalid, unknown, isNull, shaped.isEmpty() ? Shape.NONE : shape(shaped));
  }

  private BooleanValue merge(List<Item> branches, Function<SymbolicValue, BooleanValue> bit) {
    return Item.some(gates, branches, bit);
  }

  private static boolean all(List<Item> branches, Class<? extends Shape> kind) {
    return branches.stream().allMatch(branch -> kind.isInstance(branch.value().shape));
  }

  private static SortedMap<String, SymbolicValue> parts(Item tuple) {
    return ((Shape.Tuple) tuple.value().shape).parts();
  }

  private Shape shape(List<Item> branches) {
    List<Shape> shapes = Lists.map(branches, branch -> branch.value().shape);
    if (shapes.size() == 1) {
      return shapes.get(0);
    }
    if (all(branches, Items.class)) {
      return items(branches);
    }
    if (all(branches, Shape.Tuple.class)
        && branches.stream().map(b -> parts(b).keySet()).distinct().count() == 1) {
      SortedMap<String, SymbolicValue> parts = new TreeMap<>(parts(branches.get(0)));
      parts.replaceAll(
          (name, first) ->
              select(Lists.map(branches, b -> new Item(b.present(), parts(b).get(name)))));
      return new Shape.Tuple(parts);
    }
    if (shapes.get(0) instanceof Shape.Coded first
        && shapes.stream()
            .allMatch(
                one -> one instanceof Shape.Coded coded && coded.domain() == first.domain())) {
      IntFunction<BooleanValue> bit =
          i -> merge(branches, v -> ((Shape.Coded) v.shape).index().get(i));
      return new Shape.Coded(first.domain(), Lists.tabulate(first.index().size(), bit));
    }
    Predicate<Shape> few =
        one -> one instanceof Shape.Cases known && known.guards().size() <= FEW_CASES;
    if (!shapes.stream().allMatch(few) && shapes.stream().allMatch(scalars::isInteger)) {
      List<BitVector> vectors = Lists.map(shapes, scalars::vector);
      return new Shape.Whole(BitVector.select(gates, Gates.map(branches, Item::present), vectors));
    }
    Map<Object, List<BooleanValue>> ways = new LinkedHashMap<>();
    for (Item branch : branches) {
      for (Map.Entry<Object, BooleanValue> one : scalars.cases(branch.value().shape).entrySet()) {
        BooleanValue way = gates.and(branch.present(), one.getValue());
        ways.computeIfAbsent(one.getKey(), value -> new ArrayList<>()).add(way);
      }
    }
    return new Shape.Cases(gates.anyOfEach(ways));
  }

  /** Items with the same symbol are shared between branches, so that choices do not pile up. */
  private Items items(List<Item> branches) {
    List<Items> options = branches.stream().map(branch -> (Items) branch.value().shape).toList();
    if (options.stream().map(Items::kind).distinct().count() > 1) {
      throw new UnencodableException("it mixes kinds of collection");
    }
    Map<Map.Entry<SymbolicValue, Integer>, Map<Integer, Integer>> homes = new LinkedHashMap<>();
    for (int b = 0; b < options.size(); b++) {
      Map<SymbolicValue, Integer> occurrences = new HashMap<>();
      for (int i = 0; i < options.get(b).items().size(); i++) {
        SymbolicValue value = options.get(b).items().get(i).value();
        int occurrence = occurrences.merge(value, 1, Integer::sum);
        homes.computeIfAbsent(Map.entry(value, occurrence), key -> new LinkedHashMap<>()).put(b, i);
      }
    }
    List<Item> items = new ArrayList<>();
    homes.forEach(
        (key, home) -> {
          IntFunction<Item> item = b -> options.get(b).items().get(home.get(b));
          BooleanValue present =
              gates.any(
                  home.keySet(),
                  b -> gates.and(branches.get(b).present(), item.apply(b).present()));
          items.add(new Item(present, key.getKey()));
        });
    List<Map<Integer, Integer>> places = List.copyOf(homes.values());
    ItemOrder.Before before =
        (one, other) -> {
          List<BooleanValue> ways = new ArrayList<>();
          for (int b : Lists.filter(places.get(one).keySet(), places.get(other)::containsKey)) {
            ItemOrder.Before own = options.get(b).order().before();
            BooleanValue earlier = own.test(places.get(one).get(b), places.get(other).get(b));
            ways.add(gates.and(branches.get(b).present(), earlier));
          }
          return gates.any(ways);
        };
    Supplier<BooleanValue> unspecified =
        () -> merge(branches, value -> ((Items) value.shape).order().unspecified().get());
    return new Items(options.get(0).kind(), items, new ItemOrder(before, unspecified).cached());
  }
}
