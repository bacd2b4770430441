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
import org.tracts.store.Folders;

/**
 * The tract draws a few numbers, which the transformation is to copy, and gets wrong in two ways.
 */
final class ShardsTest {
  @TempDir private Path folder;
  private Project project;

  @BeforeEach
  void prepare() throws IOException {
    project = Project.ofNumbers(folder);
    project.replace("n.emf", "value; }", "value; } class Rare extends N {}");
    project.replace("same.ocl", "one(", "exists(");
    project.replace(
        "tract.yaml",
        "1..10}}",
        """
        1..10}, objects: {N: 1..3, Rare: 0..1}, roots: {N: 1..4, Rare: 0..1}}
        terms:
          small: N.allInstances()->exists(value < 3)""");
    module(10);
  }

  private void module(int wrongOn) throws IOException {
    project.write(
        "M.atl",
        """
        module M; create O : N from I : N;
        rule Copy { from n : N!N to m : N!N (
          value <- if n.value = %d then 0 else if n.value = 7 then n.lost else n.value endif endif) }
        """
            .formatted(wrongOn));
  }

  private Map<String, String> files(String out) throws IOException {
    Map<String, String> files = project.files(out + "/copy");
    files.replaceAll((path, text) -> text.replaceAll(" time=\"[\\d.]+\"", ""));
    return files;
  }

  private long models(String out) throws IOException {
    return files(out).keySet().stream().filter(file -> file.startsWith("models")).count();
  }

  private void mergedEqualsWhole(String command, int count) throws IOException {
    int status = project.tracts(command + " --out @out");
    assertThat(status).as(project.said()).isIn(0, 1);
    String whole = project.said();
    Map<String, String> expected = files("out");
    long all = models("out");
    Folders.delete(folder.resolve("out"));
    StringBuilder merge = new StringBuilder("merge --out @out");
    long shared = 0;
    for (int i = count; i >= 1; i--) {
      assertThat(project.tracts(command + " --shard " + i + "/" + count + " --out @s" + i))
          .as(project.said())
          .isIn(0, 1);
      assertThat(project.said()).doesNotContain("%");
      if (whole.contains("Population:")) {
        assertThat(project.said()).contains("Population: generative");
      }
      assertThat(models("s" + i)).isLessThan(all);
      shared += models("s" + i);
      merge.append(" @s").append(i).append("/copy");
    }
    assertThat(shared).isEqualTo(all);
    assertThat(project.tracts(merge.toString())).as(project.said()).isEqualTo(status);
    assertThat(files("out")).isEqualTo(expected);
    assertThat(project.said().lines()).containsExactlyInAnyOrderElementsOf(whole.lines().toList());
  }

  @ParameterizedTest
  @CsvSource({
    "sample @. --size 400, 7",
    "sample @. --size 3, 6",
    "sample @. --size 20 --method enumerate, 3",
    "run @. --size 60, 3",
    "run @. --exhaustive --objects N=1..2 --objects Rare=0, 3",
    "enumerate @. --objects N=1..2, 3"
  })
  void mergedShardsAreTheWholeByteForByte(String command, int count) throws IOException {
    mergedEqualsWhole(command, count);
  }

  @Test
  void soAreThoseOfAStoredSuiteWithPinsABaselineAndAGate() throws IOException {
    assertThat(project.tracts("run @. --size 40 --pin --out @old")).isEqualTo(1);
    module(9);
    mergedEqualsWhole("run @. --suite @old --baseline @old --max-failure-rate 0.9", 2);
    assertThat(project.said()).contains("Pinned:", "Gate:", "Since the baseline");
  }

  @Test
  void aLimitCutsMergedShardsWhereItCutsTheWhole() throws IOException {
    project.tracts("enumerate @. --limit 100 --out @whole");
    project.tracts("enumerate @. --limit 100 --shard 1/2 --out @s1");
    project.tracts("enumerate @. --limit 100 --shard 2/2 --out @s2");
    assertThat(project.tracts("merge @s1 @s2 --out @out")).isZero();
    assertThat(files("out")).isEqualTo(files("whole"));
    assertThat(models("out")).isEqualTo(100);
  }

  @Test
  void aMissingRepeatedOrForeignShardIsRefusedByName() {
    for (int i = 1; i <= 3; i++) {
      project.tracts("sample @. --size 9 --shard " + i + "/3 --out @s" + i);
    }
    project.tracts("sample @. --size 9 --shard 3/3 --seed 1 --out @seed");
    project.tracts("sample @. --size 12 --shard 3/3 --out @size");
    project.tracts("sample @. --size 9 --shard 3/4 --out @four");
    project.tracts("sample @. --size 9 --shard 3/3 --objects N=1..2 --out @scope");
    project.tracts("sample @. --size 9 --out @whole");
    Map.of(
            "@s1 @s3", "shard 2/3 of 'copy' is missing",
            "@s2", "shards 1/3, 3/3 of 'copy' are missing",
            "@s1 @s2 @s3 @s2/copy", "s2/copy: shard 2/3 is repeated",
            "@seed @s1 @s2", "seed/copy: shard 3/3 is foreign.*differs in --seed",
            "@s1 @s2 @size", "size/copy: shard 3/3 is foreign.*the sample's size",
            "@s1 @s2 @four", "four/copy: shard 3/4 is foreign.*one of 4 shards",
            "@s1 @s2 @scope", "scope/copy: shard 3/3 is foreign.*scope or terms",
            "@s1 @s2 @whole/copy", "whole/copy: this is no shard",
            "@s1 @s2 @none", "none: no such folder")
        .forEach(
            (folders, message) -> {
              assertThat(project.tracts("merge --out @out " + folders)).as(folders).isEqualTo(2);
              assertThat(project.said()).containsPattern(message);
            });
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aShardOfAnotherTransformationOrContractIsForeign() throws IOException {
    project.tracts("run @. --size 4 --shard 1/2 --out @s1");
    module(9);
    project.tracts("run @. --size 4 --shard 2/2 --out @s2");
    assertThat(project.tracts("merge @s1 @s2 --out @out")).isEqualTo(2);
    assertThat(project.said()).contains("it differs in the transformation");
    project.write("same.ocl", "context src::N inv same: true");
    project.tracts("run @. --size 4 --shard 1/2 --out @s1");
    assertThat(project.tracts("merge @s1 @s2 --out @out")).isEqualTo(2);
    assertThat(project.said()).contains("it differs in the target metamodel or the constraints");
  }

  @Test
  void aDamagedOrNewerShardIsRefused() throws IOException {
    project.tracts("sample @. --size 4 --shard 1/1 --out @s");
    project.write("s/copy/models/1/1.xmi", "");
    assertThat(project.tracts("merge @s --out @out")).isEqualTo(2);
    assertThat(project.said()).contains("1.xmi: this file of shard 1/1 is lost or changed");
    String manifest = Files.readString(folder.resolve("s/copy/shard.json"));
    project.write("s/copy/shard.json", manifest.replace("models/1/1.xmi", "models/../../1.xmi"));
    assertThat(project.tracts("merge @s --out @out")).isEqualTo(2);
    assertThat(project.said()).contains("shard.json: this file is damaged");
    project.write("s/copy/shard.json", manifest.replace("\"format\": 1", "\"format\": 2"));
    assertThat(project.tracts("merge @s --out @out")).isEqualTo(2);
    assertThat(project.said()).contains("this has format 2");
  }

  @ParameterizedTest
  @CsvSource({
    "sample @. --size 4 --shard 2/2 --out @s, this holds shard 1/2",
    "run @. --suite @s --out @out, join them all with 'tracts merge'",
    "run @. --shard 1/2 --fail-fast --out @out, --fail-fast cannot stop the other shards",
    "run @. --shard 1/2 --pin --out @out, --pin needs the whole run",
    "sample @. --shard 0/2 --out @out, I runs from 1 to N",
    "sample @. --shard 2 --out @out, --shard takes I/N",
    "sample @. --shard 1/10001 --out @out, limited to 10"
  })
  void whatWouldLoseWorkOrMisleadIsRefused(String command, String message) {
    project.tracts("sample @. --size 4 --shard 1/2 --out @s");
    assertThat(project.tracts(command)).isEqualTo(2);
    assertThat(project.said()).contains(message);
  }
}
