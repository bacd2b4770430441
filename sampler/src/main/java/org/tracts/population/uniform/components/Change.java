package org.tracts.population.uniform.components;

import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;

/** A proposed change to some slots, which is evaluated where it reaches and then kept or undone. */
final class Change {
  private final BitParallelState lanes;
  private final Component component;
  private final long[] nodes;
  private final int[] readerStarts;
  private final int[] readers;

  /** For each node: 1 if it must hold, 2 if it must not, 3 if both, else 0. */
  private final byte[] wanted;

  private final BitSet[] edgeNodes;
  private final long[] acyclic;
  private final long[] proposedAcyclic;
  private final long[] dirty;
  private final int[] touched;
  private final long[] before;
  private final long[] broken = new long[3];
  private final long[] mended = new long[3];
  private int count;

  Change(BitParallelState lanes) {
    this.lanes = lanes;
    this.component = lanes.component;
    this.nodes = lanes.nodes;
    readerStarts = new int[nodes.length + 1];
    readers = new int[component.operands.length];
    Arrays.stream(component.operands).forEach(operand -> readerStarts[operand >> 1]++);
    for (int node = 0; node < nodes.length; node++) {
      readerStarts[node + 1] += readerStarts[node];
    }
    for (int node = nodes.length - 1; node > 0; node--) {
      for (int i = component.starts[node]; i < component.starts[node + 1]; i++) {
        readers[--readerStarts[component.operands[i] >> 1]] = node;
      }
    }
    wanted = new byte[nodes.length];
    Arrays.stream(component.checks)
        .forEach(check -> wanted[check >> 1] |= (byte) (1 + (check & 1)));
    edgeNodes = new BitSet[component.graphs.size()];
    for (int graph = 0; graph < edgeNodes.length; graph++) {
      edgeNodes[graph] =
          component.graphs.get(graph).edges().stream()
              .mapToInt(e -> e.literal() >> 1)
              .collect(BitSet::new, BitSet::set, BitSet::or);
    }
    acyclic = new long[edgeNodes.length];
    proposedAcyclic = new long[edgeNodes.length];
    dirty = new long[nodes.length / Long.SIZE + 1];
    touched = new int[nodes.length];
    before = new long[nodes.length];
  }

  /** Evaluates everything, after slots were set behind this one's back. */
  void reset() {
    lanes.evaluate();
    Arrays.setAll(acyclic, graph -> lanes.acyclic(graph, BitParallelState.ALL));
  }

  /** Must be called on a slot before it is written. */
  void open(int slot) {
    int first = component.firstInput[slot];
    for (int node = first; node < first + component.width(slot); node++) {
      if ((dirty[node >> 6] >>> node & 1) == 0) {
        dirty[node >> 6] |= 1L << node;
        touched[count] = node;
        before[count++] = nodes[node];
      }
    }
  }

  /** Swaps the values of two slots that have the same options. */
  void swap(int one, int other) {
    open(one);
    open(other);
    for (int bit = 0; bit < component.width(one); bit++) {
      long word = nodes[component.firstInput[one] + bit];
      nodes[component.firstInput[one] + bit] = nodes[component.firstInput[other] + bit];
      nodes[component.firstInput[other] + bit] = word;
    }
  }

  /** Keeps the change in those of the given lanes where it breaks nothing. */
  void keepIfValid(long allowed) {
    evaluate(allowed);
    checkGraphs(allowed & ~broken[0]);
    keep(allowed & ~broken[0]);
  }

  /**
   * Keeps the change where it mends at least as much as it breaks, and in the {@code forced} lanes.
   */
  void keepIfNoWorse(long allowed, long forced) {
    evaluate(allowed);
    checkGraphs(allowed);
    keep(
        allowed
            & (forced
                | ~(broken[0] & ~mended[0] | broken[1] & ~mended[1] | broken[2] & ~mended[2])));
  }

  private void evaluate(long allowed) {
    Arrays.fill(broken, 0);
    Arrays.fill(mended, 0);
    int lowest = dirty.length;
    int inputs = count;
    for (int i = 0; i < inputs; i++) {
      dirty[touched[i] >> 6] = 0;
      nodes[touched[i]] = nodes[touched[i]] & allowed | before[i] & ~allowed;
      lowest = Math.min(lowest, touched[i] >> 6);
    }
    for (int i = 0; i < inputs; i++) {
      changed(touched[i], before[i]);
    }
    long steps = dirty.length / 4 + 20;
    for (int word = lowest; word < dirty.length; word++) {
      while (dirty[word] != 0) {
        int node = word << 6 | Long.numberOfTrailingZeros(dirty[word]);
        dirty[word] &= dirty[word] - 1;
        long old = nodes[node];
        nodes[node] = lanes.gate(node);
        steps += 4 + component.starts[node + 1] - component.starts[node];
        if (nodes[node] != old) {
          touched[count] = node;
          before[count++] = old;
          changed(node, old);
        }
      }
    }
    lanes.work += steps;
  }

  /** Looks for cycles in the lanes that may still keep the change. */
  private void checkGraphs(long hopeful) {
    for (int graph = 0; graph < acyclic.length; graph++) {
      proposedAcyclic[graph] =
          hopeful != 0 && reaches(graph) ? lanes.acyclic(graph, hopeful) : acyclic[graph];
      tally(acyclic[graph], proposedAcyclic[graph]);
    }
  }

  private boolean reaches(int graph) {
    for (int i = 0; i < count; i++) {
      if (edgeNodes[graph].get(touched[i])) {
        return true;
      }
    }
    return false;
  }

  private void changed(int node, long old) {
    if (nodes[node] == old) {
      return;
    }
    for (int i = readerStarts[node]; i < readerStarts[node + 1]; i++) {
      dirty[readers[i] >> 6] |= 1L << readers[i];
    }
    if ((wanted[node] & 1) != 0) {
      tally(old, nodes[node]);
    }
    if ((wanted[node] & 2) != 0) {
      tally(~old, ~nodes[node]);
    }
  }

  /** Counts, up to three and lane by lane, the constraints that broke and that were mended. */
  private void tally(long held, long holds) {
    add(broken, held & ~holds);
    add(mended, ~held & holds);
  }

  private static void add(long[] atLeast, long lanes) {
    atLeast[2] |= atLeast[1] & lanes;
    atLeast[1] |= atLeast[0] & lanes;
    atLeast[0] |= lanes;
  }

  private void keep(long kept) {
    for (int i = 0; i < count; i++) {
      nodes[touched[i]] = nodes[touched[i]] & kept | before[i] & ~kept;
    }
    for (int graph = 0; graph < acyclic.length; graph++) {
      acyclic[graph] = proposedAcyclic[graph] & kept | acyclic[graph] & ~kept;
    }
    count = 0;
  }

  /** A slot that some gate reads together with this one. The choice does not look at any lane. */
  int neighbour(int slot) {
    SplittableRandom random = lanes.random;
    int node = component.firstInput[slot] + random.nextInt(component.width(slot));
    while (readerStarts[node + 1] > readerStarts[node]
        && (wanted[node] == 0 || random.nextBoolean())) {
      node = readers[random.nextInt(readerStarts[node], readerStarts[node + 1])];
    }
    while (component.kinds[node] != Component.INPUT) {
      node =
          component.operands[random.nextInt(component.starts[node], component.starts[node + 1])]
              >> 1;
    }
    return component.slotOf[node];
  }
}
