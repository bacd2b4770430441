package org.tracts.population.uniform.components;

import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import org.tracts.circuit.SatSolver;

/**
 * Finds out whether components have a valid assignment. Many object counts lead to the same
 * component, so the answer is kept by the component's form, and depends on nothing else. Threads
 * share it.
 */
public final class Witnesses {
  private static final long GLANCE = 40_000;
  private static final int REPAIR_SWEEPS = 400;
  private static final long MAX_SOLVED_COST = 4_000_000;

  /** The solver's answer, and if it is yes a value for each of the component's slots. */
  public record Witness(SatSolver.Answer answer, int[] state) {}

  private final long budget;
  private final Map<String, Witness> known = new ConcurrentHashMap<>();

  /** {@code budget} is in conflicts, for each component. */
  public Witnesses(long budget) {
    this.budget = budget;
  }

  /** Tries fresh draws, then repairs, and then the solver, first on a guessed tree. */
  public Witness of(Component component) {
    BitParallelState lanes = new BitParallelState(component, new SplittableRandom(0));
    while (lanes.work < GLANCE) {
      long valid = lanes.attempt();
      if (valid != 0) {
        return found(lanes, valid);
      }
    }
    String form = component.digest();
    if (!known.containsKey(form)) {
      known.put(form, search(component));
    }
    return known.get(form);
  }

  private Witness search(Component component) {
    BitParallelState lanes = new BitParallelState(component, new SplittableRandom(0));
    long valid =
        new Repair(lanes, new Change(lanes)).run(1, (long) REPAIR_SWEEPS * component.cost());
    if (valid != 0) {
      return found(lanes, valid);
    }
    if (component.cost() > MAX_SOLVED_COST) {
      return new Witness(SatSolver.Answer.OUT_OF_BUDGET, new int[0]);
    }
    Optional<int[]> guess = ComponentSolver.onGuessedTree(component, budget);
    if (guess.isPresent()) {
      lanes.load(guess.get(), BitParallelState.ALL);
      lanes.evaluate();
      if (lanes.valid() != 0) {
        return new Witness(SatSolver.Answer.SATISFIABLE, guess.get());
      }
    }
    ComponentSolver solver = new ComponentSolver(component, budget);
    SatSolver.Answer answer = solver.solve();
    return new Witness(
        answer, answer == SatSolver.Answer.SATISFIABLE ? solver.state() : new int[0]);
  }

  private static Witness found(BitParallelState lanes, long valid) {
    return new Witness(
        SatSolver.Answer.SATISFIABLE, lanes.state(Long.numberOfTrailingZeros(valid)));
  }
}
