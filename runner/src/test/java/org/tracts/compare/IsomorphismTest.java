package org.tracts.compare;

import static org.assertj.core.api.Assertions.assertThat;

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
  private final Random random = new Random(1);

  private static ModelGraph graph(int size, BiPredicate<Integer, Integer> linked) {
    List<ModelGraph.Edge> edges = new ArrayList<>();
    for (int i = 0; i < size * size; i++) {
      if (linked.test(i / size, i % size)) {
        edges.add(new ModelGraph.Edge(i / size, 0, i % size));
      }
    }
    return new ModelGraph(new int[size], edges);
  }

  private List<Integer> permutation(int size) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, size).boxed().toList());
    Collections.shuffle(order, random);
    return order;
  }

  private static List<ModelGraph.Edge> renumbered(ModelGraph graph, List<Integer> order) {
    return graph.edges().stream()
        .map(e -> new ModelGraph.Edge(order.get(e.from()), e.label(), order.get(e.to())))
        .toList();
  }

  private ModelGraph shuffled(ModelGraph graph) {
    return new ModelGraph(graph.colours(), renumbered(graph, permutation(graph.size())));
  }

  private void assertToldApart(ModelGraph one, ModelGraph other) {
    assertThat(new Pair(one, other).refined().isBalanced()).as("colours alone are fooled").isTrue();
    assertThat(Isomorphism.holds(new Pair(shuffled(one), shuffled(other)))).isFalse();
    assertThat(Isomorphism.holds(new Pair(shuffled(other), shuffled(one)))).isFalse();
    assertThat(Isomorphism.holds(new Pair(shuffled(one), shuffled(one)))).isTrue();
    assertThat(Isomorphism.holds(new Pair(shuffled(other), shuffled(other)))).isTrue();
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
  private ModelGraph regular(int size, int degree, int labels) {
    Set<ModelGraph.Edge> edges = new HashSet<>();
    for (int i = 0; i < degree; i++) {
      List<Integer> order = permutation(size);
      for (int node = 0; node < size; node++) {
        edges.add(new ModelGraph.Edge(node, i % labels, order.get(node)));
      }
    }
    return new ModelGraph(new int[size], List.copyOf(edges));
  }

  private static boolean anyOrderFits(
      ModelGraph left, Set<ModelGraph.Edge> right, List<Integer> order, int fixed) {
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
      ModelGraph left = regular(size, degree, labels);
      ModelGraph right = i % 4 == 0 ? shuffled(left) : regular(size, degree, labels);
      boolean truth = anyOrderFits(left, Set.copyOf(right.edges()), permutation(size), 0);
      assertThat(Isomorphism.holds(new Pair(left, right)))
          .as("%s, %s", left, right)
          .isEqualTo(truth);
      same += truth ? 1 : 0;
    }
    assertThat(same).isBetween(600, 1_400);
  }
}
