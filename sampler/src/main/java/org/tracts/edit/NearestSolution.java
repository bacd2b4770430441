package org.tracts.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tracts.circuit.LinkRow;
import org.tracts.circuit.Netlist;
import org.tracts.circuit.SatSolver;
import org.tracts.circuit.Slot;
import org.tracts.strata.FixedCountProblem;
import org.tracts.tract.TermValue;
import org.tracts.universe.ModelEncoder;
import org.tracts.universe.SlotLayout;

/** Solves one problem again and again, each time for an assignment close to a wish. */
final class NearestSolution {
  private static final long CONFLICTS = 2_000;

  private final SlotLayout layout;
  private final SatSolver solver;
  private final boolean hopeless;

  NearestSolution(FixedCountProblem problem, List<TermValue> stratum) {
    layout = problem.layout();
    solver = new SatSolver(problem.netlist());
    problem.requirements(stratum).forEach(solver::require);
    problem.graphs().forEach(graph -> solver.require(graph, Netlist.TRUE, layout.atoms().size()));
    hopeless = solver.solve(new int[0], CONFLICTS) != SatSolver.Answer.SATISFIABLE;
  }

  SlotLayout layout() {
    return layout;
  }

  /** Assumes the whole wish, and gives up one slot of each conflict until none is left. */
  Optional<int[]> to(int[] wish, Predicate<Slot> settled, SplittableRandom random) {
    List<Slot> kept =
        layout.slots().stream()
            .filter(slot -> solver.reads(slot) && wish[slot.id()] != ModelEncoder.OPEN)
            .collect(Collectors.toCollection(ArrayList::new));
    solver.scatter(random);
    while (!hopeless) {
      SatSolver.Answer answer =
          solver.solve(
              kept.stream().flatMapToInt(slot -> spelling(slot, wish)).toArray(), CONFLICTS);
      if (answer == SatSolver.Answer.SATISFIABLE) {
        return Optional.of(assignment(wish, random));
      }
      if (answer == SatSolver.Answer.OUT_OF_BUDGET) {
        break;
      }
      IntPredicate core = solver.core();
      List<Slot> blamed =
          kept.stream()
              .filter(slot -> spelling(slot, wish).anyMatch(core) && !settled.test(slot))
              .toList();
      if (blamed.isEmpty()) {
        break;
      }
      kept.remove(blamed.get(random.nextInt(blamed.size())));
    }
    return Optional.empty();
  }

  private static IntStream spelling(Slot slot, int[] values) {
    return IntStream.range(0, slot.inputs().length)
        .map(bit -> 2 * slot.inputs()[bit] + (~values[slot.id()] >> bit & 1));
  }

  /** The solution, with the wish for every slot that no constraint reads. */
  private int[] assignment(int[] wish, SplittableRandom random) {
    int[] values = wish.clone();
    for (Slot slot : layout.slots()) {
      if (solver.reads(slot)) {
        values[slot.id()] = solver.value(slot);
      } else if (wish[slot.id()] == ModelEncoder.OPEN) {
        values[slot.id()] = slot.options().draw(random);
      }
    }
    layout.slots().stream()
        .filter(slot -> slot.row() != null && !solver.reads(slot))
        .map(Slot::row)
        .distinct()
        .forEach(row -> fillUp(row, values, random));
    return values;
  }

  private static void fillUp(LinkRow row, int[] values, SplittableRandom random) {
    List<Slot> unlinked = new ArrayList<>(row.links());
    unlinked.removeIf(link -> values[link.id()] == 1);
    while (row.links().size() - unlinked.size() < row.range().min()) {
      values[unlinked.remove(random.nextInt(unlinked.size())).id()] = 1;
    }
  }
}
