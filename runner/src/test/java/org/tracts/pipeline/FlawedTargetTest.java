package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/** What is wrong with a target's file reaches the verdict, though its objects cannot show it. */
final class FlawedTargetTest {
  private static final String TWO_TOPS = "<m:Stock xmlns:m='urn:m' %s><top/><top/></m:Stock>";

  @TempDir private Path folder;

  private List<String> check(String target, String ignored, boolean byCommand) throws IOException {
    Files.writeString(
        folder.resolve("m.emf"),
        """
        @namespace(uri="urn:m", prefix="m")
        package m;
        class Stock { val Entry top; ref Stock origin; ref Entry[*] seen; }
        class Entry {}
        """);
    Path source = Files.writeString(folder.resolve("source.xmi"), "<m:Stock xmlns:m='urn:m'/>");
    Path file = Files.writeString(folder.resolve("made.xmi"), target);
    Files.writeString(folder.resolve("run.sh"), "sed \"s|source.xmi|$1|\" made.xmi >\"$2\"");
    Tract tract =
        TractReader.read(
            Files.writeString(
                folder.resolve("tract.yaml"),
                """
                source: {metamodel: m.emf}
                target: {metamodel: m.emf, ignore: [%s]}
                transformation: {command: [sh, run.sh, '{source}', '{target}']}
                """
                    .formatted(ignored)));
    return ModelCheck.of(
            Boxes.pipeline(folder), tract, source, Optional.of(file).filter(given -> !byCommand))
        .findings()
        .orElseThrow()
        .stream()
        .map(finding -> finding.kind().word() + " " + finding.place())
        .toList();
  }

  @Test
  void aGivenTargetIsJudgedAsItsFileHasIt() throws IOException {
    assertThat(check(TWO_TOPS.formatted("seen='source.xmi#/'"), "", false))
        .containsOnly("conformance Stock.top", "conformance Stock.seen");
  }

  @Test
  void soIsACommandsTargetWhetherOrNotItRefersToTheSource() throws IOException {
    for (String link : List.of("", "origin='source.xmi#/'")) {
      assertThat(check(TWO_TOPS.formatted(link), "", true))
          .containsExactly("conformance Stock.top");
    }
  }

  @Test
  void anIgnoredMultiplicityIsNotChecked() throws IOException {
    assertThat(check(TWO_TOPS.formatted(""), "Stock.top", true)).isEmpty();
  }
}
