package org.tracts.graph;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Breadth-first search. */
public final class Reachability {
  private Reachability() {}

  /** The starts and all that can be reached from them, in the order found. */
  public static <T> Set<T> from(Collection<T> starts, Function<T, Stream<T>> next) {
    Set<T> found = new LinkedHashSet<>(starts);
    Deque<T> pending = new ArrayDeque<>(found);
    while (!pending.isEmpty()) {
      next.apply(pending.remove()).filter(found::add).forEach(pending::add);
    }
    return found;
  }
}
