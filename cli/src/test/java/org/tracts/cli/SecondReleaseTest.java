package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.results.Results;

/** The files in {@code release-2} were written by 0.2.0, and are never to be written anew. */
final class SecondReleaseTest {
  private Project project;

  @BeforeEach
  void unpack(@TempDir Path folder) throws IOException {
    project = new Project(folder);
    project.copy(Path.of("src/test/resources/release-2"), "");
  }

  @Test
  void aRunOpensAndReplaysToTheSameEstimate() throws IOException {
    Results stored = project.results("run/books");

    project.expect(
        1,
        "run @tract.yaml --suite @run --baseline @run --out @out",
        "0 new, 0 fixed",
        "Population: generative");

    assertThat(stored.failed()).isPositive();
    assertThat(project.results("out/books").estimate()).isEqualTo(stored.estimate());
  }

  @Test
  void itsBaselineFileStillGates() {
    project.expect(0, "run @tract.yaml --suite @run --fail-on-new --out @out", "no new cause");
  }

  @Test
  void itsShardsMergeToTheSameEstimate() throws IOException {
    project.expect(1, "merge @shards/1 @shards/2 --out @out", "models failed");

    assertThat(project.results("out/books").estimate())
        .isEqualTo(project.results("run/books").estimate());
  }
}
