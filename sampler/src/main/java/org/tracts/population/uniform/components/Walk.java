package org.tracts.population.uniform.components;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.tracts.circuit.SatSolver;

/**
 * Sixty-four random walks over a component's valid assignments. They start from repaired draws, and
 * from solutions that the solver makes as unlike those as it can, so that a region which the walks
 * cannot reach has some of them in it and fails the test of convergence.
 */
final class Walk {
  private static final int CHALLENGES = 4;
  private static final int LANES_PER_CHALLENGE = 4;
  private static final int MAX_CHALLENGED_COST = 600_000;
  private static final int FIRST_SWEEPS = 16;
  private static final double PROMISING = 2.5;

  private final BitParallelState lanes;
  private final WorkBudget effort;
  private final Change change;
  private final Moves moves;
  private long window;
  private boolean converged;

  /** {@code known} is a valid assignment, for the lanes that repair does not reach. */
  Walk(BitParallelState lanes, int[] known, WorkBudget effort) {
    this.lanes = lanes;
    this.effort = effort;
    this.change = new Change(lanes);
    this.moves = new Moves(lanes, change);

    long valid =
        new Repair(lanes, change)
            .run(
                BitParallelState.COUNT,
                Math.min(effort.walk() / 16, 2_000L * lanes.component.cost()));
    // Where repair finds no start at all, the solver would spend its whole budget on a large
    // component.
    boolean testable =
        effort.conflicts() > 0
            && lanes.component.cost()
                <= (valid == 0 ? MAX_CHALLENGED_COST / 30 : MAX_CHALLENGED_COST);
    List<int[]> starts = new ArrayList<>(List.of(known));
    IntStream.range(0, BitParallelState.COUNT)
        .filter(lane -> (valid >>> lane & 1) == 1)
        .forEach(lane -> starts.add(lanes.state(lane)));
    for (int lane = 0; lane < BitParallelState.COUNT; lane++) {
      lanes.load(starts.get(starts.size() - 1 - lane % starts.size()), 1L << lane);
    }
    change.reset();
    long start = lanes.work;
    long deadline = start + (testable ? effort.walk() : effort.walk() / 4);
    window = (long) FIRST_SWEEPS * lanes.component.slots.size();
    boolean challenged = testable && challenge(effort.conflicts(), deadline);
    Watch watch = new Watch(lanes);
    while (!converged && lanes.work < deadline) {
      window *= 2;
      Convergence test = new Convergence(watch.size());
      for (int i = 0; i < Convergence.SNAPSHOTS; i++) {
        run(window / Convergence.SNAPSHOTS, deadline);
        test.observe(watch.snapshot());
      }
      double disagreement =
          lanes.work < deadline
              ? test.disagreement(BitParallelState.COUNT)
              : Double.POSITIVE_INFINITY;
      converged = disagreement <= 1;
      // Walks that are nearly there get the time to finish; those that are stuck do not.
      deadline = testable && disagreement < PROMISING ? start + effort.overtime() : deadline;
    }
    converged &= challenged;
  }

  boolean hasConverged() {
    return converged;
  }

  /** Walks on until the lanes have forgotten where they are now, and so hold fresh draws. */
  void advance() {
    run(window / 2, converged ? Long.MAX_VALUE : lanes.work + effort.walk() / 8);
  }

  private void run(long steps, long deadline) {
    for (long step = 0; step < steps && lanes.work < deadline; step++) {
      moves.step();
    }
  }

  /**
   * Restarts some lanes where gates that no lane has seen change do. False if the solver gave up.
   */
  private boolean challenge(long conflicts, long deadline) {
    BitSet seen = new BitSet();
    for (int i = 0; i < Convergence.SNAPSHOTS; i++) {
      note(seen);
      run(window / Convergence.SNAPSHOTS, deadline);
    }
    Arrays.stream(lanes.component.checks).forEach(check -> seen.set(check ^ 1));
    ComponentSolver solver = new ComponentSolver(lanes.component, conflicts);
    boolean found = false;
    for (int round = 0; round < CHALLENGES; round++) {
      int[] unseen =
          IntStream.range(2, 2 * lanes.nodes.length)
              .filter(literal -> !seen.get(literal))
              .toArray();
      SatSolver.Answer answer = solver.solveForAny(unseen, lanes.random);
      if (answer == SatSolver.Answer.OUT_OF_BUDGET && !found) {
        // From another random start it may have more luck.
        continue;
      }
      if (answer != SatSolver.Answer.SATISFIABLE) {
        return true;
      }
      found = true;
      lanes.load(
          solver.state(),
          (1L << LANES_PER_CHALLENGE) - 1
              << BitParallelState.COUNT - (round + 1) * LANES_PER_CHALLENGE);
      change.reset();
      note(seen);
    }
    return found;
  }

  private void note(BitSet seen) {
    for (int literal = 2; literal < 2 * lanes.nodes.length; literal++) {
      if (lanes.holds(literal) != 0) {
        seen.set(literal);
      }
    }
  }
}
