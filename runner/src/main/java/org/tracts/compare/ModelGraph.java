package org.tracts.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A directed graph with coloured nodes and labelled edges. No two edges are equal.
 *
 * @param colours for each node
 */
record ModelGraph(int[] colours, List<Edge> edges) {
  record Edge(int from, int label, int to) {}

  int size() {
    return colours.length;
  }

  ModelGraph with(int[] others) {
    return new ModelGraph(others, edges);
  }

  /** The colours as a multiset, which isomorphic graphs share. */
  List<Integer> census() {
    return IntStream.of(colours).sorted().boxed().toList();
  }

  /** The nodes of each colour. */
  Map<Integer, List<Integer>> cells() {
    Map<Integer, List<Integer>> cells = new HashMap<>();
    for (int node = 0; node < size(); node++) {
      cells.computeIfAbsent(colours[node], colour -> new ArrayList<>()).add(node);
    }
    return cells;
  }

  /** The connected parts, each with its nodes numbered anew. */
  List<ModelGraph> components() {
    int[] leaders = IntStream.range(0, size()).toArray();
    edges.forEach(edge -> leaders[leader(leaders, edge.from())] = leader(leaders, edge.to()));
    Map<Integer, List<Integer>> nodes = new HashMap<>();
    int[] numbers = new int[size()];
    for (int node = 0; node < size(); node++) {
      List<Integer> part = nodes.computeIfAbsent(leader(leaders, node), key -> new ArrayList<>());
      numbers[node] = part.size();
      part.add(colours[node]);
    }
    Map<Integer, ModelGraph> parts = new HashMap<>();
    nodes.forEach(
        (key, part) ->
            parts.put(
                key, new ModelGraph(part.stream().mapToInt(c -> c).toArray(), new ArrayList<>())));
    for (Edge edge : edges) {
      parts
          .get(leader(leaders, edge.from()))
          .edges()
          .add(new Edge(numbers[edge.from()], edge.label(), numbers[edge.to()]));
    }
    return List.copyOf(parts.values());
  }

  private static int leader(int[] leaders, int node) {
    int at = node;
    while (leaders[at] != at) {
      leaders[at] = leaders[leaders[at]];
      at = leaders[at];
    }
    return at;
  }
}
