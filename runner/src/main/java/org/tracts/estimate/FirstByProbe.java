package org.tracts.estimate;

import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/** For each probe, the first in some order of the draws that reach it. */
final class FirstByProbe<T> {
  private final Comparator<T> order;
  private final Map<Integer, T> first = new TreeMap<>();
  private final BitSet reached = new BitSet();

  /** No probe's first comes after this one, so most draws need be compared with it alone. */
  private T last;

  FirstByProbe(Comparator<T> order) {
    this.order = order;
  }

  void add(T draw, BitSet probes) {
    int known = reached.cardinality();
    reached.or(probes);
    if (reached.cardinality() > known || last != null && order.compare(draw, last) < 0) {
      probes.stream().forEach(probe -> first.merge(probe, draw, BinaryOperator.minBy(order)));
      last = Collections.max(first.values(), order);
    }
  }

  /** In the order of their probes. */
  Collection<T> all() {
    return first.values();
  }
}
