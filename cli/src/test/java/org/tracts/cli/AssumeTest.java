package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class AssumeTest {
  @TempDir private Path folder;

  @BeforeEach
  void writeTract() throws IOException {
    Files.writeString(
        folder.resolve("m.emf"),
        "@namespace(uri=\"m\", prefix=\"m\") package m; class A { attr int n; attr int k; attr int j; }");
    Files.writeString(
        folder.resolve("m.atl"),
        "module m; create OUT : M from IN : M; rule R { from a : M!A to b : M!A (n <- 1 div a.n) }");
    Files.writeString(
        folder.resolve("tract.yaml"),
        """
        name: m
        source: {metamodel: m.emf}
        target: {metamodel: m.emf}
        transformation: {atl: m.atl}
        scope: {total: 1, values: {A.n: 0..3, A.k: 0..99, A.j: 0..99}}
        """);
  }

  private Outcome tracts(String command, String... more) {
    return Outcome.asTyped(
        Stream.concat(
                Stream.of(command, folder.toString(), "--out", folder + "/out"), Stream.of(more))
            .toArray(String[]::new));
  }

  private Outcome run() {
    return tracts("run", "--size=30", "--search=0");
  }

  private JsonNode stored(String file) throws IOException {
    return new ObjectMapper().readTree(folder.resolve("out/m").resolve(file).toFile());
  }

  private List<String> draws() throws IOException {
    List<String> models = new ArrayList<>();
    for (JsonNode path : stored("suite.json").at("/strata/0/draws")) {
      models.add(Files.readString(folder.resolve("out/m").resolve(path.asText())));
    }
    return models;
  }

  @Test
  void anAssumedPreconditionIsAddedOnceAndTheNextRunHasFreshDrawsThatPass() throws IOException {
    Outcome failed = tracts("run", "--size=30", "--search=0", "--pin");
    List<String> before = draws();
    String id = stored("results.json").at("/causes/0/id").asText();

    assertThat(failed.out()).contains(": self.n <> 0", " assume ", id);
    assertThat(tracts("assume", id).out())
        .contains("Appended to", "now lists it", "until you delete it");
    try (Stream<Path> pins = Files.list(folder.resolve("pinned/m"))) {
      Files.delete(pins.findFirst().orElseThrow());
    }
    assertThat(tracts("assume", "--all").out()).contains("Nothing new to assume.");
    assertThat(Files.readString(folder.resolve("assumed.ocl"))).containsOnlyOnce("self.n <> 0");
    assertThat(run().status()).isZero();
    assertThat(draws()).hasSize(30).doesNotContainAnyElementsOf(before);
  }

  @Test
  void anInvariantThatWasEditedIsNotTakenForTheProposedOne() throws IOException {
    run();
    tracts("assume", "--all");
    Path file = folder.resolve("assumed.ocl");
    Files.writeString(
        file, Files.readString(file).replace("self.n <> 0", "self.n <> 0 or self.k > 9"));

    assertThat(tracts("assume", "--all").out()).contains("Appended to");
    assertThat(tracts("assume", "--all").out()).contains("Nothing new to assume.");
  }

  @Test
  void aShardProposesNothingAgainstAnExample() throws IOException {
    Files.writeString(folder.resolve("real.xmi"), "<m:A xmlns:m='m' k='1'/>");
    Files.writeString(
        folder.resolve("tract.yaml"), "examples: real.xmi", StandardOpenOption.APPEND);

    tracts("run", "--size=30", "--search=0", "--shard=2/2");

    assertThat(stored("part.json").findValues("triage"))
        .singleElement()
        .satisfies(triage -> assertThat(triage.get("invariants")).isEmpty());
  }

  @Test
  void whatCannotBeAssumedIsRefusedAndChangesNothing() throws IOException {
    assertThat(tracts("assume", "--all").err()).contains("do 'tracts run' first");
    tracts("run", "--size=30", "--search=0", "--no-triage");
    String id = stored("results.json").at("/causes/0/id").asText();

    assertThat(tracts("assume").err()).contains("the ids of causes, or else --all");
    assertThat(tracts("assume", id + "x").err()).contains("no cause", id);
    assertThat(tracts("assume", id).err()).contains("no precondition was verified");
    assertThat(tracts("assume", "--all").out()).contains("left to mend: " + id);
    assertThat(folder.resolve("assumed.ocl")).doesNotExist();
  }
}
