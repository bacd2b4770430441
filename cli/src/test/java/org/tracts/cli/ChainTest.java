package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.collect.Lists;
import org.tracts.engine.CodeLocation;
import org.tracts.results.Failure;
import org.tracts.results.ModelOrigin;

/** Chains, on a copy of the example in which each test plants a fault. */
final class ChainTest {
  private static final String RUN = "run @tract.yaml --size 12 --out @out";
  private static final String LAST = "- {atl: Board2Sheet.atl}";

  private Project project;

  @BeforeEach
  void copyExample(@TempDir Path folder) throws IOException {
    project = new Project(folder);
    project.copy(Path.of("../examples/plan2sheet"), "");
    project.replace("tract.yaml", "properties: [deterministic]", "name: p\nscope: {total: 1..4}");
    project.replace("tract.yaml", "examples: models\nexpected: expected", "");
  }

  private void withoutInverse() throws IOException {
    project.replace("tract.yaml", "inverse:\n  atl: Sheet2Plan.atl\n  ignore: [Task.note]", "");
  }

  private Failure onlyFailure() {
    assertThat(project.results("out/p").failures()).as(project.said()).hasSize(1);
    return project.results("out/p").failures().get(0);
  }

  private List<String> suspects() {
    return Lists.map(onlyFailure().suspects(), CodeLocation::place);
  }

  @Test
  void anInvalidIntermediateIsBlamedOnItsStepAndNotOnTheCrashThatFollows() throws IOException {
    project.replace("Plan2Board.atl", "'closed'", "OclUndefined");
    project.replace("Board2Sheet.atl", "c.lane =", "c.lane.toLower() =");
    project.expect(1, RUN, "Invalid model from step 1: Card.lane", "under the step's 'ignore'");
    assertThat(project.results("out/p").failures())
        .extracting(Failure::place)
        .containsExactlyInAnyOrder("step 1: Card.lane", "step 1: knownLane");
    for (Failure failure : project.results("out/p").failures()) {
      assertThat(failure.suspects().get(0).place()).isEqualTo("Plan2Board.atl:16");
      assertThat(project.path("out/p/" + failure.minimal()).resolveSibling("step-1.xmi"))
          .content()
          .containsOnlyOnce("<cards");
    }

    project.replace("tract.yaml", "board.ocl}", "board.ocl, skip: knownLane, ignore: Card.lane}");
    project.expect(1, RUN, "(step 2)", "knownLane");
    assertThat(suspects()).startsWith("Board2Sheet.atl:16", "Plan2Board.atl:16");
  }

  @Test
  void aWrongValueIsTracedToTheStepThatMadeIt() throws IOException {
    withoutInverse();
    project.write(
        "same.ocl", "context Task inv named: Row.allInstances()->exists(text = self.name)");
    project.replace("tract.yaml", "name: p", "name: p\nsource-target: same.ocl");
    project.replace("Plan2Board.atl", "t.name", "t.name + '!'");
    project.expect(1, RUN, "in step 1");
    assertThat(suspects()).startsWith("Plan2Board.atl:15").contains("Board2Sheet.atl:15");
  }

  @Test
  void theSearchFindsWhatALaterStepComparesWith() throws IOException {
    withoutInverse();
    project.replace(
        "Board2Sheet.atl",
        "c.label",
        "if c.label = 'zq-81' then c.label.nope() else c.label endif");
    project.expect(1, RUN + " --search 120");
    assertThat(onlyFailure().foundBy()).containsExactly(ModelOrigin.SEARCH);
    assertThat(project.results("out/p").coverage().orElseThrow().rules().reached()).isEqualTo(4);
  }

  @Test
  void stepsMayBeOfAnyEngineAndReadDerivedFeatures() throws IOException {
    project.replace(
        "Board.emf",
        "attr String[1] lane;",
        "attr String[1] lane; derived transient volatile attr String mark;");
    project.write(
        "board.ocl",
        "context Card::mark : String derive: if lane = 'closed' then 'x' else '-' endif");
    project.write(
        "Board2Sheet.etl",
        """
        rule B transform b : Source!Board to s : Target!Sheet { s.caption = b.title; s.rows ::= b.cards; }
        rule C transform c : Source!Card to r : Target!Row { r.text = c.label; r.mark = c.mark; }
        """);
    project.replace("tract.yaml", LAST, "- {etl: Board2Sheet.etl}");
    project.expect(0, RUN, "4 of 4 rules");
  }

  @Test
  void aLossOfTheRoundTripIsShrunkAndShowsTheLineThatAcceptsIt() throws IOException {
    project.replace("Plan2Board.atl", "t.name", "'card'");
    project.expect(1, RUN, "Round trip: Task.name", "ignore: [Task.note, Task.name]");
    assertThat(project.path("out/p/" + onlyFailure().minimal()).resolveSibling("returned.xmi"))
        .content()
        .containsOnlyOnce("name=\"card\"");
    assertThat(suspects()).startsWith("Plan2Board.atl:15").contains("Sheet2Plan.atl:15");

    project.replace("tract.yaml", "[Task.note]", "[Task.note, Task.name]");
    project.expect(0, RUN);
  }

  @Test
  void aCrashOfTheInverseIsAFailureOfTheRoundTrip() throws IOException {
    project.replace("Sheet2Plan.atl", "r.text", "r.text.nope()");
    project.expect(1, RUN, "Round trip: the inverse fails at Sheet2Plan.atl:15");
    assertThat(onlyFailure().id()).doesNotContain("15-");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Plan2Board.atl", "Board2Sheet.atl", "Sheet2Plan.atl", "board.ocl"})
  void shardsNoticeAChangeInAnyPart(String file) throws IOException {
    project.expect(0, "run @tract.yaml --size 2 --shard 1/1 --out @one");
    project.write(file, Files.readString(project.path(file)) + "\n-- changed");
    project.expect(2, "merge @one --out @out", file);
  }

  @Test
  void aChainIsNotMutated() {
    project.expect(2, "mutate @tract.yaml --out @out", "a chain cannot be mutated");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "metamodel: Board.emf, | | 6 | needs the 'metamodel'",
        "Board2Sheet.atl} | Board2Sheet.atl, metamodel: Sheet.emf} | 7 | under 'target'",
        "Board2Sheet.atl} | Board2Sheet.atl, timeout: 1} | 7 | beside 'chain'",
        "invariants: | invariant: | 6 | did you mean 'invariants'",
        "Task.note | Task.notes | 10 | Task has no feature 'notes'",
        "Task.note | Row | 10 | unknown class 'Row'",
        "name: p | properties: idempotent | 11 | within one metamodel",
        "name: p | properties: order-independent | 11 | nothing to shuffle",
        "name: p | expected: expected | 11 | add 'examples'",
        "name: p | reference: {ignore: [Task]} | 11 | unknown class 'Task'"
      })
  void badInputHasItsLine(String old, String text, int line, String message) throws IOException {
    project.replace("tract.yaml", old, text == null ? "" : text);
    project.expect(2, RUN, "tract.yaml:" + line + ":", message);
  }
}
