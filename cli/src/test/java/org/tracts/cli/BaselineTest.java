package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.results.Changes;

/** A baseline calls a failure fixed only where the run would have shown it. */
final class BaselineTest {
  private static final String FIRST = "run @ --size 60 --out @old";

  private Project project;

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    project = Project.ofNumbers(folder);
    project.moduleWrongOn(10);
  }

  private Changes since(String baseline, String options) {
    assertThat(project.tracts("run @ --out @new --baseline " + baseline + " " + options))
        .as(project.said())
        .isNotEqualTo(2);
    return project.results("new/copy").baseline();
  }

  @Test
  void aNamelessConstraintKeepsItsIdWhereverItStands() throws IOException {
    project.write("same.ocl", "context trg::N inv: value <> 0");
    project.expect(1, FIRST);
    List<String> old = List.of(project.results("old/copy").failures().get(0).id());

    project.write("same.ocl", "context trg::N inv: value <> 5\ninv :\n  value<>0 -- as before");
    Changes changes = since("@old", "--size 60");
    assertThat(changes.kept()).isEqualTo(old);
    assertThat(changes.added()).hasSize(1);

    project.write("same.ocl", "context trg::N inv: value <> 5");
    changes = since("@old", "--size 60");
    assertThat(changes.added()).hasSize(1);
    assertThat(changes.unchecked()).isEqualTo(old);
  }

  @Test
  void theBaselinesOwnModelIsRunAgain() throws IOException {
    project.expect(1, FIRST);
    project.replace("tract.yaml", "1..10", "1..9");
    assertThat(since("@old", "--size 5").kept()).containsExactly("constraint-same");

    project.module("M.atl", "if n.value = 10 then n.lost else n.value endif");
    assertThat(since("@old", "--size 5").unchecked()).containsExactly("constraint-same");

    project.module("M.atl", "n.value");
    assertThat(since("@old", "--size 5").fixed()).containsExactly("constraint-same");
  }

  @Test
  void withoutThatModelItTakesEnoughDrawsOfTheSamePopulation() throws IOException {
    project.expect(1, FIRST);
    Files.copy(project.path("old/copy/results.json"), project.path("last.json"));
    project.module("M.atl", "n.value");

    assertThat(since("@last.json", "--size 60").fixed()).hasSize(1);
    assertThat(since("@last.json", "--size 3").unchecked()).hasSize(1);
    project.replace("tract.yaml", "1..10", "1..9");
    assertThat(since("@last.json", "--size 60").unchecked()).hasSize(1);
  }

  @Test
  void aModelThatWasEditedIsNoWitness() throws IOException {
    project.expect(1, FIRST);
    project.write("old/copy/failures/constraint-same/source.xmi", Project.number(1));
    project.replace("tract.yaml", "1..10", "1..9");
    assertThat(since("@old", "--size 60").unchecked()).hasSize(1);
  }

  @Test
  void resultsThatDoNotRecordTheirSampleNeedTheSameCounts() throws IOException {
    project.expect(1, FIRST);
    project.write(
        "last.json",
        Files.readString(project.path("old/copy/results.json")).replace("\"sample\"", "\"other\""));
    project.module("M.atl", "n.value");
    assertThat(since("@last.json", "--size 60").fixed()).hasSize(1);

    project.replace("tract.yaml", "1..10", "1..2");
    assertThat(since("@last.json", "--size 60").unchecked()).hasSize(1);
  }

  @Test
  void aFailureWhoseOracleIsGoneIsNotFixed() throws IOException {
    project.module("Old.atl", "n.value");
    project.expect(1, FIRST + " --against @Old.atl");
    project.replace("tract.yaml", "same.ocl", "null");

    assertThat(since("@old", "--size 60").unchecked())
        .containsExactlyInAnyOrder("constraint-same", "difference-N.value");
  }
}
