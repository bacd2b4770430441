package org.tracts.population.uniform.components;

import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.tracts.circuit.AcyclicityConstraint;
import org.tracts.circuit.Netlist;
import org.tracts.circuit.SlotDomain;

/**
 * Looks for valid assignments by local search, from fresh draws. It proves nothing and is not fair:
 * it finds starting points, far more cheaply than the solver where there are many.
 */
final class Repair {
  private static final int NOISE = 60;

  private final BitParallelState lanes;
  private final Component component;
  private final Change change;
  private final SplittableRandom random;
  private int cursor;

  Repair(BitParallelState lanes, Change change) {
    this.lanes = lanes;
    this.component = lanes.component;
    this.change = change;
    this.random = lanes.random;
  }

  /** Works until so many lanes are valid or the budget is spent, and returns the valid ones. */
  long run(int enough, long budget) {
    long deadline = lanes.work + budget;
    lanes.drawAll();
    change.reset();
    long valid = lanes.valid();
    while (Long.bitCount(valid) < enough && lanes.work < deadline && !component.slots.isEmpty()) {
      int lane = Long.numberOfTrailingZeros(~valid);
      int literal = broken(lane);
      if (literal < 0) {
        valid = lanes.valid();
      } else if (literal > Netlist.FALSE) {
        step(literal, lane, ~valid);
      } else {
        break;
      }
    }
    return lanes.valid();
  }

  private void step(int literal, int lane, long open) {
    int slot = culprit(literal, lane);
    int other =
        random.nextBoolean() ? culprit(literal, lane) : random.nextInt(component.slots.size());
    SlotDomain options = component.slots.get(slot).options();
    int own = lanes.get(slot, lane);
    int theirs =
        options.indexOf(component.slots.get(other).options().value(lanes.get(other, lane)));
    change.open(slot);
    lanes.draw(slot, open);
    if (options.size() == 2) {
      lanes.set(slot, 1L << lane, 1 - own);
    } else if (theirs >= 0 && theirs != own && random.nextInt(3) > 0) {
      // Taking another slot's value meets an equality at once; swapping keeps the counts as they
      // are.
      lanes.set(slot, 1L << lane, theirs);
      int mine = component.slots.get(other).options().indexOf(options.value(own));
      if (mine >= 0 && random.nextInt(3) == 0) {
        change.open(other);
        lanes.set(other, 1L << lane, mine);
      }
    }
    change.keepIfNoWorse(open, random.nextInt(NOISE) == 0 ? 1L << lane : 0);
  }

  /** A literal that should hold in the lane and does not, or -1. */
  private int broken(int lane) {
    for (int i = 0; i < component.checks.length; i++) {
      cursor = cursor + 1 >= component.checks.length ? 0 : cursor + 1;
      lanes.work++;
      if (!holds(component.checks[cursor], lane)) {
        return component.checks[cursor];
      }
    }
    for (int graph = 0; graph < component.graphs.size(); graph++) {
      if ((lanes.acyclic(graph, 1L << lane) >>> lane & 1) == 0) {
        List<AcyclicityConstraint.Edge> onward =
            component.graphs.get(graph).edges().stream()
                .filter(
                    edge ->
                        holds(edge.literal(), lane)
                            && (lanes.leadsToCycle(edge.to()) >>> lane & 1) == 1)
                .sorted(Comparator.comparing(edge -> edge.literal() == Netlist.TRUE))
                .toList();
        long free = onward.stream().filter(edge -> edge.literal() != Netlist.TRUE).count();
        return onward.get(random.nextInt((int) Math.max(1, free))).literal() ^ 1;
      }
    }
    return -1;
  }

  /** Goes down from a false literal, by operands that keep it false, to a slot. */
  private int culprit(int start, int lane) {
    int node = start >> 1;
    while (component.kinds[node] != Component.INPUT) {
      int from = component.starts[node];
      int arity = component.starts[node + 1] - from;
      int pick = random.nextInt(arity);
      if (component.kinds[node] == Component.CHOICE) {
        pick = random.nextBoolean() ? 0 : holds(component.operands[from], lane) ? 1 : 2;
      }
      while (component.kinds[node] == Component.AND
          && !holds(2 * node, lane)
          && holds(component.operands[from + pick], lane)) {
        pick = (pick + 1) % arity;
      }
      node = component.operands[from + pick] >> 1;
    }
    return component.slotOf[node];
  }

  private boolean holds(int literal, int lane) {
    return (lanes.holds(literal) >>> lane & 1) == 1;
  }
}
