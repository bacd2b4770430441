package org.tracts.population.uniform.components;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.tracts.circuit.AcyclicityConstraint;
import org.tracts.circuit.Netlist;
import org.tracts.circuit.SatSolver;
import org.tracts.circuit.Slot;
import org.tracts.universe.ContainmentGuess;

/** The solver on one component, for what drawing and repairing cannot show. */
final class ComponentSolver {
  private static final long GUESS_BUDGET = 2_000;

  private final Component component;
  private final SatSolver solver;
  private final long budget;

  ComponentSolver(Component component, long budget) {
    this.component = component;
    this.budget = budget;
    this.solver = new SatSolver(component.problem.netlist());
    component.originalChecks.forEach(solver::require);
    component.originalGraphs.forEach(
        graph ->
            solver.require(
                graph,
                Netlist.TRUE,
                (int)
                    graph.edges().stream()
                        .map(AcyclicityConstraint.Edge::from)
                        .distinct()
                        .count()));
    component.slots.forEach(slot -> solver.watch(2 * slot.inputs()[0]));
  }

  /**
   * A solution whose containers are those of a guessed tree. The search for cycles, which is what
   * makes deep trees slow to solve, is left to the caller.
   */
  static Optional<int[]> onGuessedTree(Component component, long budget) {
    Map<Slot, Integer> tree = ContainmentGuess.grow(component.problem.layout(), component.slots);
    if (tree.isEmpty() || component.originalGraphs.isEmpty()) {
      return Optional.empty();
    }
    SatSolver solver = new SatSolver(component.problem.netlist());
    tree.forEach(
        (slot, option) -> {
          for (int bit = 0; bit < slot.inputs().length; bit++) {
            solver.require(2 * slot.inputs()[bit] + 1 - (option >> bit & 1));
          }
        });
    component.originalChecks.forEach(solver::require);
    component.slots.forEach(slot -> solver.watch(2 * slot.inputs()[0]));
    return solver.solve(new int[0], Math.min(budget, GUESS_BUDGET)) == SatSolver.Answer.SATISFIABLE
        ? Optional.of(component.slots.stream().mapToInt(solver::value).toArray())
        : Optional.empty();
  }

  SatSolver.Answer solve() {
    return solver.solve(
        new int[0], budget, component.problem.layout().peers(), object -> Netlist.TRUE);
  }

  /**
   * Looks for a solution in which some of the given literals hold, as many as come easily. The
   * literals are numbered as in the component.
   */
  SatSolver.Answer solveForAny(int[] literals, SplittableRandom random) {
    int[] original =
        Arrays.stream(literals)
            .map(literal -> 2 * component.originals[literal >> 1] + (literal & 1))
            .toArray();
    solver.require(original);
    solver.scatter(random);
    Arrays.stream(original).forEach(solver::prefer);
    return solver.solve(new int[0], budget);
  }

  int[] state() {
    return component.slots.stream().mapToInt(solver::value).toArray();
  }
}
