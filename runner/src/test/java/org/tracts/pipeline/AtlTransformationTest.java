package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.TraceEntry;
import org.tracts.execution.WorkerHost;
import org.tracts.execution.WorkerPool;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.input.BadInputException;
import org.tracts.results.AtlCoverage;
import org.tracts.results.Failure;
import org.tracts.results.Run;
import org.tracts.tract.Tract;

final class AtlTransformationTest extends BoxesFixture {
  private static final String HEADER = "module M;\ncreate OUT : Out from IN : In;\n";
  private static final String ATL = "transformation: {atl: M.atl}";

  @Test
  void aRunTimeErrorIsACrashWithTheCallStackAndItsCoverageCounts() throws IOException {
    boxes.write(
        "M.atl",
        HEADER
            + """
            helper context In!Box def : measure() : Integer =
              if self.size = 1 then self.twin.size else self.size endif;
            rule Box2Sack { from b : In!Box to g : Out!Sack (size <- b.measure()) }
            rule Never { from c : In!Crate (false) to t : Out!Tag }
            """);
    boxes.write("tags.ocl", "context Tag inv hasText: text <> ''");
    Run run =
        boxes.run(
            boxes.tract(
                Boxes.SIDES.replace("Sacks.ecore", "Sacks.ecore, constraints: tags.ocl") + ATL),
            2,
            0,
            1,
            2,
            2);

    Failure crash = run.results().failures().get(0);
    assertThat(crash.place()).isEqualTo("M.atl:4");
    assertThat(crash.suspects())
        .containsExactly(
            new CodeLocation("measure", "M.atl", 4), new CodeLocation("Box2Sack", "M.atl", 5));
    assertThat(run.results().failed()).isEqualTo(1);
    assertThat(run.results().unexercised()).containsExactly("hasText");
    AtlCoverage coverage = run.atl().orElseThrow();
    assertThat(coverage.rules().stream().map(coverage.hits()::get)).containsExactly(4, 0);
  }

  @Test
  void aTimeoutNamesTheRuleThatWasRunning() throws IOException {
    boxes.write(
        "M.atl",
        HEADER
            + """
            helper def : slow(n : Integer) : Integer =
              if n = 0 then 0 else thisModule.slow(n - 1) + thisModule.slow(n - 1) endif;
            rule R { from b : In!Box to g : Out!Sack (size <- thisModule.slow(b.size)) }
            """);
    Run run =
        boxes
            .inJvm()
            .run(boxes.tract(Boxes.SIDES + "transformation: {atl: M.atl, timeout: 2s}"), 1, 60, 1);

    assertThat(run.results().failed()).isEqualTo(1);
    assertThat(run.examples().get("timeout").finding().stack())
        .endsWith(new CodeLocation("R", "M.atl", 5));
  }

  @Test
  void theTraceComesOnRequest() throws IOException {
    boxes.write("M.atl", HEADER + "rule R { from b : In!Box to g : Out!Sack (\nsize <- b.size) }");
    File file = folder.resolve("source.xmi").toFile();
    byte[] box = Boxes.box(5).getBytes(StandardCharsets.UTF_8);

    try (WorkerPool workers = new WorkerPool(boxes.tract(Boxes.SIDES + ATL), WorkerHost.JVM)) {
      assertThat(workers.transform(new WorkerRequest.Transform(file, box, false)).trace())
          .isEmpty();
      assertThat(workers.transform(new WorkerRequest.Transform(file, box, true)).trace())
          .containsExactly(
              new TraceEntry(
                  TraceEntry.Kind.MADE,
                  "/",
                  "Sack",
                  new CodeLocation("R", "M.atl", 3),
                  List.of("/")),
              new TraceEntry(
                  TraceEntry.Kind.SET,
                  "/",
                  "size",
                  new CodeLocation("R", "M.atl", 4),
                  List.of("/")));
    }
  }

  @Test
  void fixedInputsAreReadAndAllOutputsAreTheTarget() throws IOException {
    boxes.write(
        "Labels.ecore", Files.readString(folder.resolve("Sacks.ecore")).replace("sacks", "labels"));
    boxes.write("fixed.xmi", "<l:Tag xmlns:l=\"urn:tracts:labels\" text=\"fragile\"/>");
    boxes.write(
        "Lib.atl", "library Lib; helper context String def : loud() : String = self.toUpper();");
    boxes.write(
        "M.atl",
        """
        module M;
        create A : Sacks, B : Sacks from IN : Boxes, EXTRA : L;
        uses Lib;
        rule R { from b : Boxes!Box to g : Sacks!Sack in A (size <- b.size) }
        rule T { from l : L!Tag to t : Sacks!Tag in B (text <- l.text.loud()) }
        """);
    boxes.write(
        "both.ocl", "context t:Tract inv both: t.tag.text = Bag{'FRAGILE'} and t.sack->size() = 1");
    Tract tract =
        boxes.tract(
            Boxes.SIDES
                + """
                source-target: both.ocl
                transformation:
                  atl: M.atl
                  libraries: Lib.atl
                  inputs: {IN: source, EXTRA: fixed.xmi}
                  metamodels: {L: Labels.ecore}
                """);

    assertThat(boxes.inJvm().run(tract, 1, 1, 2).results().failures()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          module M; create O : Out from I : In; rule {                    |                      | M.atl:1:44: error
          module M; create O : Out from I : In; rule R { from b : In!Bx to g : Out!Sack } |       | M.atl:1:
          library M;                                                      |                      | this is a library
          module M; create O : Out from I : In, J : In;                   |                      | map each to 'drawn'
          module M; create O : Out from I : In;                           | inputs: {IN: source} | has no input 'IN'
          module M; create O : Out from I : In, J : X;                    | inputs: {J: M.atl}   | metamodel 'X'
          module M; create O : Out from I : In, J : In;                   | inputs: {J: M.atl}   | not well-formed XML
          module M; create O : In from I : In;                            |                      | reads and writes the metamodel 'In'
          """)
  void aModuleThatCannotRunIsBadInput(String module, String keys, String message)
      throws IOException {
    boxes.write("M.atl", module);
    Tract tract =
        boxes.tract(
            Boxes.SIDES
                + "transformation:\n  atl: M.atl\n  "
                + Objects.requireNonNullElse(keys, ""));

    assertThatThrownBy(() -> DeclaredTransformation.of(tract).compile(tract))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }
}
