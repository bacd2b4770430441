package org.tracts.encoding;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.eclipse.emf.ecore.EReference;
import org.tracts.circuit.AcyclicityConstraint;
import org.tracts.circuit.Slot;
import org.tracts.strata.FixedCountProblem;

/** Every assignment of a problem's slots, by brute force. */
final class Assignments {
  private Assignments() {}

  /** Sort keys only matter by their order, so each takes as many values as there are keys. */
  static void forEach(FixedCountProblem problem, Consumer<int[]> action) {
    List<Slot> slots = problem.layout().slots();
    int[] sizes =
        slots.stream()
            .mapToInt(
                slot ->
                    slot.role().kind() == Slot.Kind.RANK
                        ? problem.layout().candidates((EReference) slot.role().feature()).size()
                        : slot.options().size())
            .toArray();
    int[] values = new int[sizes.length];
    int turned;
    do {
      action.accept(values);
      for (turned = 0; turned < sizes.length && ++values[turned] == sizes[turned]; turned++) {
        values[turned] = 0;
      }
    } while (turned < sizes.length);
  }

  /** Whether the circuit accepts an assignment, its rows and its graphs included. */
  static boolean accepted(FixedCountProblem problem, int[] values, IntPredicate holds) {
    return problem.requirements(List.of()).stream().allMatch(holds::test)
        && problem.layout().slots().stream()
            .map(Slot::row)
            .filter(Objects::nonNull)
            .allMatch(
                row ->
                    row.range()
                        .contains(row.links().stream().mapToInt(link -> values[link.id()]).sum()))
        && problem.graphs().stream()
            .allMatch(
                graph ->
                    new AcyclicityConstraint(
                            "",
                            graph.edges().stream()
                                .filter(edge -> holds.test(edge.literal()))
                                .toList())
                        .trimmed()
                        .edges()
                        .isEmpty());
  }
}
