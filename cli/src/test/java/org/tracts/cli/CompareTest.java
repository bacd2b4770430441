package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A comparison claims a difference only where the draws show one. */
final class CompareTest {
  private static final String RUN = "run @ --size 40 --shrink-budget 0 --out @";
  private static final String MODULE =
      "if n.value = 10 then 0 else\nif n.value < %d then n.lost else n.value endif endif";

  private Project project;

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    project = Project.ofNumbers(folder);
    project.module("M.atl", MODULE.formatted(0));
    project.expect(1, RUN + "old");
  }

  @Test
  void anotherSeedIsNoDifference() throws IOException {
    project.expect(1, RUN + "new --seed 2");
    assertThat(project.results("new/copy").failed())
        .isNotEqualTo(project.results("old/copy").failed());
    project.expect(
        0,
        "compare @old @new/copy",
        "The intervals overlap",
        "Seen in both: 1 cause",
        "no difference shown");
    assertThat(project.said()).doesNotContain("unreached", "Seen only");

    Files.delete(project.path("new/copy/suite.json"));
    project.expect(0, "compare @old @new", "The intervals overlap", "new not estimated");
  }

  @Test
  void aFrequentNewCrashIsOne() throws IOException {
    project.module("M.atl", "\n" + MODULE.formatted(10));
    project.expect(1, RUN + "new");
    project.expect(
        0,
        "compare @old @new",
        "has risen",
        "Seen only in the new run: 1 cause\n  Crash in Copy (M.atl:4)",
        "more frequent",
        "unreached only in the new run: M.atl:4, else in Copy",
        "unreached only in the old run: M.atl:3, then in Copy");
    project.expect(0, "compare @new @old", "has fallen", "less frequent");

    project.replace("tract.yaml", "1..10", "1..9");
    project.expect(1, RUN + "new");
    project.expect(0, "compare @old @new", "the populations differ");
    assertThat(project.said()).doesNotContain("frequent", "risen");
  }

  @Test
  void whatIsNoRunIsBadInput() throws IOException {
    project.expect(2, "compare @old @absent", "no such file");
    project.expect(0, "baseline @ --out @old");
    project.expect(2, "compare @old @baselines", "this holds no results.json");
    project.expect(2, "compare @old @baselines/copy.json", "this is a baseline");
    project.replace("old/copy/results.json", "\"kind\": \"constraint\"", "\"kind\": null");
    project.expect(2, "compare @old @old", "damaged");
  }
}
