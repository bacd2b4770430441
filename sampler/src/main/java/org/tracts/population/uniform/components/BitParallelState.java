package org.tracts.population.uniform.components;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tracts.circuit.LinkRow;
import org.tracts.circuit.SlotDomain;
import org.tracts.concurrent.TimeLimit;

/**
 * Sixty-four assignments of a component's slots, one in each bit of a {@code long}, so that one
 * machine instruction evaluates a gate on all of them.
 */
final class BitParallelState {
  private static final long ALL = -1L;
  private static final int STEPS_PER_LANE = 6;

  final Component component;
  private final long[] nodes;
  private final SplittableRandom random;

  /** The steps spent so far. Budgets are in these, not in seconds, so that runs repeat. */
  private long work;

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
  private long holds(int literal) {
    return nodes[literal >> 1] ^ -(literal & 1);
  }

  /** Draws and evaluates the nodes in a range. Slots are drawn only in the given lanes. */
  private int evaluate(int from, int end, long lanes) {
    // Without the optimising compiler, each read of a field and each call would be made.
    long[] values = nodes;
    byte[] kinds = component.kinds;
    int[] starts = component.starts;
    int[] operands = component.operands;
    int node = from;
    for (int at = starts[node]; node < end; ) {
      byte kind = kinds[node];
      if (kind == Component.INPUT) {
        node = draw(component.slotOf[node], node, lanes);
        continue;
      }
      int literal = operands[at++];
      long value = values[literal >> 1] ^ -(literal & 1);
      if (kind == Component.CHOICE) {
        int yes = operands[at++];
        int no = operands[at++];
        value = value & (values[yes >> 1] ^ -(yes & 1)) | ~value & (values[no >> 1] ^ -(no & 1));
      } else {
        for (int last = starts[node + 1]; at < last; at++) {
          literal = operands[at];
          value &= values[literal >> 1] ^ -(literal & 1);
        }
      }
      values[node++] = value;
    }
    return node;
  }

  /**
   * Draws until some lanes are valid, and returns them; none once the steps spent reach a limit.
   */
  long attemptUntil(long limit) {
    long valid = 0;
    while (valid == 0 && work < limit) {
      TimeLimit.checkInterrupt();
      valid = attempt();
    }
    return valid;
  }

  /** Draws every slot afresh, and returns the lanes that meet every constraint. */
  private long attempt() {
    long alive = ALL;
    int node = 1;
    int checks = component.checks.length;
    for (int check = 0; check <= checks && alive != 0; check++) {
      int end = check < checks ? component.needed[check] : nodes.length;
      node = evaluate(node, end, alive);
      alive &= check < checks ? holds(component.checks[check]) : ALL;
    }
    work += node + component.starts[node] + 1;
    for (int graph = 0; graph < edges.length && alive != 0; graph++) {
      alive &= acyclic(graph, alive);
    }
    return alive;
  }

  /** For each check, in how many lanes of so many rounds it fails. */
  int[] failures(int rounds) {
    int[] failures = new int[component.checks.length];
    for (int round = 0; round < rounds; round++) {
      evaluate(1, nodes.length, ALL);
      for (int check = 0; check < failures.length; check++) {
        failures[check] += Long.bitCount(~holds(component.checks[check]));
      }
    }
    return failures;
  }

  /** Draws a slot, with the rest of its row if it has one, and returns the node after them. */
  private int draw(int slot, int first, long lanes) {
    if (component.rows[slot] != null) {
      return drawRow(component.rows[slot], first, lanes);
    }
    int width = component.widths[slot];
    if (component.tossed[slot]) {
      for (int node = first; node < first + width; node++) {
        nodes[node] =
            component.copies[node] == 0 ? random.nextLong() : holds(component.copies[node]);
      }
      work += 2 * width + 1;
    } else {
      drawByChances(slot, lanes);
    }
    return first + width;
  }

  private int drawRow(LinkRow row, int first, long lanes) {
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

  private void drawByChances(int slot, long lanes) {

    int first = component.firstInput[slot];
    int width = component.widths[slot];
    int last = component.lastOptions[slot];
    if (last < 0) {
      SlotDomain options = component.slots.get(slot).options();
      for (long left = lanes; left != 0; left &= left - 1) {
        set(slot, Long.lowestOneBit(left), options.draw(random));
        work += STEPS_PER_LANE + 2 * width;
      }
      return;
    }

    long[] values = nodes;
    for (long pending = lanes; pending != 0; work += 2 * width + 1) {
      long above = 0;
      for (int bit = 0; bit < width; bit++) {
        long word = random.nextLong();
        values[first + bit] = values[first + bit] & ~pending | word & pending;
        above = (last >> bit & 1) == 1 ? above & word : above | word;
      }
      pending &= above;
    }
  }

  private int get(int slot, int lane) {
    int first = component.firstInput[slot];
    int value = 0;
    for (int bit = component.widths[slot] - 1; bit >= 0; bit--) {
      value = value << 1 | (int) (nodes[first + bit] >>> lane & 1);
    }
    return value;
  }

  private void set(int slot, long lanes, int value) {
    int first = component.firstInput[slot];
    for (int bit = component.widths[slot] - 1; bit >= 0; bit--) {
      nodes[first + bit] = nodes[first + bit] & ~lanes | -(long) (value >> bit & 1) & lanes;
    }
  }

  /** The value of each slot in one lane. */
  int[] state(int lane) {
    int[] state = new int[component.slots.size()];
    Arrays.setAll(state, slot -> get(slot, lane));
    return state;
  }

  /** The lanes with no cycle in a graph, and those not asked about. Dead ends are peeled off. */
  private long acyclic(int graph, long asked) {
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
}
