package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A build with known failures is green, and still turns red on a new fault. */
final class FailOnNewTest {
  private static final String RUN = "run @ --size 40 --shrink-budget 0 --out @out --fail-on-new";
  private static final String ACCEPT = "baseline @ --out @out";
  private static final String KNOWN = "if n.value = 10 then 0 else\n%s endif";
  private static final String CRASH = "if n.value = 3 then n.lost else n.value endif";

  private Project project;

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    project = Project.ofNumbers(folder);
    otherwise("n.value");
  }

  private void otherwise(String value) throws IOException {
    project.module("M.atl", KNOWN.formatted(value));
  }

  private void accept() {
    project.expect(1, RUN, "There is no baseline at", "so every cause is new", "tracts baseline");
    project.expect(0, ACCEPT, "copy.json, with 1 failure of 1 cause", "accepted: constraint-same");
  }

  private void assertRedCases(int failures) {
    assertThat(project.path("out/copy/junit.xml"))
        .content()
        .contains("failures=\"" + failures + "\" errors=\"0\"", "name=\"new causes\"");
  }

  @Test
  void onlyANewCauseFailsTheBuild() throws IOException {
    accept();
    assertThat(project.path("baselines/copy.json"))
        .content()
        .startsWith("{\n  \"format\": 1")
        .hasSizeLessThan(1_500);
    project.expect(0, RUN + " --seed 5", "Gate: no new cause, and 1 that the baseline has.");
    assertRedCases(0);
    project.expect(1, RUN + " --max-failure-rate 0.001", "above the limit");

    otherwise(CRASH);
    project.expect(1, RUN, "Gate: 1 new cause, and 1 that", "new cause: Crash in Copy (M.atl:3)");
    assertRedCases(2);
    project.expect(1, RUN + " --max-failure-rate 0.9", "within the limit");
    project.expect(0, ACCEPT, "accepted: crash-M.atl-Copy-");
    otherwise("\n\n" + CRASH);
    project.expect(0, RUN, "2 still there");

    otherwise("n.value");
    project.expect(0, RUN, "1 fixed", "To keep what is fixed from coming back");
    project.expect(0, ACCEPT + " --add", "2 failures");
    project.expect(0, ACCEPT, "no longer accepted: crash-");
  }

  @Test
  void aNewFaultBehindAKnownFailureShowsInTheRate() throws IOException {
    accept();
    otherwise("if n.value > 2 then 0 else n.value endif");
    project.expect(1, RUN, "Gate: no new cause", "The failure rate has risen");
    assertRedCases(1);
    project.replace("tract.yaml", "1..10", "2..10");
    project.expect(0, RUN, "A rise in the rate would go unseen");
  }

  @Test
  void andInAModelThatPassedBefore() throws IOException {
    project.write("pinned/copy/known.xmi", Project.number(10));
    project.write("pinned/copy/good.xmi", Project.number(20));
    project.write("real/known.xmi", Project.number(10));
    project.write("real/good.xmi", Project.number(30));
    project.replace("tract.yaml", "scope:", "examples: real\nscope:");
    accept();
    project.expect(0, RUN);
    assertRedCases(0);

    otherwise("if n.value > 10 then 0 else n.value endif");
    project.expect(1, RUN, "fails now: example real/good.xmi", "fails now: pinned good.xmi");
    assertRedCases(3);
    project.expect(1, RUN + " --fail-fast", "No drawn model was run");
  }

  @Test
  void aRetryAgainstTheLastResultsStaysRed() throws IOException {
    accept();
    String rolling = RUN + " --baseline @out";
    project.expect(0, RUN);
    project.expect(0, rolling);
    otherwise(CRASH);
    project.expect(1, rolling, "1 new cause");
    project.expect(1, rolling, "1 new cause");
  }

  @Test
  void aKnownCrashOnEveryModelShowsNothing() throws IOException {
    project.module("M.atl", "n.lost");
    project.expect(1, RUN);
    project.expect(0, ACCEPT);
    project.expect(3, RUN, "which shows nothing");
  }

  @Test
  void failFastPassesOverWhatIsKnown() throws IOException {
    accept();
    project.expect(0, RUN + " --fail-fast", "of 40 models failed");
    otherwise(CRASH);
    project.expect(1, RUN + " --fail-fast", "1 new cause", "--fail-fast stopped the run");
  }

  @Test
  void aNewFailureOfAKnownCauseIsListedAndPutUpWith() throws IOException {
    String rule = "\nrule %s { from n : N!N (n.value = %d) to m : N!N }";
    project.module("M.atl", "n.value");
    String module =
        Files.readString(project.path("M.atl"))
            + rule.formatted("One", 3)
            + rule.formatted("Two", 2);
    project.write("M.atl", module);
    project.expect(1, RUN);
    project.expect(0, ACCEPT, "2 failures of 1 cause");
    project.write("M.atl", module + rule.formatted("Three", 1));
    project.expect(0, RUN, "no new cause", "new: crash-M.atl-Copy-Three-");
    project.expect(3, RUN + " --fail-fast", "stopped at a new failure of a known cause");
  }

  @Test
  void theMergeOfShardsDecides() throws IOException {
    accept();
    for (int status = 0; status <= 1; status++) {
      for (String shard : new String[] {"1", "2"}) {
        String out = "@" + status + shard + " --shard " + shard + "/2";
        project.expect(0, RUN.replace("@out", out), "Only the merge can tell");
      }
      project.expect(status, "merge @%d1 @%1$d2 --out @out".formatted(status), "Gate: ");
      otherwise(CRASH);
    }
    project.expect(
        1, RUN.replace("@out --fail-on-new", "@other --shard 2/2 --baseline @baselines"));
    project.expect(2, "merge @11 @other --out @out", "--fail-on-new");
  }

  @Test
  void aBaselineGoesWhereItIsAskedAndReplacesNothingElse() throws IOException {
    project.expect(2, ACCEPT, "'tracts run' writes them");
    project.expect(1, RUN + " --baseline @ci/known.json", "known.json yet", "--to ");
    project.expect(0, ACCEPT + " --to @ci/known.json");
    project.expect(0, RUN + " --baseline @ci/known.json");
    project.expect(2, ACCEPT + " --to @out/copy/results.json", "this is no baseline");
    project.replace("ci/known.json", "\"format\": 1", "\"format\": 2");
    project.expect(2, RUN + " --baseline @ci/known.json", "use a newer one");
  }
}
