package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The suite in {@code release-1-values} is that release's, and is never to be written anew. */
final class ValuesTest {
  private static final String REPLAY = "run @ --suite @suite --out @out";

  private Project project;

  @BeforeEach
  void unpack(@TempDir Path folder) throws IOException {
    project = new Project(folder);
    project.copy(Path.of("src/test/resources/release-1-values"), "");
  }

  @Test
  void aSuiteOfRelease1ReplaysThoughItsDefaultValuesHaveChanged() throws IOException {
    project.expect(0, REPLAY, "0 of 6 models failed", "drawn from other default values of Van.");
    assertThat(project.results("out/depot").estimate().guaranteed()).isTrue();

    project.replace("same.ocl", "77", "77 or v.seats = 4711");
    project.expect(2, REPLAY, "gives Van.seats other default values");
  }

  @Test
  void anEnumerationGoesByContentAndSaysWhatItLeavesUnset() throws IOException {
    project.write(
        "bits.emf",
        "package bits; class B { attr ecore.EByteArray[1] key; unsettable attr boolean on; }");
    project.write(
        "bits.tract.yaml",
        "source: {metamodel: bits.emf}\nscope: {total: 2, roots: {B: 2}, values: {B.key: [0A, 0B]}}");
    project.expect(0, "enumerate @bits.tract.yaml --out @all", "listed unset, for B.on.");
    // The pairs, in no order, of four kinds of object.
    assertThat(project.files("all").keySet()).filteredOn(name -> name.endsWith(".xmi")).hasSize(10);
  }

  @Test
  void itsFailuresAreShrunkThoughTheirValuesAreNoLongerDrawn() throws IOException {
    project.replace("Copy.atl", "name <- v.name", "name <- 'wrong'");
    project.expect(1, REPLAY);
    assertThat(project.files("out/depot/failures").entrySet())
        .filteredOn(file -> file.getKey().endsWith("source.xmi"))
        .anySatisfy(file -> assertThat(file.getValue()).doesNotContain("colour", "seats"));
  }

  @Test
  void aSuiteOfThisReleaseIsStaleOnlyIfTheOclAimsAtSomethingNew() throws IOException {
    project.expect(0, "sample @ --size 6 --out @suite2");
    String replay = REPLAY.replace("@suite", "@suite2");
    // What another release would have recorded of the same OCL.
    project.replace("suite2/depot/suite.json", "\"77\"", "\"75\"");
    project.expect(0, replay, "other default values of Van.seats,");

    project.expect(0, "sample @ --size 6 --out @suite3");
    project.replace("same.ocl", "77", "77 or v.label = v.name.toLower()");
    project.expect(2, REPLAY.replace("@suite", "@suite3"), "gives Van.label other default values");
  }

  @Test
  void theOclComparesByteArraysByTheirContent() throws IOException {
    project.replace(
        "depot.emf",
        "class Van {",
        "class Van { attr ecore.EByteArray[1] a; attr ecore.EByteArray[1] b;");
    project.write("depot.ocl", "context Van inv same: a = b");
    project.expect(0, "sample @ --size 5 --out @drawn");
    assertThat(project.files("drawn/depot/models").values())
        .allMatch(Pattern.compile(" a=(\"\\w*\")\\s+b=\\1").asPredicate());
  }

  @Test
  void attributesWithNoValueOrOnlyOneAreNamedBesideTheVerdictAlsoAcrossShards() throws IOException {
    project.replace(
        "depot.emf",
        "class Van {",
        "datatype Lock : java.lang.Thread; class Van { attr Lock lock;");
    project.write("depot.ocl", "context Van inv fixed: label = 'x'");
    String[] said = {"No value can be drawn for Van.lock,", "same value for Van.label ('x'), so"};
    project.expect(0, "run @ --size 30 --out @out", said);
    project.expect(0, "run @ --size 30 --shard 1/2 --out @one");
    project.expect(0, "run @ --size 30 --shard 2/2 --out @two");
    project.expect(0, "merge @one @two --out @merged", said);
  }

  @Test
  void drawsHoldComputedStringsPatternsNullAndUnsetValues() throws IOException {
    project.replace("depot.ocl", "label <>", "label =");
    project.write(
        "drawn.tract.yaml",
        """
        source: {metamodel: depot.emf, invariants: depot.ocl}
        scope:
          total: 1
          values:
            Van.name: {pattern: '[a-z]{3}'}
            Van.colour: [null, red]
            Van.seats: [(unset), 0]
        """);
    project.expect(0, "sample @drawn.tract.yaml --size 30 --out @drawn");
    List<String> models = List.copyOf(project.files("drawn/drawn/models").values());
    assertThat(models)
        .allMatch(Pattern.compile("name=\"[a-z]{3}\"\\s+label=\"[A-Z]{3}!\"").asPredicate())
        .anyMatch(xmi -> xmi.contains("<colour xsi:nil=\"true\"/>"))
        .anyMatch(xmi -> xmi.contains("seats=\"0\""))
        .anyMatch(xmi -> !xmi.contains("seats"))
        .anyMatch(xmi -> xmi.contains("built=\"20"));
  }
}
