package org.tracts.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The strongly connected components of a graph, by Kosaraju's method. */
public final class StronglyConnectedComponents {
  private StronglyConnectedComponents() {}

  /** For each node on a cycle, all the nodes that share one with it, itself included. */
  public static <T> Map<T, List<T>> of(List<T> nodes, Function<T, List<T>> next) {
    Map<T, List<T>> before = new HashMap<>();
    List<T> finished = new ArrayList<>();
    Set<T> seen = new HashSet<>();
    for (T node : nodes) {
      next.apply(node)
          .forEach(to -> before.computeIfAbsent(to, key -> new ArrayList<>()).add(node));
      finished.addAll(postorder(node, next, seen));
    }
    seen.clear();
    Function<T, List<T>> previous = node -> before.getOrDefault(node, List.of());
    Map<T, List<T>> cycles = new HashMap<>();
    for (int i = finished.size() - 1; i >= 0; i--) {
      T node = finished.get(i);
      List<T> component = postorder(node, previous, seen);
      if (component.size() > 1 || previous.apply(node).contains(node)) {
        component.forEach(member -> cycles.put(member, component));
      }
    }
    return cycles;
  }

  private static <T> List<T> postorder(T start, Function<T, List<T>> next, Set<T> seen) {
    List<T> order = new ArrayList<>();
    Deque<Map.Entry<T, Iterator<T>>> path = new ArrayDeque<>();
    if (seen.add(start)) {
      path.push(Map.entry(start, next.apply(start).iterator()));
    }
    while (!path.isEmpty()) {
      if (path.peek().getValue().hasNext()) {
        T node = path.peek().getValue().next();
        if (seen.add(node)) {
          path.push(Map.entry(node, next.apply(node).iterator()));
        }
      } else {
        order.add(path.pop().getKey());
      }
    }
    return order;
  }
}
