package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.results.CodeCoverage;
import org.tracts.results.Failure;
import org.tracts.results.ModelOrigin;
import org.tracts.results.Results;
import org.tracts.results.Verdict;

/** The draws are numbers from 1 to 10, and the examples lie outside that scope. */
final class ExampleRunsTest {
  private static final String RUN = "run @tract.yaml --size 12 ";

  private Project project;

  @BeforeEach
  void write(@TempDir Path folder) throws IOException {
    project = Project.ofNumbers(folder);
    project.replace("tract.yaml", "name: copy", "name: copy\nexamples: real");
    project.write("real/a.xmi", Project.number(50));
    project.write("real/b.xmi", Project.number(77));
  }

  @Test
  void aFailingExampleFailsTheRunAndEntersNoCount() throws IOException {
    project.expect(
        0, RUN + "--out @good", "Examples: 0 of 2 models failed", "Population: generative");
    project.moduleWrongOn(77);

    project.expect(
        1,
        RUN + "--max-failure-rate 0.9 --out @bad",
        "Constraint same on example real/b.xmi, and on no draw",
        "suspects:",
        "Failed: 1 failure outside the sample. In the sample, 0 of 12 models failed.");

    Results results = project.results("bad/copy");
    assertThat(results.estimate()).isEqualTo(project.results("good/copy").estimate());
    assertThat(results.gate().verdict()).isEqualTo(Verdict.PASS);
    assertThat(results.failures())
        .singleElement()
        .satisfies(
            failure -> {
              assertThat(failure.foundBy()).containsExactly(ModelOrigin.EXAMPLE);
              assertThat(failure.count()).isZero();
            });
    assertThat(project.path("bad/copy/junit.xml"))
        .content()
        .contains("failures=\"1\"", "name=\"example real/b.xmi\"");
  }

  @Test
  void aFailureNamesEveryKindOfModelThatShowsItAndCountsTheDraws() throws IOException {
    project.module("M.atl", "0");
    project.write("pinned/copy/p.xmi", Project.number(3));

    project.expect(
        1, RUN + "--out @out", "on 12 models in 1 stratum, and on example real/a.xmi and 1 more");

    Failure failure = project.results("out/copy").failures().get(0);
    assertThat(failure.foundBy())
        .containsExactly(ModelOrigin.EXAMPLE, ModelOrigin.PINNED, ModelOrigin.SAMPLE);
    assertThat(failure.count()).isEqualTo(12);
  }

  @Test
  void anExampleOutOfScopeAndInSeveralFilesIsShrunk() throws IOException {
    project.replace("n.emf", "value;", "value; val N[*] parts;");
    project.replace("tract.yaml", "scope: {", "scope: {total: 1..3, ");
    project.write(
        "real/b.xmi",
        "<n:N xmlns:n='urn:n' value='1'>"
            + "<parts value='2'/>".repeat(20)
            + "<parts href='../part.xmi#/'/></n:N>");
    project.write("part.xmi", Project.number(77));
    project.moduleWrongOn(77);

    project.expect(1, RUN + "--out @out", "shrunk from 22");

    assertThat(project.results("out/copy").failures().get(0).shrinking().to())
        .isLessThanOrEqualTo(2);
    project.expect(
        1,
        "check @tract.yaml --source @out/copy/failures/constraint-same/source.xmi",
        "Constraint same");
  }

  @ParameterizedTest
  @ValueSource(strings = {"generative", "uniform"})
  void anInvalidExampleIsNamedWithItsCauseAndIsNotRun(String population) throws IOException {
    project.write("small.ocl", "context N inv small: value < 70");
    project.replace("tract.yaml", "source: {", "source: {invariants: small.ocl, ");
    project.write("real/c.xmi", "<unclosed");
    project.moduleWrongOn(77);

    project.expect(
        0,
        RUN + "--out @out --population " + population,
        "Examples: 0 of 1 model failed, and 2 more could not be run",
        "real/c.xmi is no valid source: ");

    assertThat(project.said()).containsPattern("real/b.xmi is no valid source: .*small");
  }

  @Test
  void planShowsWhatWasLearntAndRunDoesNotRepeatIt() {
    project.expect(
        0,
        "plan @tract.yaml --out @out",
        "\nLearnt from 2 examples",
        "\n  Class shares: N 100%",
        "Population: generative");
    project.expect(0, RUN + "--out @out");

    assertThat(project.said()).doesNotContain("Learnt");
    assertThat(project.path("out/copy/report.html"))
        .content()
        .contains("Draws and examples", "Learnt from 2");
  }

  @Test
  void coverageCountsWhatOnlyAnExampleReaches() throws IOException {
    project.module("M.atl", "if n.value = 77 then 77 else n.value endif");
    project.expect(0, RUN + "--out @with");
    project.expect(0, RUN + "--examples @real/a.xmi --out @without");

    assertThat(project.results("with/copy").coverage().orElseThrow().unreached()).isEmpty();
    assertThat(project.results("without/copy").coverage().orElseThrow().unreached())
        .extracting(CodeCoverage.Point::place)
        .containsExactly("M.atl:2");
  }

  @Test
  void anExampleKillsAMutantThatNoDrawReaches() throws IOException {
    project.module("M.atl", "if n.value > 70 then 70 + 7 else n.value endif");

    project.expect(0, "mutate @tract.yaml --size 12 --search 0 --out @out");

    assertThat(project.path("out/copy/mutation.json")).content().contains("example real/b.xmi");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "if n.value = 77 then 0 else n.value endif"})
  void shardsRunThemOnceAndMergeToTheSameResults(String value) throws IOException {
    project.module("M.atl", value);
    project.expect(1, RUN + "--out @whole");
    project.expect(1, RUN + "--shard 1/2 --out @s1", "Examples: ");
    project.tracts(RUN + "--shard 2/2 --out @s2");
    assertThat(project.said()).doesNotContain("Examples: ");

    project.expect(1, "merge @s1 @s2 --out @merged");

    assertThat(project.path("merged/copy/results.json"))
        .hasSameTextualContentAs(project.path("whole/copy/results.json"));
    assertThat(project.files("merged/copy/failures"))
        .isEqualTo(project.files("whole/copy/failures"));
    project.write("real/a.xmi", Project.number(51));
    project.expect(2, "merge @s1 @s2 --out @merged", "a.xmi");
  }

  @Test
  void aStoredSuiteIsStaleOnceAnythingThatDefinesThePopulationChanges() throws IOException {
    String replay = "run @tract.yaml --suite @suite --out @out";
    project.write("given.xmi", Project.number(4));
    project.replace("tract.yaml", "scope: {", "scope: {shares: {N: 2}, given: given.xmi, ");
    project.expect(0, "sample @tract.yaml --size 5 --out @suite", "5 draws: 0 repaired");
    project.expect(0, replay);

    project.expect(2, replay + " --population uniform", "this suite's population is generative");
    project.expect(2, replay + " --examples @real/a.xmi", "the examples have changed");
    project.replace("tract.yaml", "N: 2", "N: 3");
    project.expect(2, replay, "changed since this suite was drawn");
    project.replace("tract.yaml", "N: 3", "N: 2");
    project.write("given.xmi", Project.number(5));
    project.expect(2, replay, "changed since this suite was drawn");
  }
}
