package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.collect.Lists;
import org.tracts.execution.WorkerHost;
import org.tracts.pipeline.Pipeline;
import org.tracts.progress.Progress;
import org.tracts.results.ModelOrigin;
import org.tracts.results.Results;
import org.tracts.results.Run;
import org.tracts.results.SearchSummary;
import org.tracts.results.Verdict;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.search.SearchOptions;
import org.tracts.tract.TractReader;

/** What users see of the search, on a module whose crash no draw meets. */
final class SearchOutputsTest {
  private static final String RUN = "run @ --size 20 --out @out --search 600";

  @TempDir private Path folder;
  private Project project;

  @BeforeEach
  void write() throws IOException {
    project = Project.ofNumbers(folder);
    project.write("n.ocl", "context N inv natural: value >= 0");
    project.write(
        "tract.yaml",
        """
        name: copy
        source: {metamodel: n.emf, invariants: n.ocl}
        target: {metamodel: n.emf}
        source-target: same.ocl
        transformation: {atl: M.atl}
        scope: {total: 1}
        """);
    module("OclUndefined.value");
  }

  private void module(String onNeedle) throws IOException {
    project.write(
        "M.atl",
        """
        module M; create O : N from I : N;
        rule Copy { from n : N!N (n.value >= 0) to m : N!N (value <-
          if n.value - 80 = 8001
          then %s else n.value endif) }
        rule Negative { from n : N!N (n.value < 0) to m : N!N }
        """
            .formatted(onNeedle));
  }

  private Results results() {
    return project.results("out/copy");
  }

  @Test
  void aFindFailsEveryOutputAndLeavesTheEstimateAlone() {
    project.expect(
        0, "run @ --size 20 --out @plain --search 0", "Never fired: Negative.", "open: ");
    assertThat(project.said()).doesNotContain("Search:", "Kept:");
    assertThat(project.path("plain/copy/junit.xml")).content().doesNotContain("name=\"search\"");

    project.expect(
        1,
        RUN,
        "Crash: M.atl:4 on a model that the search made, and on no draw",
        "Failed: 1 failure outside the sample. In the sample, 0 of 20 models failed.",
        "runs reached 1 further point and found 1 failure.",
        "Never fired: Negative (dead).",
        "reached only by models that crash: 1 point, at M.atl:4",
        "M.atl:5 (Negative, never fired)",
        "the invariant natural",
        "Proved for all valid models");
    assertThat(results().estimate()).isEqualTo(project.results("plain/copy").estimate());
    assertThat(results().failures().get(0).foundBy()).containsExactly(ModelOrigin.SEARCH);
    assertThat(project.path("out/copy/junit.xml"))
        .content()
        .contains("failures=\"1\"")
        .containsPattern("name=\"search\"[^>]*>\\s*<failure");
    assertThat(project.path("out/copy/report.html"))
        .content()
        .contains(
            "id=\"search\"",
            "dead points",
            "the invariant natural",
            "never fired (dead)",
            "href=\"" + results().search().kept().get(0));
  }

  @Test
  void itIsOnByDefaultUnlessTheTractSaysOtherwise() throws IOException {
    String[] run = {"run", folder.toString(), "--size", "5", "--out", folder + "/out"};
    assertThat(Outcome.asTyped(run).out()).contains("of at most 20,000 runs", "Failed:");

    project.replace("tract.yaml", "name: copy", "name: copy\nsearch: 0");
    assertThat(Outcome.asTyped(run).out()).contains("Passed:").doesNotContain("Search:");
  }

  @Test
  void tooLittleCoverageIsInconclusiveAndDeadPointsCount() throws IOException {
    module("8081");
    project.expect(0, RUN + " --min-coverage 0.5", "which meets the 50% of --min-coverage.");
    project.expect(
        3,
        RUN + " --min-coverage 1",
        "is less than the 100%",
        "The total includes",
        "found no failure");
    assertThat(project.path("out/copy/junit.xml"))
        .content()
        .containsPattern("name=\"coverage\"[^>]*>\\s*<error");
  }

  @Test
  void aGatePutsUpWithAFindOnlyIfTheBaselineHasIt() {
    String gated = RUN + " --max-failure-rate 0.5";
    project.expect(0, "run @ --size 20 --out @clean --search 0");
    project.expect(1, gated + " --baseline @clean", "new: crash-M.atl-");
    project.expect(1, gated, "is within the limit", "fails the run unless --baseline has it");

    project.expect(0, gated + " --baseline @out", "The gate puts up with 1 failure");
    assertThat(project.path("out/copy/junit.xml")).content().contains("failures=\"0\"");
    project.expect(1, RUN + " --baseline @out", "1 still there");
  }

  @Test
  void aConstraintIsNamedUntilSomeModelMeetsItsCondition() throws IOException {
    module("8081");
    project.write(
        "same.ocl",
        "context trg::N inv rare: value * 3 = 24243 implies value > 0 inv never: value < 0 implies false");
    project.expect(
        0,
        "run @ --size 20 --out @out",
        "Held only because no model met their condition: rare, never.");

    project.expect(0, RUN, "Held only because no model met their condition: never.");
    assertThat(results().caveats().unmet()).containsExactly("never");
  }

  @Test
  void thePinnedSuiteCatchesARegressionWithNoSearch() throws IOException {
    module("8081");
    project.expect(0, RUN + " --pin-kept", "Kept: 2 models", "Now pinned:");
    assertThat(project.files("pinned/copy").values())
        .containsExactlyInAnyOrderElementsOf(project.files("out/copy/search").values());

    module("0");
    project.expect(1, "run @ --size 20 --out @out --search 0", "Pinned: 1 of 2 models failed");
    assertThat(project.files("out/copy").keySet()).noneMatch(file -> file.startsWith("search/"));
  }

  @Test
  void earlierResultsSeedASearchAsFarAsTheyAreStillValid() throws IOException {
    String brief = "run @ --size 20 --out @later --search 8";
    project.expect(1, RUN);
    project.expect(1, brief + " --search-from @out/copy/results.json", "Crash: M.atl:4");
    project.expect(
        0, brief.replace("8", "0") + " --search-from @out", "--search-from has no effect");

    project.replace("n.ocl", ">= 0", ">= 0 and value <> 8081");
    project.expect(0, brief + " --search-from @out", "passes over 2 of these 3 models");
    project.write("bad.xmi", Project.number(-1));
    project.expect(
        2, brief + " --search-from @bad.xmi", "bad.xmi:1", "leave it out of --search-from");
    project.expect(2, brief + " --search-from @nowhere", "no such file or folder");
  }

  @Test
  void shardsShareTheBudgetAndMergeWhatTheyFound() throws IOException {
    String run = "run @ --size 20 --search 1200 --max-failure-rate 0.5";
    project.expect(0, run + " --shard 1/2 --out @one", "600 runs");
    project.expect(0, run + " --shard 2/2 --out @two", "600 runs");
    project.expect(2, run + " --shard 2/2 --out @two --pin-kept", "needs the whole run");

    project.expect(
        1,
        "merge @one @two --out @out",
        "1,200 runs reached 1 further point and found 1 failure",
        "Never fired: Negative (dead).",
        "reached only by models that crash: 1 point");
    assertThat(results().search().kept())
        .hasSize(2)
        .containsExactlyInAnyOrderElementsOf(
            Lists.map(project.files("out/copy/search").keySet(), file -> "search/" + file));
  }

  @Test
  void oneBarShowsTheSearchAndOneThatIsStoppedDoesNotPass() throws IOException {
    module("8081");
    List<String> phases = new ArrayList<>();
    AtomicInteger steps = new AtomicInteger();
    Progress progress =
        new Progress() {
          @Override
          public void begin(String phase, int all) {
            phases.add(phase + " " + all);
            steps.set(0);
          }

          @Override
          public void step() {
            steps.incrementAndGet();
          }

          @Override
          public boolean isStopped() {
            return steps.get() > 700;
          }
        };
    Run run =
        new Pipeline(SamplingOptions.of(SampleSize.of(5), 0), project.path("out"), progress)
            .on(WorkerHost.THREAD)
            .with(SearchOptions.of(1000))
            .run(TractReader.read(project.path("tract.yaml")), RunCommand.reports(folder));

    assertThat(phases).endsWith("Running 0", "Searching 1000");
    assertThat(run.results().search().runs()).isEqualTo(steps.get()).isLessThan(800);
    assertThat(run.results().verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(project.path("out/copy/junit.xml"))
        .content()
        .containsPattern("name=\"search\"[^>]*>\\s*<error");
  }

  @Test
  @Timeout(120)
  @DisabledOnOs(OS.WINDOWS)
  void anInterruptKeepsWhatWasFoundAndRunsNoFurtherTract()
      throws IOException, InterruptedException {
    project.write("z.tract.yaml", "extends: tract.yaml");
    project.write("needle.xmi", Project.number(8081));
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dtracts.interactive=true",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "run",
                "--size=5",
                "--search=2000000000",
                "--search-from=needle.xmi",
                "--out=out")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    try (InputStream printed = process.getInputStream()) {
      Scanner bar = new Scanner(printed, StandardCharsets.UTF_8).useDelimiter("\r");
      assertThat(bar.tokens().anyMatch(line -> line.matches("Searching.* [1-9]\\d*/2000000000.*")))
          .isTrue();
      process.toHandle().destroy();

      assertThat(bar.tokens().collect(Collectors.joining()))
          .contains("Crash: M.atl:4", "It was interrupted", "Not run, after the interrupt: z");
      assertThat(process.waitFor()).isEqualTo(1);
    } finally {
      process.destroyForcibly();
    }
    assertThat(results().search().cutShort()).contains(SearchSummary.Stop.INTERRUPTED);
    assertThat(results().search().kept()).isNotEmpty();
  }
}
