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
  void aGivenTargetKeepsTwoFindingsAtOnePlace() throws IOException {
    Boxes boxes = new Boxes(folder);
    boxes.write("label.ocl", "context Sack::label derive: 'x'");
    Tract tract =
        boxes.tract(
            "source: {metamodel: Boxes.ecore}\ntarget: {metamodel: Sacks.ecore, invariants: label.ocl}");
    Path target =
        boxes.write(
            "made.xmi",
            "<s:Sack xmlns:s='urn:tracts:sacks' size='1'><label>a</label><label>b</label></s:Sack>");
    ModelCheck check =
        ModelCheck.of(
            Boxes.pipeline(folder),
            tract,
            boxes.write("box.xmi", Boxes.box(1)),
            Optional.of(target));
    assertThat(check.findings().orElseThrow())
        .satisfiesExactly(
            first -> assertThat(first.message()).contains("the file gives it several"),
            second -> assertThat(second.message()).endsWith("its derivation gives 'x'"));
  }

  @Test
  void aCommandsTargetIsJudgedAsItsFileHasItWhetherOrNotItRefersToTheSource() throws IOException {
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
