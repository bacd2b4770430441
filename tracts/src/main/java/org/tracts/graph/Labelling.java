package org.tracts.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * A numbering of a graph's vertices, found by individualization and refinement as in McKay's nauty.
 * Connected components are numbered one by one. A full search makes it canonical. A search that
 * takes only the first branch is much quicker, and canonical wherever vertices of one refined
 * colour are in one orbit.
 *
 * @param order the vertices, in their new order
 * @param code the graph in that numbering; equal codes prove isomorphism, and after a full search
 *     unequal ones disprove it
 * @param orbits which vertices are known to be mapped to each other by an automorphism
 * @param factors after a full search, their product is the number of automorphisms
 */
record Labelling(int[] order, long[] code, UnionFind orbits, List<Integer> factors) {
  private static final Comparator<Labelling> BY_CODE =
      Comparator.comparing(Labelling::code, Arrays::compare);

  private record Labelled(Labelling labelling, int[] vertices) {
    int vertex(int position) {
      return vertices[labelling.order()[position]];
    }
  }

  static Labelling canonical(PackedGraph graph) {
    return of(graph, true);
  }

  /** For two graphs in which a colour or a label means the same. */
  static boolean areIsomorphic(PackedGraph one, PackedGraph other) {
    return of(one, false).matches(of(other, false)) || canonical(one).matches(canonical(other));
  }

  private boolean matches(Labelling other) {
    return Arrays.equals(code, other.code);
  }

  private static Labelling of(PackedGraph graph, boolean full) {
    if (graph.size() <= 1) {
      return coded(graph, new int[graph.size()], new UnionFind(graph.size()), List.of());
    }
    PackedGraph sparse = graph.refined().sparsified();
    List<PackedGraph.Component> parts = sparse.components();
    return parts.size() > 1 ? ofComponents(graph, parts, full) : ofConnected(graph, sparse, full);
  }

  private static Labelling ofComponents(
      PackedGraph graph, List<PackedGraph.Component> parts, boolean full) {
    List<Labelled> sorted = new ArrayList<>();
    parts.forEach(part -> sorted.add(new Labelled(of(part.graph(), full), part.vertices())));
    sorted.sort(Comparator.comparing(Labelled::labelling, BY_CODE));
    int[] order = new int[graph.size()];
    UnionFind orbits = new UnionFind(graph.size());
    List<Integer> factors = new ArrayList<>();
    int filled = 0;
    int copies = 0;
    Labelled previous = null;
    for (Labelled part : sorted) {
      Labelling own = part.labelling();
      copies = previous != null && previous.labelling().matches(own) ? copies + 1 : 1;
      factors.addAll(own.factors());
      if (copies > 1) {
        factors.add(copies);
      }
      for (int i = 0; i < part.vertices().length; i++) {
        order[filled++] = part.vertex(i);
        orbits.union(part.vertices()[i], part.vertices()[own.orbits().find(i)]);
        if (copies > 1) {
          orbits.union(part.vertex(i), previous.vertex(i));
        }
      }
      previous = part;
    }
    return coded(graph, order, orbits, factors);
  }

  /** Individualizes one vertex of each orbit in the smallest cell, and takes the least outcome. */
  private static Labelling ofConnected(PackedGraph graph, PackedGraph sparse, boolean full) {
    int[] sizes = sparse.cellSizes();
    int colour = -1;
    for (int other = 0; other < sizes.length; other++) {
      colour = sizes[other] > 1 && (colour < 0 || sizes[other] < sizes[colour]) ? other : colour;
    }
    UnionFind orbits = new UnionFind(graph.size());
    List<Labelling> tried = new ArrayList<>();
    Labelling best = null;
    int bestVertex = -1;
    for (int vertex = 0; vertex < graph.size() && (full || best == null); vertex++) {
      if (sparse.colours()[vertex] != colour || orbits.find(vertex) != vertex) {
        continue;
      }
      PackedGraph branch = sparse.individualized(vertex);
      // A branch whose first leaf was seen before is the image of an earlier one, and is pruned.
      Labelling first = of(branch, full && tried.isEmpty());
      Labelling outcome =
          tried.isEmpty() || tried.stream().anyMatch(first::matches) ? first : canonical(branch);
      Labelling twin = tried.stream().filter(outcome::matches).findFirst().orElse(outcome);
      for (int i = 0; i < graph.size(); i++) {
        orbits.union(i, outcome.orbits().find(i));
        orbits.union(outcome.order()[i], twin.order()[i]);
      }
      tried.add(outcome);
      if (best == null || BY_CODE.compare(outcome, best) < 0) {
        best = outcome;
        bestVertex = vertex;
      }
    }
    int orbit = 0;
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      orbit += orbits.find(vertex) == orbits.find(bestVertex) ? 1 : 0;
    }
    List<Integer> factors = new ArrayList<>(best.factors());
    factors.add(orbit);
    return coded(graph, best.order(), orbits, factors);
  }

  private static Labelling coded(
      PackedGraph graph, int[] order, UnionFind orbits, List<Integer> factors) {
    int size = graph.size();
    int[] numbers = new int[size];
    long[] code = new long[1 + size + graph.edges().length];
    code[0] = size;
    for (int i = 0; i < size; i++) {
      numbers[order[i]] = i;
      code[1 + i] = graph.colours()[order[i]];
    }
    for (int i = 0; i < graph.edges().length; i++) {
      code[1 + size + i] = PackedGraph.mapped(graph.edges()[i], numbers);
    }
    Arrays.sort(code, 1 + size, code.length);
    return new Labelling(order, code, orbits, factors);
  }
}
