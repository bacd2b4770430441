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
import org.tracts.results.Results;

/** The tract draws one number from 1 to 10, which the transformation is to copy. */
final class RegressionTest {

  @TempDir private Path folder;
  private Project project;

  @BeforeEach
  void prepare() throws IOException {
    project = Project.ofNumbers(folder);
    project.moduleWrongOn(10);
  }

  private int run(String... options) {
    return project.tracts("run @ --out @out " + String.join(" ", options));
  }

  private Path output(String file) {
    return folder.resolve("out/copy").resolve(file);
  }

  private Results results() {
    return project.results("out/copy");
  }

  @Test
  void aFaultIsPinnedReplayedInPlaceAndSeenToBeFixed() throws IOException {
    assertThat(run("--size", "60", "--pin")).isEqualTo(1);
    Results first = results();
    byte[] suite = Files.readAllBytes(output("suite.json"));
    assertThat(project.said()).contains("Now pinned: ");

    String[] replay = {
      "--suite",
      output("").toString(),
      "--baseline",
      output(Results.FILE).toString(),
      "--pin",
      "--max-failure-rate",
      "0.9"
    };
    assertThat(run(replay)).as("a gate does not excuse a pinned model").isEqualTo(1);
    assertThat(project.said())
        .contains(
            "Pinned: 1 of 1 model failed", "0 new, 0 fixed, 1 still there", "No new model to pin");
    assertThat(results().estimate()).isEqualTo(first.estimate());
    assertThat(output("suite.json")).hasBinaryContent(suite);

    project.module("M.atl", "if n.value = 3 then 1.div(0) else n.value endif");
    assertThat(run(replay)).isZero();
    assertThat(results().baseline().fixed()).containsExactly("constraint-same");
    assertThat(results().baseline().added())
        .singleElement()
        .asString()
        .startsWith("crash-M.atl-Copy-");
    assertThat(output("junit.xml")).content().contains("failures=\"0\"", "name=\"failure rate\"");

    assertThat(run("--size", "5", "--fail-fast", "--baseline", folder.resolve("out").toString()))
        .isEqualTo(1);
    assertThat(results().runs()).as("the pinned crash comes first").isZero();

    project.write("pinned/copy/mine.xmi", "<n:N xmlns:n='urn:n'\n value='x'/>");
    assertThat(run()).isEqualTo(1);
    assertThat(project.said()).contains("mine.xmi:2");
  }

  @Test
  void theGateIsOnTheUpperEnd() throws IOException {
    assertThat(run("--size", "60", "--max-failure-rate", "0.15")).isEqualTo(1);
    assertThat(results().estimate().rate()).isLessThan(0.15);

    project.module("M.atl", "n.value");
    assertThat(run("--size", "10", "--max-failure-rate", "0.15")).isEqualTo(3);
    assertThat(project.said()).contains("more draws would narrow the interval");
    assertThat(output("junit.xml")).content().contains("errors=\"1\"");
  }

  @Test
  void failFastStopsAtTheFirstFailureAndClaimsNothing() throws IOException {
    Path baseline =
        project.write(
            "old.json", "{\"format\": 1, \"failures\": [{\"id\": \"timeout\"}], \"pinned\": []}");

    assertThat(run("--size", "100", "--fail-fast", "--baseline", baseline.toString())).isEqualTo(1);
    assertThat(results().failed()).isEqualTo(1);
    assertThat(results().estimate()).isNull();
    assertThat(results().failures().get(0).estimate()).isNull();
    assertThat(results().baseline().fixed()).isEmpty();
    assertThat(results().baseline().unchecked()).containsExactly("timeout");
    for (String report :
        List.of(
            project.said(),
            Files.readString(output("report.html")),
            Files.readString(output("junit.xml")))) {
      assertThat(report).contains("there is no estimate").doesNotContainPattern("% to |at most");
    }
  }

  @Test
  void anotherTransformationIsTheOracleAndThePrintedCommandKnowsIt() throws IOException {
    project.replace("tract.yaml", "same.ocl", "null");

    project.module("Last.atl", "n.value");
    assertThat(run("--size 60 --against @Last.atl")).isEqualTo(1);
    assertThat(project.said())
        .contains("'value' of N / is '0', and in the reference '10'", "Copy (M.atl:2)");
    assertThat(output("failures/difference-N.value/reference.xmi"))
        .content()
        .contains("value=\"10\"");

    String command =
        project
            .said()
            .lines()
            .filter(line -> line.contains("tracts check"))
            .findFirst()
            .orElseThrow();
    String target = " --target " + output("failures/difference-N.value/target.xmi");
    assertThat(project.tracts((command + target).strip().substring("tracts ".length())))
        .isEqualTo(1);
    assertThat(project.said()).contains("Difference from the reference: N.value");
  }

  @Test
  void theOtherModuleHasTheSubjectsSettingsAndItsOwnLibraries() throws IOException {
    project.write(
        "n.emf",
        Files.readString(folder.resolve("n.emf"))
            .replace("}", "} class Link { ref N[1] origin; }"));
    project.write(
        "tract.yaml",
        Files.readString(folder.resolve("tract.yaml"))
            .replace("scope: {", "scope: {objects: {Link: 0, N: 1}, ")
            .replace("M.atl", "M.atl, libraries: L.atl, inter-model-references: true"));
    project.write(
        "M.atl",
        """
        module M; create O : N from I : N; uses L;
        entrypoint rule Copy() {
          using { n : N!N = N!N.allInstancesFrom('I')->first(); }
          to m : N!N (value <- n.value.kept()), link : N!Link (origin <- n)
        }
        """);
    project.write("L.atl", "library L; helper context Integer def : kept() : Integer = self;");
    Path copy =
        Files.copy(
            folder.resolve("M.atl"), Files.createDirectory(folder.resolve("old")).resolve("M.atl"));
    assertThat(run("--size", "5", "--against", copy.toString())).as(project.said()).isZero();

    project.write("old/L.atl", "library L; helper context Integer def : kept() : Integer = 0;");
    assertThat(run("--size", "5", "--against", copy.toString())).isEqualTo(1);
    assertThat(project.said()).contains("Difference from the reference: N.value");
  }

  @ParameterizedTest
  @CsvSource({
    "--max-failure-rate 5, below 1",
    "--max-failure-rate 0.1 --fail-fast, needs the estimate",
    "--suite x --seed 1, --seed was settled",
    "--suite gone, gone: no such file",
    "--baseline pom.xml, pom.xml:1: this file is damaged",
    "--against pom.xml, --against takes"
  })
  void optionsThatCannotWorkAreBadInput(String options, String message) {
    assertThat(run(options.split(" "))).isEqualTo(2);
    assertThat(project.said()).contains(message).doesNotContain("\tat ");
  }
}
