package org.tracts.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A graph in arrays, which nothing changes. Nothing that is computed from it depends on the
 * numbering of its vertices, other than by being numbered in the same way.
 *
 * @param edges each is a source, a target and a label; the label is odd just for a loop
 */
record PackedGraph(int[] colours, long[] edges) {
  private static final int BITS = 21;
  private static final int MASK = (1 << BITS) - 1;

  /** How many vertices, and how many labels, fit. */
  static final int CAPACITY = 1 << BITS;

  static long edge(int from, int to, int label) {
    return (long) from << 2 * BITS | (long) to << BITS | label;
  }

  static int from(long edge) {
    return (int) (edge >> 2 * BITS);
  }

  static int to(long edge) {
    return (int) (edge >> BITS) & MASK;
  }

  /** The edge with other numbers for its ends. */
  static long mapped(long edge, int[] numbers) {
    return edge(numbers[from(edge)], numbers[to(edge)], (int) edge & MASK);
  }

  /** For each key, how many are smaller. */
  static int[] ranks(long[] keys) {
    long[] sorted = keys.clone();
    Arrays.sort(sorted);
    int[] firsts = firsts(sorted);
    int[] ranks = new int[keys.length];
    Arrays.setAll(ranks, i -> firsts[Arrays.binarySearch(sorted, keys[i])]);
    return ranks;
  }

  private static int[] firsts(long[] sorted) {
    int[] firsts = new int[sorted.length];
    Arrays.setAll(firsts, i -> i > 0 && sorted[i] == sorted[i - 1] ? firsts[i - 1] : i);
    return firsts;
  }

  int size() {
    return colours.length;
  }

  /** Colour refinement: repeats {@link #refinedOnce} until no colour splits. */
  PackedGraph refined() {
    PackedGraph now = this;
    PackedGraph next = refinedOnce();
    while (!Arrays.equals(next.colours, now.colours)) {
      now = next;
      next = now.refinedOnce();
    }
    return next;
  }

  /**
   * Splits colours by the colours of the neighbours. A colour is then the number of vertices with a
   * smaller one. A hash collision would only leave more to the search.
   */
  PackedGraph refinedOnce() {
    long[] keys = new long[size()];
    for (long edge : edges) {
      long kind = mapped(edge, colours);
      keys[from(edge)] += mix(2 * kind);
      keys[to(edge)] += mix(2 * kind + 1);
    }
    Arrays.setAll(keys, v -> (long) colours[v] << 2 * BITS | keys[v] >>> Long.SIZE - 2 * BITS);
    return new PackedGraph(ranks(keys), edges);
  }

  /** SplitMix64, without the two objects that the JDK's would make. */
  static long mix(long value) {
    long bits = value + 0x9e3779b97f4a7c15L;
    bits = (bits ^ bits >>> 30) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ bits >>> 27) * 0x94d049bb133111ebL;
    return bits ^ bits >>> 31;
  }

  /** How many vertices have each colour, once refined. */
  int[] cellSizes() {
    int[] sizes = new int[size()];
    for (int colour : colours) {
      sizes[colour]++;
    }
    return sizes;
  }

  /** Gives one vertex of a refined graph a colour of its own. */
  PackedGraph individualized(int vertex) {
    int[] others = new int[size()];
    Arrays.setAll(others, v -> colours[v] + (colours[v] == colours[vertex] && v != vertex ? 1 : 0));
    return new PackedGraph(others, edges);
  }

  /**
   * Where a refined graph has most of the possible edges of one label between two colours, takes
   * those that it lacks instead. That keeps the automorphisms, and isolates each vertex that is
   * alone in its colour.
   */
  PackedGraph sparsified() {
    int[] sizes = new int[size()];
    int[] byColour = new int[size()];
    for (int v = 0; v < size(); v++) {
      byColour[colours[v] + sizes[colours[v]]++] = v;
    }
    long[] blocks = new long[edges.length];
    Arrays.setAll(blocks, i -> mapped(edges[i], colours));
    int[] block = ranks(blocks);
    int[] present = new int[edges.length];
    for (int first : block) {
      present[first]++;
    }
    long[] kept = new long[edges.length];
    long[] sorted = null;
    int count = 0;
    boolean[] complemented = new boolean[edges.length];
    for (int i = 0; i < edges.length; i++) {
      long froms = sizes[from(blocks[i])];
      long tos = sizes[to(blocks[i])] - (from(blocks[i]) == to(blocks[i]) ? 1 : 0);
      long possible = (edges[i] & 1) == 1 ? froms : froms * tos;
      if (2L * present[block[i]] <= possible) {
        kept[count++] = edges[i];
      } else if (present[block[i]] < possible && !complemented[block[i]]) {
        complemented[block[i]] = true;
        sorted = sorted == null ? Arrays.stream(edges).sorted().toArray() : sorted;
        for (int from = from(blocks[i]); from < from(blocks[i]) + froms; from++) {
          for (int to = to(blocks[i]); to < to(blocks[i]) + sizes[to(blocks[i])]; to++) {
            long edge = edge(byColour[from], byColour[to], (int) edges[i] & MASK);
            if (from == to == ((edge & 1) == 1) && Arrays.binarySearch(sorted, edge) < 0) {
              kept[count++] = edge;
            }
          }
        }
      }
    }
    return new PackedGraph(colours, Arrays.copyOf(kept, count));
  }

  /** A connected component, with the numbers that its vertices have in the whole. */
  record Component(PackedGraph graph, int[] vertices) {}

  List<Component> components() {
    UnionFind joined = new UnionFind(size());
    for (long edge : edges) {
      joined.union(from(edge), to(edge));
    }
    int[] numbers = new int[size()];
    int[] sizes = new int[size()];
    int[] edgeCounts = new int[size()];
    Arrays.setAll(numbers, v -> sizes[joined.find(v)]++);
    for (long edge : edges) {
      edgeCounts[joined.find(from(edge))]++;
    }
    Component[] byLeader = new Component[size()];
    List<Component> parts = new ArrayList<>();
    for (int v = 0; v < size(); v++) {
      int leader = joined.find(v);
      if (byLeader[leader] == null) {
        byLeader[leader] =
            new Component(
                new PackedGraph(new int[sizes[leader]], new long[edgeCounts[leader]]),
                new int[sizes[leader]]);
        parts.add(byLeader[leader]);
      }
      byLeader[leader].vertices()[numbers[v]] = v;
      byLeader[leader].graph().colours()[numbers[v]] = colours[v];
    }
    for (long edge : edges) {
      int leader = joined.find(from(edge));
      byLeader[leader].graph().edges()[--edgeCounts[leader]] = mapped(edge, numbers);
    }
    return parts;
  }
}
