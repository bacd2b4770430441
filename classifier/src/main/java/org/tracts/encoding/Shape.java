package org.tracts.encoding;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Function;
import kodkod.engine.bool.BooleanValue;
import org.eclipse.ocl.expressions.CollectionKind;
import org.tracts.circuit.BitVector;
import org.tracts.circuit.Gates;
import org.tracts.scope.Domain;

/** How a defined value is held in the circuit. */
sealed interface Shape {
  /** The shape of a value that is never defined. */
  Shape NONE = new Cases(Map.of());

  /**
   * A Boolean. Unlike other shapes it is meaningful everywhere: {@code yes} and {@code no} are both
   * clear where it is undefined, and the other two also allow for what is unknown. Keeping all four
   * lets a constraint fall apart into small conjuncts.
   */
  record Truth(BooleanValue yes, BooleanValue no, BooleanValue maybeYes, BooleanValue maybeNo)
      implements Shape {}

  /** One of a few known values, each with the bit that chooses it. An object is its atom. */
  record Cases(Map<Object, BooleanValue> guards) implements Shape {}

  /** An attribute's value, by its index in a domain. */
  record Coded(Domain domain, List<BooleanValue> index) implements Shape {}

  record Whole(BitVector vector) implements Shape {}

  /** Each part is defined or null. */
  record Tuple(SortedMap<String, SymbolicValue> parts) implements Shape {}

  /** A collection. Where the kind is unique, no two items that are present are equal. */
  record Items(CollectionKind kind, List<Item> items, ItemOrder order) implements Shape {
    List<BooleanValue> presence() {
      return Gates.map(items, Item::present);
    }
  }

  /** A possible element; where it is present its value is defined or null. */
  record Item(BooleanValue present, SymbolicValue value) {
    /** An item for each key, which is present where the key's guard is set. */
    static <K> List<Item> of(Map<K, BooleanValue> guards, Function<K, SymbolicValue> value) {
      List<Item> items = new ArrayList<>();
      guards.forEach((key, guard) -> items.add(new Item(guard, value.apply(key))));
      return items;
    }

    /** Whether one of the items is present and passes the test. */
    static BooleanValue some(
        Gates gates, List<Item> items, Function<SymbolicValue, BooleanValue> test) {
      return gates.any(items, item -> gates.and(item.present, test.apply(item.value)));
    }

    /** Whether each of the items that is present passes the test. */
    static BooleanValue every(
        Gates gates, List<Item> items, Function<SymbolicValue, BooleanValue> test) {
      return gates.all(items, item -> gates.implies(item.present, test.apply(item.value)));
    }
  }
}
