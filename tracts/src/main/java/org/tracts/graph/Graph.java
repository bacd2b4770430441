package org.tracts.graph;

import static org.tracts.graph.PackedGraph.mix;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.tracts.input.BadInputException;

/**
 * A directed graph with coloured vertices and labelled edges. It grows and shrinks as a stack, so a
 * search can take back what it tried. No edge may be added twice.
 */
public final class Graph {
  private static final int INVARIANT_ROUNDS = 6;

  private record Edge(int from, long label, int to) {}

  private final List<Long> colours = new ArrayList<>();
  private final List<Edge> edges = new ArrayList<>();

  /** Adds a vertex, and returns its number. */
  public int vertex(long colour) {
    colours.add(colour);
    return colours.size() - 1;
  }

  public void edge(int from, long label, int to) {
    edges.add(new Edge(from, label, to));
  }

  public int vertices() {
    return colours.size();
  }

  public int edges() {
    return edges.size();
  }

  /** Keeps only the first so many vertices and edges. */
  public void truncate(int vertexCount, int edgeCount) {
    colours.subList(vertexCount, colours.size()).clear();
    edges.subList(edgeCount, edges.size()).clear();
  }

  public CanonicalForm canonicalForm() {
    long[] labels = labels();
    Labelling labelling = Labelling.canonical(packed(labels, true));
    long[] palette = colours();
    Arrays.sort(palette);
    BigInteger automorphisms =
        labelling.factors().stream()
            .map(BigInteger::valueOf)
            .reduce(BigInteger.ONE, BigInteger::multiply);
    return CanonicalForm.of(automorphisms, palette, labels, labelling.code());
  }

  /**
   * The same for isomorphic graphs, and seldom for others. It takes linear time, whatever
   * symmetries the graph has.
   */
  public UUID invariant() {
    long[] now = colours();
    for (int round = 0; round < INVARIANT_ROUNDS; round++) {
      now = mixedWithNeighbours(now);
    }
    return digest(now);
  }

  /**
   * The same just for isomorphic graphs. Where its neighbours tell each vertex from all others, as
   * they mostly do, that takes no search for a canonical form.
   */
  public UUID digest() {
    long[] now = colours();
    for (int round = 0; round < INVARIANT_ROUNDS; round++) {
      now = mixedWithNeighbours(now);
      if (distinct(now.clone()).length == now.length) {
        return digest(mixedWithNeighbours(now));
      }
    }
    return canonicalForm().digest();
  }

  private static UUID digest(long[] keys) {
    long high = 0;
    long low = 0;
    for (long key : keys) {
      high += mix(key);
      low += mix(~key);
    }
    return new UUID(high, low);
  }

  private long[] colours() {
    long[] all = new long[colours.size()];
    Arrays.setAll(all, colours::get);
    return all;
  }

  private long[] mixedWithNeighbours(long[] keys) {
    long[] own = new long[keys.length];
    Arrays.setAll(own, vertex -> mix(keys[vertex]));
    long[] next = own.clone();
    for (int i = 0; i < edges.size(); i++) {
      Edge edge = edges.get(i);
      next[edge.from()] += mix(own[edge.to()] + edge.label());
      next[edge.to()] += mix(own[edge.from()] + ~edge.label());
    }
    return next;
  }

  /** Exact, and much quicker than comparing canonical forms. */
  public boolean isIsomorphicTo(Graph other) {
    if (colours.equals(other.colours) && edges.equals(other.edges)) {
      return true;
    }
    Graph both = beside(other);
    long[] labels = both.labels();
    // Most graphs that differ show it after a few rounds of refinement, of which there can be many.
    int[] before = null;
    for (PackedGraph now = both.packed(labels, true);
        !Arrays.equals(now.colours(), before);
        now = now.refinedOnce()) {
      before = now.colours();
      int[] surplus = new int[before.length];
      for (int v = 0; v < before.length; v++) {
        surplus[before[v]] += v < vertices() ? 1 : -1;
      }
      if (Arrays.stream(surplus).anyMatch(count -> count != 0)) {
        return false;
      }
    }
    return Labelling.areIsomorphic(packed(labels, true), other.packed(labels, true));
  }

  /** The disjoint union, in which the other's vertices come last. */
  public Graph beside(Graph other) {
    Graph both = new Graph();
    for (Graph part : List.of(this, other)) {
      int first = both.vertices();
      both.colours.addAll(part.colours);
      part.edges.forEach(edge -> both.edge(first + edge.from(), edge.label(), first + edge.to()));
    }
    return both;
  }

  /** The vertices' colours, as numbers from 0, after 0, 1, 2... rounds of colour refinement. */
  public Stream<int[]> refinements() {
    return Stream.iterate(packed(labels(), false), PackedGraph::refinedOnce)
        .map(PackedGraph::colours);
  }

  private long[] labels() {
    long[] labels = new long[edges.size()];
    Arrays.setAll(labels, i -> edges.get(i).label());
    return distinct(labels);
  }

  /** In ascending order. The given array is spoilt. */
  private static long[] distinct(long[] sorted) {
    Arrays.sort(sorted);
    int distinct = 0;
    for (long label : sorted) {
      if (distinct == 0 || sorted[distinct - 1] != label) {
        sorted[distinct++] = label;
      }
    }
    return Arrays.copyOf(sorted, distinct);
  }

  private PackedGraph packed(long[] labels, boolean markLoops) {
    if (Math.max(vertices(), 2 * labels.length) > PackedGraph.CAPACITY) {
      throw new BadInputException(
          "models with more than %s objects, or entries in a list, are too large to compare"
              .formatted(PackedGraph.CAPACITY / 2));
    }
    long[] packed = new long[edges.size()];
    for (int i = 0; i < packed.length; i++) {
      Edge edge = edges.get(i);
      int loop = markLoops && edge.from() == edge.to() ? 1 : 0;
      packed[i] =
          PackedGraph.edge(
              edge.from(), edge.to(), 2 * Arrays.binarySearch(labels, edge.label()) + loop);
    }
    return new PackedGraph(PackedGraph.ranks(colours()), packed);
  }
}
