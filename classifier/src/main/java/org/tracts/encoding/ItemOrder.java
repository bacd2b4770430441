package org.tracts.encoding;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import kodkod.engine.bool.BooleanValue;
import org.tracts.circuit.Gates;

/**
 * The order of a collection's items. It is built only when asked for, since reading the order of a
 * reference costs slots and constraints.
 *
 * @param before whether one present item comes before another
 * @param unspecified set on the models where the judge may see another order: a Set has none of its
 *     own
 */
record ItemOrder(Before before, Supplier<BooleanValue> unspecified) {
  static final ItemOrder LISTED =
      new ItemOrder((one, other) -> Gates.of(one < other), () -> Gates.FALSE);

  interface Before {
    BooleanValue test(int one, int other);
  }

  /** Remembers its answers, as each derived order asks the one before it several times. */
  ItemOrder cached() {
    Map<Long, BooleanValue> known = new HashMap<>();
    BooleanValue[] knownUnspecified = {null};
    return new ItemOrder(
        (one, other) -> {
          long key = (long) one << Integer.SIZE | other;
          BooleanValue bit = known.get(key);
          if (bit == null) {
            bit = before.test(one, other);
            known.put(key, bit);
          }
          return bit;
        },
        () ->
            knownUnspecified[0] == null
                ? knownUnspecified[0] = unspecified.get()
                : knownUnspecified[0]);
  }

  /** The order of new items, each of which takes the place of the given old one. */
  ItemOrder through(List<Integer> origins) {
    return this == LISTED
        ? this
        : new ItemOrder(
            (one, other) -> before.test(origins.get(one), origins.get(other)), unspecified);
  }

  ItemOrder reversed() {
    return new ItemOrder((one, other) -> before.test(other, one), unspecified);
  }
}
