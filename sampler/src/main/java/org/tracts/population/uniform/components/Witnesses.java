package org.tracts.population.uniform.components;

import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import org.tracts.circuit.AcyclicityConstraint;
import org.tracts.circuit.Netlist;
import org.tracts.circuit.SatSolver;

/**
 * Finds out whether components have a valid assignment that rejection sampling can reach. Many
 * object counts lead to the same component, so the answer is kept by the component's form, and
 * depends on nothing else. Threads share it.
 */
public final class Witnesses {
  private static final long GLANCE = 4_000;
  private static final long BEFORE_SOLVER = 1_000_000;
  private static final long TRIES_BEFORE_SOLVER = 500;
  private static final long MAX_SOLVED_COST = 1_000_000;

  /** What is known of a component's valid assignments. */
  public enum Kind {
    /** Rejection sampling found one. */
    DRAWN,
    /** The solver proved that there is none. */
    NONE,
    /**
     * Rejection sampling found none, and the solver found one or cannot take so large a component.
     */
    RARE,
    /** Rejection sampling found none, and the solver ran out of budget. */
    UNDECIDED
  }

  /** {@code state} has a value for each of the component's slots, if one was drawn. */
  public record Witness(Kind kind, int[] state) {}

  private final long conflicts;
  private final long steps;
  private final Map<String, Witness> known = new ConcurrentHashMap<>();

  private Witnesses(long conflicts, long steps) {
    this.conflicts = conflicts;
    this.steps = steps;
  }

  /** Draws as long as a {@link ComponentSampler} would. The conflicts are for each component. */
  public static Witnesses thorough(long conflicts) {
    return new Witnesses(conflicts, ComponentSampler.BUDGET);
  }

  /** Draws no more once it has asked the solver. */
  public static Witnesses hasty(long conflicts) {
    return new Witnesses(conflicts, BEFORE_SOLVER);
  }

  public Witness of(Component component) {
    BitParallelState lanes = new BitParallelState(component, new SplittableRandom(0));
    long valid = lanes.attemptUntil(GLANCE);
    if (valid != 0) {
      return drawn(lanes, valid);
    }
    String form = component.digest();
    if (!known.containsKey(form)) {
      known.put(form, search(lanes));
    }
    return known.get(form);
  }

  private Witness search(BitParallelState lanes) {
    long valid =
        lanes.attemptUntil(Math.min(BEFORE_SOLVER, TRIES_BEFORE_SOLVER * lanes.component.cost()));
    if (valid != 0) {
      return drawn(lanes, valid);
    }
    Kind kind = lanes.component.cost() > MAX_SOLVED_COST ? Kind.RARE : solve(lanes.component);
    valid = kind == Kind.NONE ? 0 : lanes.attemptUntil(steps);
    return valid == 0 ? new Witness(kind, new int[0]) : drawn(lanes, valid);
  }

  private Kind solve(Component component) {
    SatSolver solver = new SatSolver(component.problem.netlist());
    component.originalChecks.forEach(solver::require);
    for (AcyclicityConstraint graph : component.originalGraphs) {
      long sources = graph.edges().stream().map(AcyclicityConstraint.Edge::from).distinct().count();
      solver.require(graph, Netlist.TRUE, (int) sources);
    }
    component.slots.forEach(slot -> solver.watch(2 * slot.inputs()[0]));
    int[] peers = component.problem.layout().peers();
    return switch (solver.solve(new int[0], conflicts, peers, object -> Netlist.TRUE)) {
      case SATISFIABLE -> Kind.RARE;
      case UNSATISFIABLE -> Kind.NONE;
      case OUT_OF_BUDGET -> Kind.UNDECIDED;
    };
  }

  private static Witness drawn(BitParallelState lanes, long valid) {
    return new Witness(Kind.DRAWN, lanes.state(Long.numberOfTrailingZeros(valid)));
  }
}
