package org.tracts.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tracts.collect.Lists;

/** Holds the canonical form against trying every numbering. */
final class GraphTest {
  private static final int SIZE = 6;
  private static final List<int[]> NUMBERINGS =
      IntStream.range(0, (int) Math.pow(SIZE, SIZE))
          .mapToObj(
              code ->
                  IntStream.range(0, SIZE)
                      .map(digit -> code / (int) Math.pow(SIZE, digit) % SIZE)
                      .toArray())
          .filter(digits -> Arrays.stream(digits).distinct().count() == SIZE)
          .toList();

  /** A graph is a bit for each ordered pair of vertices. */
  private static long renumbered(long edges, int[] numbers) {
    long others = 0;
    for (int pair = 0; pair < SIZE * SIZE; pair++) {
      others |= (edges >> pair & 1) << numbers[pair / SIZE] * SIZE + numbers[pair % SIZE];
    }
    return others;
  }

  private static CanonicalForm form(long edges) {
    return graph(edges).canonicalForm();
  }

  private static Graph graph(long edges) {
    Graph graph = new Graph();
    IntStream.range(0, SIZE).forEach(vertex -> graph.vertex(0));
    IntStream.range(0, SIZE * SIZE)
        .filter(pair -> (edges >> pair & 1) == 1)
        .forEach(pair -> graph.edge(pair / SIZE, 0, pair % SIZE));
    return graph;
  }

  @Test
  void theQuickDigestDividesGraphsAsTheCanonicalFormDoes() {
    SplittableRandom random = new SplittableRandom(3);
    Map<UUID, UUID> quickByCanonical = new HashMap<>();
    for (int round = 0; round < 2_000; round++) {
      long edges = random.nextLong(1L << SIZE * SIZE) & random.nextLong() & random.nextLong();
      Graph graph = graph(renumbered(edges, Lists.any(NUMBERINGS, random)));
      UUID quick = graph.digest();
      assertThat(graph(edges).digest()).isEqualTo(quick);
      assertThat(quickByCanonical.computeIfAbsent(graph.canonicalForm().digest(), form -> quick))
          .isEqualTo(quick);
    }
    assertThat(quickByCanonical.values()).doesNotHaveDuplicates();
  }

  @Test
  void theQuickDigestTellsApartWhatRefinementCannot() {
    Graph ring = new Graph();
    Graph triangles = new Graph();
    for (int vertex = 0; vertex < 6; vertex++) {
      ring.edge(ring.vertex(0), 0, (vertex + 1) % 6);
      triangles.edge(triangles.vertex(0), 0, (vertex + 2) % 6);
    }
    assertThat(ring.invariant()).isEqualTo(triangles.invariant());
    assertThat(ring.digest()).isNotEqualTo(triangles.digest());
  }

  @Test
  void theInvariantIgnoresTheNumberingAndNoticesAReversedEdge() {
    SplittableRandom random = new SplittableRandom(2);
    for (int round = 0; round < 200; round++) {
      long edges = random.nextLong(1L << SIZE * SIZE);
      int[] numbers = NUMBERINGS.get(random.nextInt(NUMBERINGS.size()));
      assertThat(graph(renumbered(edges, numbers)).invariant()).isEqualTo(graph(edges).invariant());
    }
    long path = 1L << 1 | 1L << SIZE + 2;
    long meeting = 1L << 1 | 1L << 2 * SIZE + 1;
    assertThat(graph(path).invariant()).isNotEqualTo(graph(meeting).invariant());
  }

  @Test
  void formsAgreeJustWhereANumberingDoes() {
    SplittableRandom random = new SplittableRandom(1);
    Map<UUID, Long> least = new HashMap<>();
    for (int round = 0; round < 1_500; round++) {
      // Closing some edges under a permutation gives graphs with many symmetries.
      int[] symmetry = NUMBERINGS.get(random.nextInt(NUMBERINGS.size()));
      long edges =
          random
              .ints(1 + round % 7, 0, SIZE * SIZE)
              .mapToLong(pair -> 1L << pair)
              .reduce(0, (a, b) -> a | b);
      for (int i = 0; i < SIZE; i++) {
        edges |= renumbered(edges, symmetry);
      }
      long graph = edges;
      long[] all =
          NUMBERINGS.stream().mapToLong(numbers -> renumbered(graph, numbers)).sorted().toArray();
      CanonicalForm form = form(graph);
      assertThat(form).isEqualTo(form(all[random.nextInt(all.length)]));
      assertThat(form.automorphisms())
          .isEqualTo(Arrays.stream(all).filter(other -> other == graph).count());
      assertThat(least.computeIfAbsent(form.digest(), digest -> all[0])).isEqualTo(all[0]);
    }
  }
}
