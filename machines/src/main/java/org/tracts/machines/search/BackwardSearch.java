package org.tracts.machines.search;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.tracts.collect.Lists;
import org.tracts.machines.flat.Edge;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.solver.SmtSolver;

/** Proves a goal unreachable at any depth, by finding that no path into it is feasible. */
final class BackwardSearch {
  private static final int MAX_QUERIES = 100;
  private static final int MAX_LOOK_BACK = 6;

  private final FlatMachine machine;
  private final SmtSolver solver;
  private final InferredInvariants inferred;
  private int queries;

  BackwardSearch(FlatMachine machine, SmtSolver solver) {
    this.machine = machine;
    this.solver = solver;
    inferred = new InferredInvariants(machine, solver);
  }

  boolean refutes(int start, List<Edge> edges) {
    queries = 0;
    return refutes(start, edges, Set.of(start), 0);
  }

  /** {@code idle} are the states passed since data last changed: a loop among them is no help. */
  private boolean refutes(int start, List<Edge> edges, Set<Integer> idle, int lookBack) {
    if (++queries > MAX_QUERIES || lookBack > MAX_LOOK_BACK) {
      return false;
    }
    SymbolicPath path = new SymbolicPath(machine, start, inferred.in(start));
    for (Edge edge : edges) {
      path = new SymbolicPath(path, edge);
      if (solver.refutes(path.query())) {
        return true;
      }
    }
    if (start == FlatMachine.UNSTARTED) {
      return false;
    }
    for (Edge before : machine.into(start)) {
      Set<Integer> passed = new HashSet<>(before.versions().isEmpty() ? idle : Set.of());
      if (passed.add(before.source())
          && !refutes(
              before.source(), Lists.concat(List.of(before), edges), passed, lookBack + 1)) {
        return false;
      }
    }
    return true;
  }
}
