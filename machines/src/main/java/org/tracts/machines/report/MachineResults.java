package org.tracts.machines.report;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.tracts.collect.Lists;
import org.tracts.input.Words;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.emit.TemplateModel;
import org.tracts.machines.flat.Edge;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.search.Criterion;
import org.tracts.machines.search.Goal;
import org.tracts.machines.search.SearchLimits;
import org.tracts.machines.search.TestStep;
import org.tracts.machines.search.TestSuite;
import org.tracts.machines.term.Constant;
import org.tracts.store.Added;

/**
 * What {@code machine.json} holds, and the report shows.
 *
 * @param findings all of them, with the {@code readings} and what is {@code leftOut}
 * @param boundaries how many of the {@code boundaryValues} have a test
 */
public record MachineResults(
    int format,
    String machine,
    SearchLimits effort,
    List<String> findings,
    @Added List<String> readings,
    @Added List<String> leftOut,
    List<CoverageRow> coverage,
    int boundaries,
    @Added List<BoundaryRow> boundaryValues,
    List<StateRow> states,
    List<TransitionRow> transitions,
    List<GoalRow> goals,
    List<TestRow> tests) {
  public static final String FILE = "machine.json";
  private static final int FORMAT = 1;

  public record CoverageRow(
      String criterion, long goals, long covered, long unreachable, long unknown) {}

  public record StateRow(int id, String name) {}

  public record TransitionRow(int source, int target, String label, boolean tested) {}

  /**
   * {@code test} is empty unless the goal is covered, and {@code reason} unless it is unreachable.
   */
  public record GoalRow(
      String criterion, String goal, String status, String test, @Added String reason) {}

  /** {@code operands} and {@code test} are empty if no test meets the boundary value. */
  public record BoundaryRow(
      String where, String comparison, String side, List<String> operands, String test) {}

  public record TestRow(String id, String steps, @Added String purpose) {}

  public static MachineResults of(
      FlatMachine machine,
      TestSuite suite,
      Collection<Criterion> criteria,
      SearchLimits effort,
      Findings findings) {
    List<List<TestStep>> tests = suite.tests();
    Set<Edge> tested =
        tests.stream().flatMap(List::stream).map(TestStep::edge).collect(Collectors.toSet());
    Function<Edge, TransitionRow> transition =
        edge ->
            new TransitionRow(edge.source(), edge.target(), edge.label(), tested.contains(edge));
    IntFunction<TestRow> test =
        i ->
            new TestRow(
                TemplateModel.testId(i),
                TemplateModel.title(tests.get(i)),
                suite.purposes().get(i));
    return new MachineResults(
        FORMAT,
        machine.chart().root().name(),
        effort,
        findings.messages(),
        findings.readings(),
        findings.leftOut(),
        Lists.map(criteria, criterion -> coverage(criterion, suite)),
        Lists.filter(suite.boundaries(), value -> value.test().isPresent()).size(),
        Lists.map(suite.boundaries(), value -> entry(value, machine)),
        Lists.tabulate(machine.states().size() - 1, i -> new StateRow(i + 1, machine.name(i + 1))),
        Lists.map(machine.edges(), transition),
        Lists.map(suite.outcomes(), outcome -> entry(outcome, machine)),
        Lists.tabulate(tests.size(), test));
  }

  private static GoalRow entry(TestSuite.Outcome outcome, FlatMachine machine) {
    return new GoalRow(
        outcome.goal().criterion().word(),
        outcome.goal().describe(machine),
        Words.of(outcome.status()),
        outcome.test().map(TemplateModel::testId).orElse(""),
        outcome.reason());
  }

  private static BoundaryRow entry(TestSuite.BoundaryValue value, FlatMachine machine) {
    return new BoundaryRow(
        value.edge().event().name() + " in " + machine.name(value.edge().source()),
        value.comparison(),
        value.side(),
        Lists.map(value.values(), Constant::text),
        value.test().map(TemplateModel::testId).orElse(""));
  }

  private static CoverageRow coverage(Criterion criterion, TestSuite suite) {
    List<Goal.Status> all =
        suite.outcomes().stream()
            .filter(outcome -> outcome.goal().criterion() == criterion)
            .map(TestSuite.Outcome::status)
            .toList();
    return new CoverageRow(
        criterion.word(),
        all.size(),
        Collections.frequency(all, Goal.Status.COVERED),
        Collections.frequency(all, Goal.Status.UNREACHABLE),
        Collections.frequency(all, Goal.Status.UNKNOWN));
  }

  public boolean conclusive() {
    return coverage.stream().allMatch(row -> row.unknown() == 0);
  }
}
