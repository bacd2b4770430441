package org.tracts.population.uniform.components;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tracts.circuit.LinkRow;
import org.tracts.circuit.SlotDomain;

/**
 * Sixty-four assignments of a component's slots, one in each bit of a {@code long}, so that one
 * machine instruction evaluates a gate on all of them.
 */
final class BitParallelState {
  static final int COUNT = Long.SIZE;
  static final long ALL = -1L;
  private static final int STEPS_PER_LANE = 6;

  final Component component;
  final long[] nodes;
  final SplittableRandom random;

  /** The steps spent so far. Budgets are in these, not in seconds, so that runs repeat. */
  long work;

  private final int[][] edges;
  private final long[] cyclic;
  private final int[] present;
  private final long[] presence;

  BitParallelState(Component component, SplittableRandom random) {
    this.component = component;
    this.random = random;
    this.nodes = new long[component.kinds.length];
    this.edges =
        component.graphs.stream()
            .map(
                graph ->
                    graph.edges().stream()
                        .flatMapToInt(e -> IntStream.of(e.from(), e.to(), e.literal()))
                        .toArray())
            .toArray(int[][]::new);
    this.cyclic = new long[edges.length == 0 ? 0 : component.problem.layout().atoms().size()];
    this.present = new int[Stream.of(edges).mapToInt(list -> list.length / 3).max().orElse(0)];
    this.presence = new long[present.length];
    nodes[0] = ALL;
  }

  /** The lanes in which a literal holds. */
  long holds(int literal) {
    return nodes[literal >> 1] ^ -(literal & 1);
  }

  long gate(int node) {
    int[] operands = component.operands;
    int at = component.starts[node];
    if (component.kinds[node] == Component.CHOICE) {
      long condition = holds(operands[at]);
      return condition & holds(operands[at + 1]) | ~condition & holds(operands[at + 2]);
    }
    long all = ALL;
    for (int end = component.starts[node + 1]; at < end; at++) {
      all &= holds(operands[at]);
    }
    return all;
  }

  void evaluate() {
    for (int node = 1; node < nodes.length; node++) {
      if (component.kinds[node] != Component.INPUT) {
        nodes[node] = gate(node);
      }
    }
    work += component.cost();
  }

  /** Draws every slot afresh, and returns the lanes that meet every constraint. */
  long attempt() {
    long alive = ALL;
    int node = 1;
    for (int check = 0; check <= component.unguaranteed && alive != 0; check++) {
      int end = check < component.unguaranteed ? component.needed[check] : component.drawnNodes;
      while (node < end) {
        if (component.kinds[node] == Component.INPUT) {
          node = drawWithRow(component.slotOf[node], alive);
        } else {
          nodes[node] = gate(node);
          node++;
        }
      }
      alive &= check < component.unguaranteed ? holds(component.checks[check]) : ALL;
    }
    work += node + component.starts[node] + 1;
    for (int graph = 0; graph < edges.length && alive != 0; graph++) {
      alive &= acyclic(graph, alive);
    }
    return alive;
  }

  /** Draws every slot afresh, valid or not. */
  void drawAll() {
    for (int node = 1; node < nodes.length; ) {
      node =
          component.kinds[node] == Component.INPUT
              ? drawWithRow(component.slotOf[node], ALL)
              : node + 1;
    }
    evaluate();
  }

  /** Draws a slot, with the rest of its row if it has one, and returns the node after them. */
  private int drawWithRow(int slot, long lanes) {
    int first = component.firstInput[slot];
    LinkRow row = component.rows[slot];
    if (row == null) {
      draw(slot, lanes);
      return first + component.width(slot);
    }
    int end = first + row.links().size();
    if (row.range().min() == 1 && row.range().max() == row.links().size()) {
      for (long empty = lanes; empty != 0; work += end - first) {
        long some = 0;
        for (int node = first; node < end; node++) {
          nodes[node] = nodes[node] & ~empty | random.nextLong() & empty;
          some |= nodes[node];
        }
        empty &= ~some;
      }
      return end;
    }
    Arrays.fill(nodes, first, end, 0);
    for (long left = lanes; left != 0; left &= left - 1) {
      long lane = Long.lowestOneBit(left);
      row.draw(random, link -> nodes[first + link] |= lane);
      work += 2L * (end - first);
    }
    return end;
  }

  /** Draws one slot by its own chances, in the given lanes. */
  void draw(int slot, long lanes) {
    SlotDomain options = component.slots.get(slot).options();
    int first = component.firstInput[slot];
    int width = component.width(slot);
    if (!options.isUniform()) {
      for (long left = lanes; left != 0; left &= left - 1) {
        set(slot, Long.lowestOneBit(left), options.draw(random));
        work += STEPS_PER_LANE + 2 * width;
      }
      return;
    }
    int last = options.size() - 1;
    for (long pending = lanes; pending != 0; work += 2 * width + 1) {
      long above = 0;
      for (int bit = 0; bit < width; bit++) {
        long word = random.nextLong();
        nodes[first + bit] = nodes[first + bit] & ~pending | word & pending;
        above = (last >> bit & 1) == 1 ? above & word : above | word;
      }
      pending &= above;
    }
  }

  int get(int slot, int lane) {
    int first = component.firstInput[slot];
    int value = 0;
    for (int bit = component.width(slot) - 1; bit >= 0; bit--) {
      value = value << 1 | (int) (nodes[first + bit] >>> lane & 1);
    }
    return value;
  }

  void set(int slot, long lanes, int value) {
    int first = component.firstInput[slot];
    for (int bit = component.width(slot) - 1; bit >= 0; bit--) {
      nodes[first + bit] = nodes[first + bit] & ~lanes | -(long) (value >> bit & 1) & lanes;
    }
  }

  /** The slot's value in each lane. */
  int[] values(int slot) {
    int[] values = new int[COUNT];
    for (int bit = component.width(slot) - 1; bit >= 0; bit--) {
      long word = nodes[component.firstInput[slot] + bit];
      for (int lane = 0; lane < COUNT; lane++) {
        values[lane] = values[lane] << 1 | (int) (word >>> lane & 1);
      }
    }
    return values;
  }

  void setValues(int slot, int[] values) {
    for (int bit = 0; bit < component.width(slot); bit++) {
      long word = 0;
      for (int lane = 0; lane < COUNT; lane++) {
        word |= (long) (values[lane] >> bit & 1) << lane;
      }
      nodes[component.firstInput[slot] + bit] = word;
    }
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** The value of each slot in one lane. */
  int[] state(int lane) {
    int[] state = new int[component.slots.size()];
    Arrays.setAll(state, slot -> get(slot, lane));
    return state;
  }

  void load(int[] state, long lanes) {
    for (int slot = 0; slot < state.length; slot++) {
      set(slot, lanes, state[slot]);
    }
  }

  /** The lanes that meet every constraint. */
  long valid() {
    long valid = ALL;
    for (int check : component.checks) {
      valid &= holds(check);
    }
    for (int graph = 0; graph < edges.length; graph++) {
      valid &= acyclic(graph, valid);
    }
    work += component.checks.length;
    return valid;
  }

  /** The lanes with no cycle in a graph, and those not asked about. Dead ends are peeled off. */
  long acyclic(int graph, long asked) {
    int[] list = edges[graph];
    int count = 0;
    Arrays.fill(cyclic, 0);
    for (int i = 0; i < list.length; i += 3) {
      long there = holds(list[i + 2]) & asked;
      cyclic[list[i]] |= there;
      present[count] = i;
      presence[count] = there;
      count += there == 0 ? 0 : 1;
    }
    work += list.length / 3;
    while (true) {
      long changed = 0;
      long left = 0;
      // An object's edges stand together.
      for (int i = 0; i < count; ) {
        int from = list[present[i]];
        long onward = 0;
        for (; i < count && list[present[i]] == from; i++) {
          onward |= presence[i] & cyclic[list[present[i] + 1]];
        }
        changed |= cyclic[from] ^ onward;
        cyclic[from] = onward;
        left |= onward;
      }
      work += count / 2 + 1;
      if ((changed & left) == 0) {
        return ~left;
      }
    }
  }

  /** After {@link #acyclic}, the lanes in which the object leads to a cycle. */
  long leadsToCycle(int object) {
    return cyclic[object];
  }
}
