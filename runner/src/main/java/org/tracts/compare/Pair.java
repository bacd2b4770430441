package org.tracts.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Two graphs in which a colour or a label means the same. */
record Pair(ModelGraph left, ModelGraph right) {
  /** Tells apart the nodes of one colour whose neighbours differ. */
  Pair refinedOnce() {
    Palette<List<Long>> palette = new Palette<>();
    return new Pair(recolour(left, palette), recolour(right, palette));
  }

  /** Refined until that tells nothing more, or shows that the graphs differ. */
  Pair refined() {
    Pair pair = this;
    int before;
    do {
      before = pair.colours();
      pair = pair.refinedOnce();
    } while (pair.colours() > before && pair.isBalanced());
    return pair;
  }

  boolean isBalanced() {
    return Arrays.equals(
        IntStream.of(left.colours()).sorted().toArray(),
        IntStream.of(right.colours()).sorted().toArray());
  }

  private int colours() {
    BitSet used = new BitSet();
    IntStream.concat(IntStream.of(left.colours()), IntStream.of(right.colours()))
        .forEach(used::set);
    return used.cardinality();
  }

  private static ModelGraph recolour(ModelGraph graph, Palette<List<Long>> palette) {
    int[] colours = graph.colours();
    List<List<Long>> around = new ArrayList<>();
    IntStream.range(0, graph.size()).forEach(node -> around.add(new ArrayList<>()));
    for (ModelGraph.Edge edge : graph.edges()) {
      around.get(edge.from()).add(2L * edge.label() << Integer.SIZE | colours[edge.to()]);
      around.get(edge.to()).add(2L * edge.label() + 1 << Integer.SIZE | colours[edge.from()]);
    }
    int[] refined = new int[graph.size()];
    for (int node = 0; node < graph.size(); node++) {
      List<Long> signature = around.get(node);
      signature.sort(null);
      signature.add((long) colours[node]);
      refined[node] = palette.of(signature);
    }
    return graph.with(refined);
  }
}
