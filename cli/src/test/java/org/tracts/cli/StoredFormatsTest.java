package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.results.Results;

/**
 * The files in {@code release-1} were written by that release, and are never to be written anew.
 */
final class StoredFormatsTest {
  private Project project;

  @BeforeEach
  void unpack(@TempDir Path folder) throws IOException {
    project = new Project(folder);
    project.copy(Path.of("src/test/resources/release-1"), "");
  }

  @Test
  void aRunOpensAndReplaysInPlaceToTheSameCounts() throws IOException {
    Results stored = project.results("run/books");
    Map<String, String> models = project.files("run/books/models");
    assertThat(stored.failed()).isEqualTo(6);

    project.expect(
        1,
        "run @tract.yaml --suite @run --baseline @run --out @run",
        "Pinned: 1 of 1 model failed",
        "0 new, 0 fixed, 2 still there.");
    assertThat(project.results("run/books").estimate()).isEqualTo(stored.estimate());
    assertThat(project.files("run/books/models")).isEqualTo(models);
    project.expect(1, "run @tract.yaml --suite @run --out @again", "Population: uniform");
  }

  @Test
  void theFailuresOfABaselineAreSeenToBeFixed() throws IOException {
    project.replace("Catalogue.atl", " (b.pages < 6)", "");
    project.expect(
        0,
        "run @tract.yaml --suite @sample --baseline @run --out @out",
        "0 of 12 models failed",
        "Pinned: 0 of 1",
        "0 new, 2 fixed, 0 still there.");
    assertThat(project.results("out/books").estimate().guaranteed()).isTrue();
  }

  @Test
  void aRunIsComparedWithOneOfTodayAndMadeABaseline() throws IOException {
    project.expect(0, "baseline @tract.yaml --out @run", "with 2 failures");
    project.expect(0, "run @tract.yaml --suite @run --fail-on-new --out @out", "no new cause");
    project.expect(
        0,
        "compare @run @out",
        "The intervals overlap",
        "Seen in both: ",
        "Coverage: old not recorded; new ");
    assertThat(project.said()).doesNotContain("Seen only");
  }

  @Test
  void exhaustiveAndNegativeSuitesReplay() {
    project.expect(
        1,
        "run @small.tract.yaml --suite @exhaustive --out @out",
        "1 of 2 models failed",
        "the count is exact");
    project.expect(
        1,
        "run @tract.yaml --suite @invalid --out @out",
        "4 of 4 models failed",
        "Accepted a model that breaks Book::inv#2");
  }

  @Test
  void shardsOfEveryCommandMerge() throws IOException {
    project.expect(
        1, "merge @shards/run-1 @shards/run-2 --out @a", "Pinned: 1 of 1", "2 still there");
    assertThat(project.results("a/books").estimate())
        .isEqualTo(project.results("run/books").estimate());
    assertThat(project.files("a/books/failures")).isEqualTo(project.files("run/books/failures"));
    project.expect(0, "merge @shards/sample-1 @shards/sample-2 --out @b", "4 models drawn");
    project.expect(1, "run @tract.yaml --suite @b --out @c", "of 4 models failed");
    project.expect(0, "merge @shards/enumerate-1 @shards/enumerate-2 --out @d");
    assertThat(project.files("d/small/models")).hasSize(3);
    project.expect(0, "merge @shards/mutate-1 @shards/mutate-2 --out @e", "of 11 mutants");
  }

  @Test
  void aStratumThatWasOnlyCheckedStaysWithoutAGuarantee() throws IOException {
    project.replace("sample/books/suite.json", "\"exact\"", "\"checked\"");
    project.replace("Catalogue.atl", " (b.pages < 6)", "");

    project.expect(
        3, "run @tract.yaml --suite @sample --max-failure-rate 0.9 --out @out", "not guaranteed");
  }

  @Test
  void aSuiteWithoutDigestsInWhichAStratumIsOneModelIsNotGuaranteed() throws IOException {
    for (int i = 2; i <= 9; i++) {
      project.write(
          "sample/books/models/2/" + i + ".xmi",
          Files.readString(project.path("sample/books/models/2/1.xmi")));
    }
    project.expect(1, "run @tract.yaml --suite @sample --out @out", "not guaranteed");
  }

  @ParameterizedTest
  @CsvSource({
    "sample/books/suite.json, run @tract.yaml --suite @sample",
    "run/books/results.json, run @tract.yaml --baseline @run",
    "shards/run-2/books/shard.json, merge @shards/run-1 @shards/run-2"
  })
  void aNewerFormatIsRefused(String file, String command) throws IOException {
    project.replace(file, "\"format\": 1", "\"format\": 99");
    project.expect(2, command + " --out @out", "this has format 99", "use a newer one");
  }

  @Test
  void aTractFileMayGiveItsFormat() throws IOException {
    project.replace("tract.yaml", "name:", "format: 1\nname:");
    project.expect(0, "plan @tract.yaml --out @out");
    project.replace("tract.yaml", "format: 1", "format: 99\nnovelty: 1");
    project.expect(2, "plan @small.tract.yaml --out @out", "tract.yaml:1:9: this has format 99");
  }

  @Test
  void aKeyThatEveryReleaseWroteIsStillRequired() throws IOException {
    project.replace("sample/books/suite.json", "\"weight\": 0.25,", "");
    project.expect(
        2, "run @tract.yaml --suite @sample --out @out", "this file is damaged", "weight");
  }
}
