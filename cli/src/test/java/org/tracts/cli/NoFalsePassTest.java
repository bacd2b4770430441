package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.results.Results;
import org.tracts.results.Shrinking;

/** Nothing stale, skipped or vacuous is a pass. */
final class NoFalsePassTest {
  private static final String RUN = "run @ --size 20 --out @out";

  private Project project;

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    project = Project.ofNumbers(folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "copy/bug.numbers",
        "copy/BUG.XMI",
        "copy/bug",
        "copy/old/bug.xmi",
        "renamed/bug.xmi",
        "bug.xmi"
      })
  void aPinnedModelIsRunWhateverItIsCalled(String file) throws IOException {
    project.moduleWrongOn(77);
    project.write("pinned/" + file, Project.number(77));
    project.write("pinned/copy/README", "Models from the field.");
    project.expect(
        1, RUN, "pinned/" + file + " fails", "Pinned: 1 of 1", "pinned/copy/README is no model");
  }

  @Test
  void strayPinsAreRunByEveryTractThatTheyFit() throws IOException {
    project.moduleWrongOn(77);
    project.write("other.tract.yaml", "extends: tract.yaml");
    project.write("pinned/other/own.xmi", Project.number(1));
    project.write("pinned/renamed/bug.xmi", Project.number(77));
    project.write("pinned/renamed/pom.xml", "<project/>");
    project.expect(
        1, "run @tract.yaml --size 5 --out @out", "Pinned: 1 of 1", "pom.xml is no valid source");
    project.expect(1, "run @other.tract.yaml --size 5 --out @out", "Pinned: 1 of 2");
  }

  @Test
  void aTractIsRunInAnyCaseOfLettersAndANearMissIsNamed() throws IOException {
    project.module("Bad.atl", "0");
    project.write("base.yaml", "extends: tract.yaml");
    project.write("second.Tract.YAML", "extends: base.yaml\ntransformation: {atl: Bad.atl}");
    project.write("third-tract.yaml", "extends: tract.yaml");
    project.expect(1, RUN, "Tract second: ", "third-tract.yaml: warning: passed over");
    assertThat(project.said()).doesNotContain("base.yaml");
  }

  @Test
  void aModuleThatMakesNothingIsInconclusive() throws IOException {
    project.write("M.atl", "module M; create O : N from I : N;");
    project.replace("tract.yaml", "same.ocl", "null");
    project.expect(3, RUN, "Inconclusive: ", "the transformation made nothing");
    assertThat(project.path("out/copy/junit.xml"))
        .content()
        .contains("errors=\"1\"", "made nothing");
    project.expect(3, RUN + " --max-failure-rate 0.5");
    project.write("one.xmi", Project.number(1));
    project.expect(3, "check @ --source @one.xmi", "no code of the transformation");

    project.expect(0, "run @ --size 4 --shard 1/1 --out @shard");
    project.expect(3, "merge @shard --out @merged", "made nothing");
  }

  @Test
  void aContractThatIsNeverEvaluatedIsInconclusive() throws IOException {
    project.replace("n.emf", "}", "} abstract class Never {}");
    project.write("same.ocl", "context trg::Never inv never: false");
    project.write("one.xmi", Project.number(1));
    project.expect(3, RUN, "no constraint of the contract was evaluated");
    project.expect(3, "check @ --source @one.xmi", "no constraint of the contract was evaluated");

    project.replace("same.ocl", "false", "false context trg::N inv some: value > 0");
    project.expect(0, RUN, "Never exercised");
  }

  @Test
  void aSuiteIsStaleOnceTheContractGainsALiteral() throws IOException {
    project.replace("tract.yaml", "{values: {N.value: 1..10}}", "null");
    project.expect(0, "sample @ --size 20 --out @suite");
    project.replace("same.ocl", "inv same", "inv renamed");
    project.expect(0, "run @ --suite @suite --out @out");

    project.replace("same.ocl", "n.value)", "n.value) and n.value <> 4711");
    project.expect(2, "run @ --suite @suite --out @out", "gives N.value other default values");
  }

  @Test
  void anEditedSuiteLosesItsGuaranteeForGoodAndNewLineEndingsAreNoEdit() throws IOException {
    project.expect(0, "sample @ --size 20 --out @suite");
    project.replace("suite/copy/models/1/01.xmi", "\n", "\r\n");
    project.expect(0, "run @ --suite @suite --max-failure-rate 0.5 --out @out");

    project.write("suite/copy/models/1/02.xmi", Project.number(1));
    project.expect(
        3,
        "run @ --suite @suite --max-failure-rate 0.5 --out @out",
        "was edited after it was drawn");
    project.expect(3, "run @ --suite @out --max-failure-rate 0.5 --out @again", "not guaranteed");

    project.expect(0, "sample @ --exhaustive --out @all");
    project.write("all/copy/models/1/02.xmi", Project.number(1));
    project.expect(2, "run @ --suite @all --out @out", "has not all its classes");
  }

  @ParameterizedTest
  @CsvSource({
    "M.atl, n.value, 0",
    "same.ocl, one, exists",
    "tract.yaml, 1..10, 1..11",
    "n.emf, int[1], long[1]"
  })
  void shardsAreStaleOnceTheirFilesChange(String file, String old, String text) throws IOException {
    project.expect(0, "run @ --size 4 --shard 1/1 --out @shard");
    project.expect(0, "merge @shard --out @out");

    project.replace(file, old, text);
    project.expect(2, "merge @shard --out @out", "shard 1/1 is stale", file + " has changed");
    assertThat(project.path("out/copy/junit.xml")).content().contains("errors=\"1\"", "is stale");
  }

  @ParameterizedTest
  @CsvSource({
    "M.atl, run @",
    "tract.yaml, run @",
    "same.ocl, mutate @tract.yaml",
    "other.txt, run --size many @",
    "other.txt, run @ --confidence 7",
    "other.txt, merge @gone"
  })
  void badInputLeavesNoGreenReport(String spoilt, String command) throws IOException {
    project.expect(0, RUN);
    assertThat(project.path("out/copy/junit.xml")).content().contains("errors=\"0\"");
    Results before = project.results("out/copy");

    project.write(spoilt, "{ nonsense");
    project.expect(2, command + " --out @out");
    assertThat(project.path("out/copy/junit.xml")).content().contains("errors=\"1\"", "<error");
    assertThat(project.results("out/copy")).isEqualTo(before);
  }

  @Test
  void anInvariantThatExistsOnlyAsJavaIsNamedBesideEveryVerdict() throws IOException {
    project.replace("n.emf", "class N", "@Ecore(constraints=\"even\") class N");
    project.write("one.xmi", Project.number(1));
    String named = "Not checked, since the metamodel has no OCL for them: N::even.";
    project.expect(0, RUN, named);
    project.expect(0, "check @ --source @one.xmi", named);
    for (String file : List.of("report.html", "junit.xml", "results.json")) {
      assertThat(project.path("out/copy/" + file)).content().contains("N::even");
    }
  }

  @Test
  void shardsAreStaleOnceAModelIsPinnedOrAFileIsGone() throws IOException {
    project.expect(0, "run @ --size 4 --shard 1/1 --out @shard");
    Path pin = project.write("pinned/copy/bug.xmi", Project.number(77));
    project.expect(2, "merge @shard --out @out", "pinned has changed");

    Files.delete(pin);
    Files.delete(project.path("M.atl"));
    project.expect(2, "merge @shard --out @out", "M.atl has changed");
  }

  @Test
  void aMergeMissesATractThatNoShardGotTo() throws IOException {
    project.write("z.tract.yaml", "extends: tract.yaml\ntransformation: {atl: same.ocl}");
    project.expect(2, "run @ --size 4 --shard 1/1 --out @shard");
    project.expect(2, "merge @shard --out @out", "all shards of 'z' are missing");
    project.expect(0, "merge @shard/copy --out @out");
  }

  @Test
  void aVerdictWithoutAnOracleSaysWhatItIsWorth() throws IOException {
    project.write("same.ocl", "-- nothing yet");
    project.expect(0, RUN, "no constraint, so only crashes and conformance were checked");
  }

  @Test
  void soIsOneThatIsSkipped() throws IOException {
    project.replace("same.ocl", "inv same", "inv garbled: value +* 1 inv same");
    project.expect(2, RUN, "garbled");
    project.replace("tract.yaml", "target: {", "target: {skip: garbled, ");
    project.write("one.xmi", Project.number(1));
    for (String command :
        List.of(
            RUN,
            "check @ --source @one.xmi",
            "run @ --size 2 --shard 1/1 --out @shard",
            "merge @shard --out @merged")) {
      project.expect(0, command, "Skipped, as the tract says: garbled.");
    }
    for (String file : List.of("report.html", "junit.xml", "results.json")) {
      assertThat(project.path("out/copy/" + file)).content().contains("garbled");
    }
  }

  @Test
  void aFailingStratumOfWeightZeroFailsTheGate() throws IOException {
    project.moduleWrongOn(10);
    project.write("corpus/1.xmi", Project.number(1));
    project.replace(
        "tract.yaml",
        "scope:",
        "weights: {corpus: corpus}\nterms: {ten: 'N.allInstances()->exists(value = 10)'}\nscope:");
    project.expect(1, RUN + " --max-failure-rate 0.5", "a stratum of weight 0");
    assertThat(project.results("out/copy").estimate().high()).isLessThan(0.5);
  }

  @ParameterizedTest
  @CsvSource({
    "calls > 3, UNREPEATABLE, does not reproduce alone",
    "calls > 3 || (int) value > 9, STATEFUL, fails in a fresh worker"
  })
  void aFailureThatNeedsStaticStateIsSaidTo(String when, Shrinking.Outcome outcome, String phrase)
      throws IOException {
    project.write(
        "Counting.java",
        """
        import org.eclipse.emf.ecore.resource.Resource;
        public class Counting {
          static int calls;
          public void transform(Resource source, Resource target) {
            var root = source.getContents().get(0);
            Object value = root.eGet(root.eClass().getEStructuralFeature(0));
            calls++;
            if (%s) { throw new IllegalStateException(); }
            target.getContents().add(root);
          }
        }
        """
            .formatted(when));
    project.replace("tract.yaml", "atl: M.atl", "java: Counting.java");
    project.replace("tract.yaml", "1..10", "{1: 1, 10: 100000}");
    project.expect(1, RUN + " --threads 1", phrase, "not guaranteed");

    assertThat(project.results("out/copy").failures().get(0).shrinking().outcome())
        .isEqualTo(outcome);
    project.expect(
        outcome == Shrinking.Outcome.STATEFUL ? 1 : 0,
        "check @ --source @out/copy/" + project.results("out/copy").failures().get(0).minimal());
  }
}
