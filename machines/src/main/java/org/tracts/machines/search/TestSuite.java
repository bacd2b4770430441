package org.tracts.machines.search;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.tracts.machines.flat.Edge;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.solver.SmtSolver;
import org.tracts.machines.term.Constant;

/**
 * The tests for a machine, and what became of each goal and each boundary value.
 *
 * @param purposes for each test, the goal or the boundary that it was made for
 */
public record TestSuite(
    List<List<TestStep>> tests,
    List<String> purposes,
    List<Outcome> outcomes,
    List<BoundaryValue> boundaries) {
  /**
   * @param test the index of one that covers the goal
   * @param reason empty unless the goal is unreachable
   */
  public record Outcome(Goal goal, Goal.Status status, Optional<Integer> test, String reason) {}

  /**
   * One side of a comparison in a guard or precondition of an edge.
   *
   * @param values the comparison's two operands in the test; none if there is no test
   */
  public record BoundaryValue(
      Edge edge, String comparison, String side, List<Constant> values, Optional<Integer> test) {}

  public static TestSuite generate(
      FlatMachine machine, SmtSolver solver, Collection<Criterion> criteria, SearchLimits limits) {
    List<Goal> goals =
        criteria.stream().flatMap(criterion -> criterion.goals(machine).stream()).toList();
    ForwardSearch search = new ForwardSearch(machine, solver, goals, limits);
    search.decide(limits);
    TestSelector selector = new TestSelector(machine, solver, goals);
    // The longest paths go first, as they cover the goals of many shorter ones.
    goals.stream()
        .filter(goal -> search.path(goal).isPresent())
        .sorted(Comparator.comparingInt(goal -> -search.path(goal).orElseThrow().depth()))
        .forEach(goal -> selector.cover(goal, search.path(goal).orElseThrow()));
    selector.addBoundaryTests();
    selector.searchForBoundaries(limits);

    List<Outcome> outcomes = new ArrayList<>();
    for (Goal goal : goals) {
      Optional<Integer> test = selector.testOf(goal);
      if (test.isEmpty() && search.isRefuted(goal)) {
        outcomes.add(new Outcome(goal, Goal.Status.UNREACHABLE, test, search.reason(goal)));
      } else {
        outcomes.add(
            new Outcome(
                goal, test.isPresent() ? Goal.Status.COVERED : Goal.Status.UNKNOWN, test, ""));
      }
    }
    return new TestSuite(selector.tests(), selector.purposes(), outcomes, selector.boundaries());
  }
}
