package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.results.Pinned;
import org.tracts.results.Results;

/** Stored models that no longer fit are named, the rest run, and nothing passes on them. */
final class ChangedMetamodelTest {
  private static final String REPLAY = "run @ --suite @suite --shrink-budget 0 --out @out";

  private Project project;

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    project = Project.ofNumbers(folder);
    project.replace("n.emf", "value;", "value; attr boolean old;");
    project.expect(0, "sample @ --size 30 --out @suite");
  }

  @Test
  void pinnedModels() throws IOException {
    project.write("pinned/copy/a.xmi", Project.number(1).replace("/>", " old='true'/>"));
    project.write("pinned/copy/b.xmi", Project.number(20));
    project.write("pinned/copy/c.xmi", Project.number(30));
    project.replace("n.emf", " attr boolean old;", "");
    project.write("small.ocl", "context N inv small: value < 25");
    project.replace("tract.yaml", "source: {", "source: {invariants: small.ocl, ");
    String run = "run @ --size 5 --out @out";
    project.expect(
        3,
        run,
        "a.xmi was not run: it does not load: a.xmi:1: ",
        "'old'",
        "c.xmi was not run: it is not a valid source: ",
        "small",
        "0 of 5 models failed");
    assertThat(project.results("out/copy").pinned())
        .map(Pinned::stale)
        .containsExactly(true, false, true);
    assertThat(project.path("out/copy/junit.xml")).content().contains("errors=\"2\"");
    project.moduleWrongOn(20);
    project.expect(1, run, "b.xmi fails");
  }

  @Test
  void storedDrawsCountAsUnknownInOneProcessAndInShards() throws IOException {
    long old =
        project.files("suite/copy/models").values().stream()
            .filter(xmi -> xmi.contains("old="))
            .count();
    project.replace("n.emf", " attr boolean old;", "");
    project.expect(
        3, REPLAY, "The source side has changed", ".xmi does not load: ", "not guaranteed");
    Results results = project.results("out/copy");
    Map<String, String> stale = results.draws().outdated().orElseThrow().stale();
    assertThat(stale).hasSize((int) old).isNotEmpty();
    assertThat(results.runs()).isEqualTo(30 - old).isPositive();
    assertThat(results.estimate().rate()).isNull();
    assertThat(results.estimate().high()).isGreaterThan(old / 30.0);

    project.expect(3, REPLAY + "1 --shard 1/2");
    project.expect(3, REPLAY + "2 --shard 2/2");
    project.expect(3, "merge @out1 @out2 --out @merged");
    assertThat(project.results("merged/copy").draws().outdated())
        .isEqualTo(results.draws().outdated());
    assertThat(project.results("merged/copy").estimate()).isEqualTo(results.estimate());

    project.module("M.atl", "0");
    project.expect(1, REPLAY, "Constraint same");
  }

  @Test
  void drawsThatAllStillLoadSayNothingOfANewFeature() throws IOException {
    project.replace("n.emf", "old;", "old; attr String name;");
    project.expect(
        3,
        REPLAY + " --max-failure-rate 0.5",
        "0 of 30 models failed",
        "The source side has changed");
    assertThat(project.path("out/copy/junit.xml")).content().contains("name=\"stored suite\"");
    project.expect(3, "run @ --suite @out --out @out");
  }
}
