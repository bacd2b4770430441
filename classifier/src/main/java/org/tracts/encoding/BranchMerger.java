package org.tracts.encoding;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import kodkod.engine.bool.BooleanValue;
import org.tracts.circuit.BitVector;
import org.tracts.circuit.Gates;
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
      return branches.stream().allMatch(branch -> branch.value().isAlwaysDefined())
          ? logic.of(yes)
          : new SymbolicValue(
              invalid,
              unknown,
              isNull,
              new Shape.Truth(
                  yes,
                  merge(branches, value -> logic.truth(value).no()),
                  merge(branches, value -> logic.truth(value).maybeYes()),
                  merge(branches, value -> logic.truth(value).maybeNo())));
    }
    return new SymbolicValue(
        invalid,
        unknown,
        isNull,
        shaped.isEmpty()
            ? Shape.NONE
            : shaped.size() == 1 ? shaped.get(0).value().shape : shape(shaped));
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
    if (all(branches, Items.class)) {
      return items(branches);
    }
    if (all(branches, Shape.Tuple.class)
        && branches.stream().map(b -> parts(b).keySet()).distinct().count() == 1) {
      SortedMap<String, SymbolicValue> parts = new TreeMap<>(parts(branches.get(0)));
      parts.replaceAll(
          (name, first) ->
              select(
                  branches.stream().map(b -> new Item(b.present(), parts(b).get(name))).toList()));
      return new Shape.Tuple(parts);
    }
    if (branches.get(0).value().shape instanceof Shape.Coded first
        && branches.stream()
            .allMatch(
                b ->
                    b.value().shape instanceof Shape.Coded coded
                        && coded.domain() == first.domain())) {
      return new Shape.Coded(
          first.domain(),
          IntStream.range(0, first.index().size())
              .mapToObj(i -> merge(branches, v -> ((Shape.Coded) v.shape).index().get(i)))
              .toList());
    }
    boolean few =
        branches.stream()
            .allMatch(
                b ->
                    b.value().shape instanceof Shape.Cases known
                        && known.guards().size() <= FEW_CASES);
    if (!few && branches.stream().allMatch(b -> scalars.isInteger(b.value().shape))) {
      List<BitVector> vectors =
          branches.stream().map(b -> scalars.vector(b.value().shape)).toList();
      return new Shape.Whole(BitVector.select(gates, Gates.map(branches, Item::present), vectors));
    }
    Map<Object, List<BooleanValue>> ways = new LinkedHashMap<>();
    for (Item branch : branches) {
      scalars
          .cases(branch.value().shape)
          .forEach(
              (value, guard) ->
                  ways.computeIfAbsent(value, v -> new ArrayList<>())
                      .add(gates.and(branch.present(), guard)));
    }
    Map<Object, BooleanValue> guards = new LinkedHashMap<>();
    ways.forEach((value, bits) -> guards.put(value, gates.any(bits)));
    return new Shape.Cases(guards);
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
        homes
            .computeIfAbsent(
                Map.entry(value, occurrences.merge(value, 1, Integer::sum)),
                key -> new LinkedHashMap<>())
            .put(b, i);
      }
    }
    List<Item> items = new ArrayList<>();
    homes.forEach(
        (key, home) ->
            items.add(
                new Item(
                    gates.any(
                        home.entrySet(),
                        at ->
                            gates.and(
                                branches.get(at.getKey()).present(),
                                options.get(at.getKey()).items().get(at.getValue()).present())),
                    key.getKey())));
    List<Map<Integer, Integer>> places = List.copyOf(homes.values());
    ItemOrder order =
        new ItemOrder(
            (one, other) ->
                gates.any(
                    places.get(one).keySet().stream()
                        .filter(places.get(other)::containsKey)
                        .toList(),
                    b ->
                        gates.and(
                            branches.get(b).present(),
                            options
                                .get(b)
                                .order()
                                .before()
                                .test(places.get(one).get(b), places.get(other).get(b)))),
            () -> merge(branches, value -> ((Items) value.shape).order().unspecified().get()));
    return new Items(options.get(0).kind(), items, order.cached());
  }
}
