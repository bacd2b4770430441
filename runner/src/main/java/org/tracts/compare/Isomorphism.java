package org.tracts.compare;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Decides exactly whether two graphs are the same but for the numbering of their nodes. It refines
 * colours, and where look-alikes remain it tries each partner for one of them. Parts that do not
 * touch are matched one by one, or a search would try every order of equal parts.
 */
final class Isomorphism {
  /** The edges of one label between two colours. */
  private record Block(int from, int label, int to) {}

  private Isomorphism() {}

  static boolean holds(Pair given) {
    Pair pair = given.refined();
    if (!pair.isBalanced()) {
      return false;
    }
    if (pair.left().size() <= 1) {
      return true;
    }
    ModelGraph left = thinned(pair.left());
    ModelGraph right = thinned(pair.right());
    List<ModelGraph> lefts = left.components();
    List<ModelGraph> rights = right.components();
    if (lefts.size() != rights.size()) {
      return false;
    }
    return lefts.size() > 1 ? partsMatch(lefts, rights) : search(left, right);
  }

  /**
   * Replaces each block that has most of its possible edges by the edges that it lacks. That keeps
   * the isomorphisms, and cuts loose a node that is alone in its colour, such as a common
   * container.
   */
  private static ModelGraph thinned(ModelGraph graph) {
    int[] colours = graph.colours();
    Map<Integer, List<Integer>> cells = graph.cells();
    List<ModelGraph.Edge> edges = new ArrayList<>();
    graph.edges().stream()
        .collect(
            Collectors.groupingBy(e -> new Block(colours[e.from()], e.label(), colours[e.to()])))
        .forEach(
            (block, present) -> {
              List<Integer> froms = cells.get(block.from());
              List<Integer> tos = cells.get(block.to());
              if (2L * present.size() <= (long) froms.size() * tos.size()) {
                edges.addAll(present);
                return;
              }
              Set<ModelGraph.Edge> taken = new HashSet<>(present);
              froms.stream()
                  .flatMap(
                      from -> tos.stream().map(to -> new ModelGraph.Edge(from, block.label(), to)))
                  .filter(edge -> !taken.contains(edge))
                  .forEach(edges::add);
            });
    return new ModelGraph(colours, edges);
  }

  /** Any isomorphic partner is as good as another, so no choice is ever taken back. */
  private static boolean partsMatch(List<ModelGraph> lefts, List<ModelGraph> rights) {
    Map<List<Integer>, List<ModelGraph>> free =
        rights.stream()
            .collect(
                Collectors.groupingBy(
                    ModelGraph::census, Collectors.toCollection(LinkedList::new)));
    return lefts.stream()
        .allMatch(part -> takePartner(part, free.getOrDefault(part.census(), List.of())));
  }

  private static boolean takePartner(ModelGraph part, List<ModelGraph> candidates) {
    for (ListIterator<ModelGraph> each = candidates.listIterator(); each.hasNext(); ) {
      if (holds(new Pair(part, each.next()))) {
        each.remove();
        return true;
      }
    }
    return false;
  }

  /** The graphs are connected though thinned, so every colour has several nodes. */
  private static boolean search(ModelGraph left, ModelGraph right) {
    int node = Collections.min(left.cells().values(), Comparator.comparingInt(List::size)).get(0);
    int fresh = Collections.max(left.census()) + 1;
    ModelGraph marked = marked(left, node, fresh);
    for (int partner : right.cells().get(left.colours()[node])) {
      if (holds(new Pair(marked, marked(right, partner, fresh)))) {
        return true;
      }
    }
    return false;
  }

  private static ModelGraph marked(ModelGraph graph, int node, int colour) {
    int[] colours = graph.colours().clone();
    colours[node] = colour;
    return graph.with(colours);
  }
}
