package org.tracts.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class IsomorphismTest {
  private record Edge(int from, int label, int to) {}

  private record Edges(int size, List<Edge> edges) {
    Graph graph() {
      Graph graph = new Graph();
      IntStream.range(0, size).forEach(vertex -> graph.vertex(0));
      edges.forEach(edge -> graph.edge(edge.from(), edge.label(), edge.to()));
      return graph;
    }
  }

  private final Random random = new Random(1);

  private static Edges graph(int size, BiPredicate<Integer, Integer> linked) {
    List<Edge> edges = new ArrayList<>();
    for (int i = 0; i < size * size; i++) {
      if (linked.test(i / size, i % size)) {
        edges.add(new Edge(i / size, 0, i % size));
      }
    }
    return new Edges(size, edges);
  }

  private List<Integer> permutation(int size) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, size).boxed().toList());
    Collections.shuffle(order, random);
    return order;
  }

  private static List<Edge> renumbered(Edges graph, List<Integer> order) {
    return graph.edges().stream()
        .map(e -> new Edge(order.get(e.from()), e.label(), order.get(e.to())))
        .toList();
  }

  private Edges shuffled(Edges graph) {
    return new Edges(graph.size(), renumbered(graph, permutation(graph.size())));
  }

  private void assertToldApart(Edges one, Edges other) {
    assertThat(one.graph().beside(other.graph()).refinements().skip(3).findFirst().orElseThrow())
        .as("colours alone are fooled")
        .containsOnly(0);
    assertThat(shuffled(one).graph().isIsomorphicTo(shuffled(other).graph())).isFalse();
    assertThat(shuffled(other).graph().isIsomorphicTo(shuffled(one).graph())).isFalse();
    assertThat(shuffled(one).graph().isIsomorphicTo(shuffled(one).graph())).isTrue();
    assertThat(shuffled(other).graph().isIsomorphicTo(shuffled(other).graph())).isTrue();
  }

  /** Rings of six, of which the last may be two rings of three. */
  private static int next(int node, int size, boolean split) {
    int ring = split && node >= size - 6 ? 3 : 6;
    return node / ring * ring + (node + 1) % ring;
  }

  @Test
  void manyEqualRingsAreNotTriedInEveryOrder() {
    assertToldApart(
        graph(1200, (a, b) -> b == next(a, 1200, false)),
        graph(1200, (a, b) -> b == next(a, 1200, true)));
  }

  @Test
  void norAreTheyWhereAllOtherPairsAreLinked() {
    assertToldApart(
        graph(120, (a, b) -> b != next(a, 120, false)),
        graph(120, (a, b) -> b != next(a, 120, true)));
  }

  /** A search without pruning would branch twice for each row of the table. */
  @Test
  void aTableBesideRingsIsSearchedOnceForEachRow() {
    int rows = 40;
    int cells = 12 + 2 * rows;
    BiPredicate<Integer, Integer> table =
        (a, b) ->
            a >= cells && (b == 12 + (a - cells) / rows || b == 12 + rows + (a - cells) % rows);
    Edges whole = graph(cells + rows * rows, table.or((a, b) -> a < 12 && b == next(a, 12, false)));
    Edges split = graph(cells + rows * rows, table.or((a, b) -> a < 12 && b == next(a, 12, true)));
    assertThat(shuffled(whole).graph().isIsomorphicTo(shuffled(split).graph())).isFalse();
    assertThat(shuffled(split).graph().isIsomorphicTo(shuffled(split).graph())).isTrue();
  }

  @Test
  void moreLabelsThanFitAreRefused() {
    Graph graph = new Graph();
    graph.vertex(0);
    IntStream.rangeClosed(0, PackedGraph.CAPACITY / 2).forEach(label -> graph.edge(0, label, 0));
    assertThatThrownBy(graph::canonicalForm).hasMessageContaining("too large to compare");
  }

  @Test
  void theRooksGraphIsNotShrikhandes() {
    Set<List<Integer>> steps =
        Set.of(
            List.of(0, 1),
            List.of(0, 3),
            List.of(1, 0),
            List.of(3, 0),
            List.of(1, 1),
            List.of(3, 3));
    assertToldApart(
        graph(16, (a, b) -> (a / 4 == b / 4) != (a % 4 == b % 4)),
        graph(
            16,
            (a, b) ->
                steps.contains(List.of(Math.floorMod(a / 4 - b / 4, 4), Math.floorMod(a - b, 4)))));
  }

  /** A union of permutations is regular, which is where colours tell least. */
  private Edges regular(int size, int degree, int labels) {
    Set<Edge> edges = new HashSet<>();
    for (int i = 0; i < degree; i++) {
      List<Integer> order = permutation(size);
      for (int node = 0; node < size; node++) {
        edges.add(new Edge(node, i % labels, order.get(node)));
      }
    }
    return new Edges(size, List.copyOf(edges));
  }

  private static boolean anyOrderFits(Edges left, Set<Edge> right, List<Integer> order, int fixed) {
    if (fixed == order.size()) {
      return right.equals(new HashSet<>(renumbered(left, order)));
    }
    for (int i = fixed; i < order.size(); i++) {
      Collections.swap(order, fixed, i);
      if (anyOrderFits(left, right, order, fixed + 1)) {
        return true;
      }
      Collections.swap(order, fixed, i);
    }
    return false;
  }

  @Test
  void agreesWithTryingEveryOrder() {
    int same = 0;
    for (int i = 0; i < 2_000; i++) {
      int size = 1 + random.nextInt(6);
      int degree = 1 + random.nextInt(4);
      int labels = 1 + random.nextInt(2);
      Edges left = regular(size, degree, labels);
      Edges right = i % 4 == 0 ? shuffled(left) : regular(size, degree, labels);
      boolean truth = anyOrderFits(left, Set.copyOf(right.edges()), permutation(size), 0);
      assertThat(left.graph().isIsomorphicTo(right.graph()))
          .as("%s, %s", left, right)
          .isEqualTo(truth);
      same += truth ? 1 : 0;
    }
    assertThat(same).isBetween(600, 1_400);
  }
}
