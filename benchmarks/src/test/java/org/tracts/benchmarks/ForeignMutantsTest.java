package org.tracts.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.atl.AtlProgram;
import org.tracts.tract.TractReader;

final class ForeignMutantsTest {
  @TempDir private Path folder;

  private Path module(String file, String value) throws IOException {
    return Files.writeString(
        folder.resolve(file),
        "module M; create O : N from I : N; rule R { from n : N!N to m : N!N (value <- "
            + value
            + ") }");
  }

  /** The original crashes on 0. */
  @ParameterizedTest
  @CsvSource({
    "n.value, 2, true",
    "n.value + 1, 2, false",
    "n.next.value, 2, true",
    "n.value, 0, false"
  })
  void aModelExposesAMutantIfOnlyTheOriginalGivesItsTarget(
      String mutated, int value, boolean exposed) throws IOException {
    Files.writeString(
        folder.resolve("n.emf"),
        "@namespace(uri=\"urn:n\", prefix=\"n\") package n; class N { attr int value; ref N next; }");
    module("M.atl", "if n.value = 0 then n.next.value else 3 endif");
    Path tract =
        Files.writeString(
            folder.resolve("tract.yaml"),
            "source: {metamodel: n.emf}\ntarget: {metamodel: n.emf}\ntransformation: {atl: M.atl}");
    ForeignMutants benchmark = new ForeignMutants(TractReader.read(tract), 1);
    AtlProgram mutant = benchmark.compile(module("Mutant.atl", mutated)).orElseThrow();
    byte[] source =
        ("<n:N xmlns:n='urn:n' value='" + value + "'/>").getBytes(StandardCharsets.UTF_8);

    assertThat(benchmark.exposes(mutant, source)).isEqualTo(exposed);
  }
}
