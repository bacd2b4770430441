package org.tracts.ocl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** From single values to the places that have them, with OCL's equality. */
final class ValueIndex {
  private final Map<Object, List<Integer>> places = new HashMap<>();

  static ValueIndex of(List<?> elements) {
    ValueIndex index = new ValueIndex();
    for (int i = 0; i < elements.size(); i++) {
      index.add(elements.get(i), i);
    }
    return index;
  }

  /** Whether the value is equal to just those with the same key. */
  static boolean canFind(Object value) {
    return value != OclValues.INVALID && !OclNumbers.isNaN(value);
  }

  /** Places come in ascending order. */
  void add(Object value, int place) {
    List<Integer> known = places.computeIfAbsent(OclValues.key(value), key -> new ArrayList<>(1));
    if (known.isEmpty() || known.get(known.size() - 1) != place) {
      known.add(place);
    }
  }

  List<Integer> find(Object value) {
    return places.getOrDefault(OclValues.key(value), List.of());
  }
}
