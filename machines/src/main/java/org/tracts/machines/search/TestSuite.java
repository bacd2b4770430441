package org.tracts.machines.search;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.solver.SmtSolver;

/**
 * The tests for a machine, and what became of each goal.
 *
 * @param boundaries how many boundary values of guards and preconditions the tests meet
 */
public record TestSuite(List<List<TestStep>> tests, List<Outcome> outcomes, int boundaries) {
  /** {@code test} is the index of one that covers the goal. */
  public record Outcome(Goal goal, Goal.Status status, Optional<Integer> test) {}

  public static TestSuite generate(
      FlatMachine machine, SmtSolver solver, Collection<Criterion> criteria, SearchLimits limits) {
    List<Goal> goals =
        criteria.stream().flatMap(criterion -> criterion.goals(machine).stream()).toList();
    ForwardSearch search = new ForwardSearch(machine, solver, goals, limits);
    TestSelector selector = new TestSelector(solver, goals);
    // The longest paths go first, as they cover the goals of many shorter ones.
    goals.stream()
        .filter(goal -> search.path(goal).isPresent())
        .sorted(Comparator.comparingInt(goal -> -search.path(goal).orElseThrow().depth()))
        .forEach(goal -> selector.cover(goal, search.path(goal).orElseThrow()));
    selector.addBoundaryTests();
    List<Outcome> outcomes = new ArrayList<>();
    for (Goal goal : goals) {
      Optional<Integer> test = selector.testOf(goal);
      Goal.Status missed = search.isRefuted(goal) ? Goal.Status.UNREACHABLE : Goal.Status.UNKNOWN;
      outcomes.add(new Outcome(goal, test.isPresent() ? Goal.Status.COVERED : missed, test));
    }
    return new TestSuite(selector.tests(), outcomes, selector.boundaries());
  }
}
