package org.tracts.machines.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tracts.machines.Uml.attribute;
import static org.tracts.machines.Uml.does;
import static org.tracts.machines.Uml.finalState;
import static org.tracts.machines.Uml.go;
import static org.tracts.machines.Uml.guard;
import static org.tracts.machines.Uml.invariant;
import static org.tracts.machines.Uml.machine;
import static org.tracts.machines.Uml.model;
import static org.tracts.machines.Uml.on;
import static org.tracts.machines.Uml.pseudo;
import static org.tracts.machines.Uml.region;
import static org.tracts.machines.Uml.signal;
import static org.tracts.machines.Uml.signals;
import static org.tracts.machines.Uml.state;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.machines.MachineFolder;
import org.tracts.machines.report.MachineResults;

final class TestSuiteTest {
  private static final String COUNTER =
      model(
          signals("up open"),
          attribute("n", "Integer", "0"),
          machine(
              "M",
              region(
                  "A",
                  state("A"),
                  state("B"),
                  go("A", "A", on("up"), does("effect", "n = n@pre + 1")),
                  go("A", "B", on("open"), guard("n = 12")))));

  @TempDir private Path folder;

  private MachineResults results(String model, String coverage, SearchLimits limits) {
    return new MachineFolder(folder).results(model, coverage, limits);
  }

  private static String statusOf(String state, MachineResults results) {
    return results.goals().stream()
        .filter(entry -> entry.goal().equals(state))
        .findFirst()
        .orElseThrow()
        .status();
  }

  private static String gate(String type, String guard) {
    return model(
        signal("e", attribute("x", type), attribute("y", type), attribute("z", type)),
        machine("M", region("A", state("A"), state("B"), go("A", "B", on("e"), guard(guard)))));
  }

  @ParameterizedTest
  @CsvSource({"13, 2000, covered", "12, 2000, unreachable", "30, 5, unknown"})
  void aGoalBehindACounterDependsOnDepthAndBudget(int depth, int paths, String status) {
    assertThat(
            results(COUNTER, "transitions", new SearchLimits(depth, paths, 100, 64, 6, 100_000))
                .goals())
        .filteredOn(entry -> entry.goal().endsWith("B"))
        .extracting(MachineResults.GoalRow::status)
        .containsExactly(status);
  }

  @Test
  void aSolverThatRunsOutLeavesTheGoalUnknown() {
    MachineResults results =
        results(
            gate("Integer", "x*x*x + y*y*y + z*z*z = 33"),
            "states",
            new SearchLimits(5, 100, 10_000, 64, 6, 2_000));
    assertThat(statusOf("B", results)).isEqualTo("unknown");
    assertThat(results.conclusive()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "Integer, x*x + y*y = z*z and x > 0 and y > x and z > 0 and z < 20, covered",
    "Real, x * y > 2 and x + y < 3 and x > 0, covered",
    "Real, x * x = 2, unknown"
  })
  void nonLinearGuardsAreSolvedWhereTheDataCanBeWritten(String type, String guard, String status) {
    assertThat(statusOf("B", results(gate(type, guard), "states", MachineFolder.LIMITS)))
        .isEqualTo(status);
  }

  @Test
  void bothSidesOfEachBoundaryAreTested() {
    String steps =
        results(gate("Integer", "x >= 100 and x < 200"), "transitions", MachineFolder.LIMITS)
            .tests()
            .toString();
    assertThat(steps).contains("x=99,", "x=100,", "x=199,", "x=200,");
  }

  @Test
  void noTestReliesOnAnOutcomeThatTheModelLeavesOpen() {
    String model =
        model(
            signals("e"),
            attribute("n", "Integer", "0"),
            machine(
                "M",
                region(
                    "A",
                    state("A"),
                    state("B", invariant("n = 5")),
                    state("C"),
                    pseudo("choice", "X"),
                    go("A", "X", on("e"), does("effect", "n > 0")),
                    go("X", "B", guard("n = 5")),
                    go("X", "C", guard("else")))));
    MachineResults results = results(model, "states", MachineFolder.LIMITS);
    assertThat(List.of(statusOf("B", results), statusOf("C", results))).containsOnly("unknown");
  }

  @Test
  void anInvariantThatTheModelDoesNotStateProvesAGoalUnreachable() {
    String model =
        model(
            signal("add", attribute("k", "Integer")) + signals("e"),
            attribute("n", "Integer", "0"),
            machine(
                "M",
                region(
                    "A",
                    state("A"),
                    state("B"),
                    go("A", "A", on("add"), guard("k > 0"), does("effect", "n = n@pre + k")),
                    go("A", "B", on("e"), guard("n < 0")))));
    assertThat(
            statusOf(
                "B", results(model, "states", new SearchLimits(200, 10, 10_000, 64, 6, 100_000))))
        .isEqualTo("unreachable");
  }

  @Test
  void eachCriterionHasItsGoals() {
    String model =
        model(
            signals("e f"),
            machine(
                "M",
                region(
                    "A",
                    state("A"),
                    state("B"),
                    finalState("Z"),
                    go("A", "B", on("e")),
                    go("B", "A", on("e")),
                    go("B", "Z", on("f")))));
    MachineResults results =
        results(model, "states,transitions,pairs,round-trips", MachineFolder.LIMITS);
    assertThat(results.coverage())
        .containsExactly(
            new MachineResults.CoverageRow("states", 3, 3, 0, 0),
            new MachineResults.CoverageRow("transitions", 4, 4, 0, 0),
            new MachineResults.CoverageRow("pairs", 4, 4, 0, 0),
            new MachineResults.CoverageRow("round-trips", 2, 2, 0, 0));
    assertThat(results.tests())
        .extracting(MachineResults.TestRow::steps)
        .containsExactlyInAnyOrder("start, e, e, e", "start, e, f");
  }

  /** Regions of these sizes, each a ring with a guarded step forwards, a step back and a reset. */
  private static String rings(int... sizes) {
    StringBuilder events = new StringBuilder();
    StringBuilder regions = new StringBuilder();
    for (int r = 0; r < sizes.length; r++) {
      events
          .append(signal("next" + r, attribute("x", "Integer")))
          .append(signals("back" + r + " reset" + r));
      StringBuilder parts = new StringBuilder();
      for (int i = 0; i < sizes[r]; i++) {
        String name = "R" + r + "S" + i;
        String next = "R" + r + "S" + (i + 1) % sizes[r];
        parts
            .append(state(name, invariant("n >= 0")))
            .append(
                go(
                    name,
                    next,
                    on("next" + r),
                    guard("x > n + " + i),
                    does("effect", "n = n@pre + x")))
            .append(go(next, name, on("back" + r)))
            .append(go(name, "R" + r + "S0", on("reset" + r), does("effect", "n = 0")));
      }
      regions.append(region("R" + r + "S0", parts.toString()));
    }
    return model(
        events.toString(), attribute("n", "Integer", "0"), machine("Rings", regions.toString()));
  }

  /** The manual's timing is taken on the file that this leaves in the build folder. */
  @Test
  void aLargeOrthogonalMachineIsCoveredInFull() {
    Path file = new MachineFolder(Path.of("target")).write("rings.uml", rings(2, 4, 7));
    MachineResults results =
        new MachineFolder(folder)
            .generate(file, "states,transitions", MachineFolder.LIMITS)
            .results();
    assertThat(results.coverage())
        .containsExactly(
            new MachineResults.CoverageRow("states", 56, 56, 0, 0),
            new MachineResults.CoverageRow("transitions", 673, 673, 0, 0));
  }

  @Test
  void aStateExplosionIsRefused() {
    String regions =
        IntStream.range(0, 40)
            .mapToObj(
                r ->
                    region(
                        "off" + r,
                        state("off" + r),
                        state("on" + r),
                        go("off" + r, "on" + r, on("e" + r))))
            .collect(Collectors.joining());
    String events =
        IntStream.range(0, 40).mapToObj(r -> signal("e" + r)).collect(Collectors.joining());
    Path file =
        new MachineFolder(Path.of("target"))
            .write("explosion.uml", model(events, machine("M", regions)));
    assertThatThrownBy(
            () -> new MachineFolder(folder).generate(file, "states", MachineFolder.LIMITS))
        .hasMessageContaining("machine 'M' is past the limit of 2,000 flat states");
  }

  @Test
  void anUnreachableGoalNamesTheConditionThatNoPathMeets() {
    assertThat(
            results(COUNTER, "states,transitions", new SearchLimits(5, 100, 100, 64, 6, 100_000))
                .goals())
        .filteredOn(row -> row.test().isEmpty())
        .extracting(MachineResults.GoalRow::reason)
        .containsExactly(
            "no path within 5 steps reaches B",
            "on open in A, no path within 5 steps meets this: [n = 12] holds");
  }

  @Test
  void aBoundaryThatNeedsAPathOfItsOwnIsListedWithItsTest() {
    MachineResults results = results(COUNTER, "transitions", MachineFolder.LIMITS);

    assertThat(results.boundaryValues())
        .extracting(row -> row.comparison() + " " + row.side() + " " + row.operands())
        .containsExactlyInAnyOrder(
            "n = 12 on [12, 12]", "n = 12 just below [11, 12]", "n = 12 just above [13, 12]");
    assertThat(results.tests())
        .extracting(MachineResults.TestRow::purpose)
        .contains("Cover A —open [n = 12]→ B", "Put n = 12 just above its boundary");
  }

  @Test
  void aComparisonWhoseBoundaryIsForbiddenStillDecidesAlone() {
    assertThat(
            results(
                    gate("Integer", "x.mod(20) = 0 and x <= 500"),
                    "transitions",
                    MachineFolder.LIMITS)
                .boundaryValues())
        .filteredOn(row -> row.comparison().equals("x <= 500"))
        .extracting(row -> row.side() + " " + !row.test().isEmpty())
        .containsExactlyInAnyOrder("on true", "just above false", "false true");
  }
}
