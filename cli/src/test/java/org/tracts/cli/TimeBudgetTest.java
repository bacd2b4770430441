package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.execution.WorkerHost;
import org.tracts.pipeline.Pipeline;
import org.tracts.progress.Deadline;
import org.tracts.progress.Progress;
import org.tracts.regression.Regression;
import org.tracts.results.Estimate;
import org.tracts.results.Results;
import org.tracts.results.SearchSummary;
import org.tracts.results.Shrinking;
import org.tracts.results.Verdict;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.search.SearchOptions;
import org.tracts.suite.Method;
import org.tracts.tract.TractReader;

/** The time is a count of one phase's steps here, so that no test depends on a clock. */
final class TimeBudgetTest {
  private static final int SIZE = 80;

  private final List<String> warnings = new ArrayList<>();
  private Project project;

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    project = Project.ofNumbers(folder);
    project.replace(
        "tract.yaml", "scope:", "terms: {big: \"N.allInstances()->exists(value > 5)\"}\nscope:");
  }

  /** Each step of the slow phase takes one second. */
  private Results run(String slow, int seconds, int search, Optional<Double> limit) {
    AtomicLong nanos = new AtomicLong();
    Progress clock =
        new Progress() {
          private volatile String current = "";

          @Override
          public void begin(String phase, int steps) {
            current = phase;
          }

          @Override
          public void warn(String warning) {
            warnings.add(warning);
          }

          @Override
          public void step() {
            nanos.addAndGet(current.equals(slow) ? Duration.ofSeconds(1).toNanos() : 0);
          }
        };
    SamplingOptions sampling =
        new SamplingOptions(
            SampleSize.of(SIZE), Method.RANDOM, 0, 1, SamplingOptions.DEFAULT_SOLVER_BUDGET);
    Deadline deadline = Deadline.after(Duration.ofSeconds(seconds), nanos::get);
    return new Pipeline(sampling, project.path("out"), clock)
        .on(WorkerHost.THREAD)
        .with(SearchOptions.of(search).triaging(slow.equals("Examples")))
        .run(
            TractReader.read(project.path("tract.yaml")),
            new Regression(
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                limit,
                Optional.empty(),
                false,
                false,
                deadline),
            RunCommand.reports(project.path("out/copy")))
        .results();
  }

  @Test
  void whatWasNotRunIsUnknownAndAFailureIsStillShrunk() throws IOException {
    project.module("M.atl", "if n.value > 7 then 0 else n.value endif");
    Estimate whole = run("", 1, 0, Optional.empty()).estimate();
    Results cut = run("Running", 50, 100, Optional.empty());

    assertThat(cut.verdict()).isEqualTo(Verdict.FAIL);
    assertThat(cut.strata()).allMatch(stratum -> stratum.runs() == 20 && stratum.notRun() == 20);
    assertThat(cut.estimate().rate()).isNull();
    assertThat(cut.estimate().low()).isLessThan(whole.low());
    assertThat(cut.estimate().high()).isGreaterThan(whole.high()).isGreaterThan(0.5);
    assertThat(cut.failures().get(0).estimate().rate()).isNull();
    assertThat(cut.failures().get(0).shrinking().outcome()).isEqualTo(Shrinking.Outcome.FINISHED);
    assertThat(cut.search().cutShort()).contains(SearchSummary.Stop.NO_TIME);
    assertThat(project.path("out/copy/report.html"))
        .content()
        .contains(Results.OUT_OF_TIME)
        .doesNotContain("(estimate:");
    assertThat(run("Running", 50, 0, Optional.of(0.5)).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
  }

  @Test
  void examplesThatHadNoTimeLeaveTheCausesWithoutTriage() throws IOException {
    project.module("M.atl", "n.lost");
    for (int i = 0; i < 18; i++) {
      project.write("real/" + i + ".xmi", Project.number(i));
    }
    project.replace("tract.yaml", "scope:", "examples: real\nscope:");

    Results cut = run("Examples", 20, 0, Optional.empty());

    assertThat(cut.examples()).anyMatch(example -> example.obstacle().equals(Results.OUT_OF_TIME));
    assertThat(cut.causes()).hasSize(1);
    assertThat(warnings).noneMatch(warning -> warning.contains("triage"));
  }

  @Test
  void soIsWhatWasNotDrawnAlsoInAReplay() {
    Results cut = run("Drawing", 80, 0, Optional.empty());

    assertThat(cut.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(cut.strata()).allMatch(stratum -> stratum.runs() == 16 && stratum.notRun() == 24);
    assertThat(cut.estimate().high()).isGreaterThan(0.6);
    project.expect(3, "run @ --suite @out --out @again", "Not run: 48 models");
    assertThat(project.results("again/copy").estimate()).isEqualTo(cut.estimate());
  }

  @Test
  void aSearchTakesTheTimeThatIsLeftAndTheEstimateStands() throws IOException {
    project.replace("same.ocl", "one(", "exists(");
    Results results = run("Searching", 10, 1_000_000, Optional.empty());

    assertThat(results.search().cutShort()).contains(SearchSummary.Stop.OUT_OF_TIME);
    assertThat(results.verdict()).isEqualTo(Verdict.PASS);
    assertThat(results.estimate().rate()).isZero();
  }

  @Test
  void aBudgetThatReadingTheTractSpendsLeavesEverythingUnknown() throws IOException {
    project.write("pinned/copy/a.xmi", Project.number(1));
    String run = "run @ --size 20 --time-budget 1ms --out @";
    project.expect(
        3,
        run + "out",
        "nothing is known",
        "Not run: 20 models",
        "a.xmi was not run: the time budget ran out");
    project.expect(3, run + "one --shard 1/2");
    project.expect(0, run.replace("1ms", "1.5h") + "two --shard 2/2");
    project.expect(
        3, "merge @one @two --out @merged", "0 of 10 models failed", "Not run: 10 models");
    project.expect(2, "run @ --time-budget soon", "such as 90s");
  }

  @Test
  void aLogGetsALineOfProgress() {
    StringWriter log = new StringWriter();
    Terminal terminal = new Terminal(new StringWriter(), log, false);
    terminal.begin("Running", 2_000);
    terminal.step();
    terminal.logProgress(Duration.ofSeconds(30));
    terminal.end();
    terminal.logProgress(Duration.ofSeconds(65));

    assertThat(log.toString().lines())
        .containsExactly("[0:30] Running: 1 of 2,000", "[1:05] Working");
  }
}
