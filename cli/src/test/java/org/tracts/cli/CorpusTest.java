package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.results.Estimate;
import org.tracts.results.Interval;
import org.tracts.results.Results;
import org.tracts.store.JsonFile;
import org.tracts.suite.Status;
import org.tracts.suite.Suite;

final class CorpusTest {
  private static final String TERMS =
      """
      terms:
        big: {ocl: Box.allInstances()->exists(size > 5), probability: 0.1}
        huge: Box.allInstances()->exists(size > 100)
        odd: Box.allInstances()->exists(size.mod(2) = 1)
      """;

  @TempDir private Path folder;
  private Project project;

  @BeforeEach
  void writeTract() throws IOException {
    project = new Project(folder);
    project.write(
        "m.emf",
        "@namespace(uri=\"urn:m\", prefix=\"m\")\npackage m;\nclass Box { attr int size; }");
    project.write("m.ocl", "context Box inv positive: size > 0");
    project.write(
        "Copy.atl",
        "module Copy; create OUT : M from IN : M;\n"
            + "rule Box { from a : M!Box to b : M!Box (size <- if a.size = 7 or a.size = 9 then a.lid.size else a.size endif) }");
    project.write(
        "base/tract.yaml",
        """
        source: {metamodel: ../m.emf, invariants: ../m.ocl}
        target: {metamodel: ../m.emf}
        transformation: {atl: ../Copy.atl}
        scope: {values: {Box.size: 1..9}}
        weights: {corpus: real models}
        """
            + TERMS);
    project.write("boxes.tract.yaml", "extends: base/tract.yaml");
    Files.createDirectory(folder.resolve("base/real models"));
  }

  private void box(String name, int size) throws IOException {
    project.write("base/real models/" + name, "<m:Box xmlns:m=\"urn:m\" size=\"" + size + "\"/>");
  }

  private Outcome tracts(String command, String... options) {
    return Outcome.of(
        Stream.concat(
                Stream.of(
                    command, folder.toString(), "--size=20", "--out=" + folder.resolve("out")),
                Stream.of(options))
            .toArray(String[]::new));
  }

  private Outcome replay() {
    return Outcome.of(
        "run",
        folder.toString(),
        "--suite=" + folder.resolve("out/boxes"),
        "--out=" + folder.resolve("again"));
  }

  private Suite suite() {
    return JsonFile.read(folder.resolve("out/boxes/suite.json"), Suite.class, 1);
  }

  @Test
  void weightsAreCountedAndEveryDoubtfulFileIsNamed() throws IOException {
    box("a.xmi", 2);
    box("deeper/b.box", 4);
    box("c.xmi", 1);
    box("wide.xmi", 50);
    box("giant.xmi", 500);
    box("flat.xmi", 0);
    box(".hidden/d.xmi", 1);
    box("results/models/1.xmi", 1);
    project.write("base/real models/results/.tracts-files", "");
    project.write("base/real models/notes.txt", "no XML");

    Outcome run = tracts("run");

    assertThat(
            suite().strata().stream()
                .filter(s -> s.status() == Status.FEASIBLE)
                .map(s -> s.id() + " " + s.weight() + " " + s.draws().size()))
        .containsExactly(
            "true,false,true 0.0 1",
            "true,false,false 0.25 5",
            "false,false,true 0.25 5",
            "false,false,false 0.5 10");
    assertThat(run.out())
        .contains(
            "the probabilities of big have no effect",
            "corpus base/real models. Files: 7; counted: 4, of which out of scope: 1; left out: 3.",
            "no model in 1 of the 4 strata",
            "base/real models/notes.txt cannot be read, and is left out: line 1: not well-formed XML",
            "flat.xmi is invalid, and left out: positive is false",
            "giant.xmi is out of scope, and left out, as no model in scope is in its stratum true,true,false: scope.values.Box.size: 500",
            "wide.xmi is out of scope, and counts all the same: scope.values.Box.size: 50",
            "1 of 21 models failed.",
            "this is not the rate of your real models. The rate leaves out 1 failing model in strata of weight 0.");
    assertThat(run.status()).isEqualTo(1);
    Estimate estimate =
        JsonFile.read(folder.resolve("out/boxes/results.json"), Results.class, 1).estimate();
    assertThat(estimate.rate()).isZero();
    assertThat(estimate.high()).isEqualTo(Interval.of(0, 20, 0.95).high());
    assertThat(folder.resolve("out/boxes/report.html"))
        .content()
        .contains("flat.xmi is invalid", "Only the weights come from the corpus");
  }

  @Test
  void aSuiteIsStaleOnlyOnceTheWeightsDiffer() throws IOException {
    box("a.xmi", 2);
    tracts("sample");

    box("b.xmi", 4);
    assertThat(replay().out()).contains("of 23 models failed", "Only the weights come from");
    box("c.xmi", 1);
    assertThat(replay().err()).contains("the corpus gives other weights");
    project.write("boxes.tract.yaml", "extends: base/tract.yaml\nweights: null");
    assertThat(replay().err()).contains("or weights have changed");
  }

  @Test
  void aCorpusThatGivesNoWeightsIsRefused() throws IOException {
    assertThat(tracts("plan").err()).contains("real models: this corpus holds no file");
    box("flat.xmi", 0);
    Outcome plan = tracts("plan");
    assertThat(plan.err()).contains("no file of this corpus can be counted", "flat.xmi is invalid");
    assertThat(plan.status()).isEqualTo(2);
    project.write("boxes.tract.yaml", "extends: base/tract.yaml\nweights: {corpus: missing}");
    assertThat(tracts("plan").err()).contains("boxes.tract.yaml:2:19: no such file");
  }

  @Test
  void theTerminalListsSomeFilesAndTheSuiteAll() throws IOException {
    for (int i = 0; i < 25; i++) {
      box(i + ".xmi", 10 + i);
    }
    assertThat(tracts("plan").out()).contains("... and 5 corpus files more in suite.json");
    assertThat(suite().notes()).filteredOn(note -> note.contains("is out of scope")).hasSize(25);
  }
}
