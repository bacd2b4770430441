package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Expected targets, what a comparison ignores, and checking a folder. */
final class ExpectedTest {
  private static final String RUN = "run @tract.yaml --size 2 --out @out";
  private static final String UPDATE = RUN + " --update-expected";

  private Project project;

  @BeforeEach
  void writeExamples(@TempDir Path folder) throws IOException {
    project = Project.ofNumbers(folder);
    project.replace("tract.yaml", "source-target: same.ocl", "examples: in\nexpected: in/expected");
    project.write("in/a.xmi", Project.number(21));
    project.write("in/b.xmi", Project.number(22));
  }

  @Test
  void updatingWritesWhatDiffersAndKeepsWhatItReplaces() throws IOException {
    project.expect(3, RUN, "--update-expected");
    String own = "<!-- mine -->" + Project.number(21);
    project.write("in/expected/a.out", own);
    project.write("in/expected/gone.xmi", Project.number(1));
    project.expect(0, RUN, "no expected target: in/b.xmi", "belong to no example: gone.xmi");
    project.expect(0, UPDATE, "Wrote", "Unchanged: 1");
    assertThat(project.results("out/copy").examples()).hasSize(2);

    project.moduleWrongOn(21);
    project.expect(
        1, RUN, "Unexpected target for in/a.xmi", "is '0', and in the expected target '21'");
    assertThat(project.results("out/copy").failures())
        .singleElement()
        .satisfies(failure -> assertThat(failure.count()).isZero())
        .satisfies(failure -> assertThat(failure.suspects().get(0).rule()).isEqualTo("Copy"));
    project.expect(1, "check @tract.yaml --source @in/a.xmi", "Unexpected target");
    project.expect(0, UPDATE, "Replaced");
    project.module("M.atl", "n.value");
    project.expect(0, UPDATE, "a.out.orig2");
    assertThat(project.files("in/expected"))
        .containsEntry("a.out.orig", own)
        .containsOnlyKeys("a.out", "a.out.orig", "a.out.orig2", "b.xmi", "gone.xmi");
  }

  @Test
  void aTargetThatFailsIsNotStored() throws IOException {
    project.replace("tract.yaml", "examples:", "source-target: same.ocl\nexamples:");
    project.moduleWrongOn(21);
    project.expect(1, UPDATE, "Did not write", "in/a.xmi fails with constraint-same");
    assertThat(project.files("in/expected")).containsOnlyKeys("b.xmi");
  }

  @Test
  void aStoredTargetThatIsNotComparedIsNoPass() throws IOException {
    project.expect(0, UPDATE);
    project.write("positive.ocl", "context N inv small: value < 22");
    project.replace(
        "tract.yaml",
        "source: {metamodel: n.emf",
        "source: {invariants: positive.ocl, metamodel: n.emf");
    project.expect(3, RUN, "in/b.xmi is no valid source, so its expected target was not compared");
    assertThat(project.path("out/copy/junit.xml")).content().contains("was not compared");
    project.write("in/b.xmi", "<n:N");
    project.expect(3, RUN, "its expected target was not compared");
    Files.delete(project.path("in/expected/b.xmi"));
    project.expect(0, RUN);
    project.replace("tract.yaml", "examples:", "reference: {ignore: N}\nexamples:");
    project.expect(3, RUN, "leaves nothing of in/expected/a.xmi to compare");
  }

  @Test
  void updatingReplacesOnlyTargets() throws IOException {
    project.write("in/expected/a.md", "Why 21.");
    project.expect(0, UPDATE);
    assertThat(project.files("in/expected")).containsOnlyKeys("a.md", "a.xmi", "b.xmi");
    project.replace(
        "tract.yaml", "expected: in/expected", "expected: {in/a.xmi: n.emf, in/b.xmi: M.atl}");
    project.expect(1, UPDATE, "is paired with a file of the tract itself");
    assertThat(project.files("").keySet()).noneMatch(name -> name.endsWith(".orig"));
  }

  @Test
  void aComparisonThatIgnoresEverythingIsVacuous() throws IOException {
    project.replace("tract.yaml", "expected: in/expected", "reference: {atl: M.atl, ignore: N}");
    project.expect(3, RUN, "reference.ignore leaves nothing of any target");
    project.replace("tract.yaml", "reference:", "inverse:");
    project.expect(3, RUN, "inverse.ignore leaves nothing of any source");
  }

  @Test
  void aDifferenceThatIsIgnoredIsNotCalledFixed() throws IOException {
    project.module("Other.atl", "n.value + 1");
    project.replace("tract.yaml", "expected: in/expected", "reference: {atl: Other.atl}");
    project.expect(1, RUN);
    project.replace("tract.yaml", "Other.atl}", "Other.atl, ignore: N.value}");
    project.expect(0, "run @tract.yaml --size 2 --out @later --baseline @out/copy");
    assertThat(project.results("later/copy").baseline().fixed()).isEmpty();
  }

  @Test
  void theModelsBetweenTheStepsOfAnInverseAreChecked() throws IOException {
    project.write("big.ocl", "context N inv big: value > 20");
    project.replace(
        "tract.yaml",
        "expected: in/expected",
        "inverse: {chain: [{atl: M.atl, metamodel: n.emf, invariants: big.ocl}, {atl: M.atl}]}");
    project.expect(1, RUN, "the inverse fails at step 1: big");
    project.replace("tract.yaml", "big.ocl", "big.ocl, skip: big");
    project.expect(0, RUN);
    assertThat(project.results("out/copy").caveats().skipped()).containsExactly("big");
  }

  @Test
  void checkPairsFilesOfOtherEndings() throws IOException {
    project.replace("tract.yaml", "expected: in/expected", "source-target: same.ocl");
    project.write("own/a.numbers", "\n".repeat(20) + Project.number(3));
    project.write("made/a.copy", Project.number(4));
    project.expect(1, "check @tract.yaml --source @own --target @made", "0 passed and 1 failed");
  }

  @Test
  void aMapNamesItsExamplesAndNeverOverwritesOne() throws IOException {
    project.replace(
        "tract.yaml", "examples: in\nexpected: in/expected", "expected: {in/a.xmi: in/b.xmi}");
    project.expect(1, RUN, "Unexpected target for in/a.xmi");
    project.replace("tract.yaml", "expected:", "reference: {ignore: [N.value]}\nexpected:");
    project.expect(0, RUN);
    project.replace("tract.yaml", "in/b.xmi", "in/a.xmi");
    project.expect(2, UPDATE, "tract.yaml:5:", "is an example");
    project.replace("tract.yaml", "expected: {in/a.xmi: in/a.xmi}", "examples: in\nexpected: in");
    project.expect(2, UPDATE, "is an example");
  }

  @Test
  void aReferenceMayDifferInWhatIsIgnored() throws IOException {
    project.module("Other.atl", "n.value + 1");
    project.replace("tract.yaml", "expected: in/expected", "reference: {atl: Other.atl}");
    project.expect(1, RUN, "Difference from the reference: N.value");
    project.replace("tract.yaml", "Other.atl}", "Other.atl, ignore: N.value}");
    project.expect(0, RUN + " --search 50");
  }

  @Test
  void checkTakesFolders() throws IOException {
    project.replace("tract.yaml", "expected: in/expected", "source-target: same.ocl");
    project.write("in/README", "Two numbers.");
    String check = "check @tract.yaml --source @in";
    project.expect(0, check, "of 2 models, 2 passed");
    project.write("made/a.xmi", Project.number(21));
    project.expect(3, check + " --target @made", "Not checked", "b.xmi");
    project.write("made/b.xmi", Project.number(5));
    project.expect(1, check + " --target @made", "1 passed and 1 failed", "Constraint same");
    project.expect(2, check + " --target @made/a.xmi", "must be one too");
    project.write("in/deep/c.xmi", "<n:N");
    project.expect(3, check, "nothing can be said of 1", "c.xmi:1");
  }

  @Test
  void theTextOfAChainIsStoredAsFiles() throws IOException {
    project.write("T.egl", "value [%=N.all.first().value%]");
    project.write(
        "tract.yaml",
        """
        name: copy
        source: {metamodel: n.emf}
        target: {text: true}
        transformation: {chain: [{atl: M.atl, metamodel: n.emf}, {egl: T.egl}]}
        expected: {in/a.xmi: texts/a, in/b.xmi: texts/b.txt}
        """);
    project.expect(0, UPDATE);
    assertThat(project.files("texts")).hasSize(2).containsEntry("b.txt", "value 22");
    project.module("M.atl", "n.value + 1");
    project.expect(1, RUN, "-value 21", "\n  +value 22\n", "Unexpected target for in/b.xmi");
    project.expect(0, UPDATE);
    assertThat(project.files("texts/a.orig").values()).containsExactly("value 21");
    assertThat(project.files("texts/a").values()).containsExactly("value 22");
  }
}
