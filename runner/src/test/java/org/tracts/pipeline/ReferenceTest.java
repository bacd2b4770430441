package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.results.Failure;
import org.tracts.results.Results;

final class ReferenceTest {
  @TempDir private Path folder;

  @Test
  void aJavaFileInTheTractsEncodingIsHeldAgainstAnAtlModule() throws IOException {
    Boxes boxes = new Boxes(folder);
    boxes.writeJava(
        "set(sack, \"label\", size == 2 ? \"e\" : \"\u00e9\"); if (size == 4) throw new Error();");
    Path java = folder.resolve("Subject.java");
    Files.writeString(java, Files.readString(java), StandardCharsets.ISO_8859_1);
    Files.writeString(
        folder.resolve("M.atl"),
        """
        module M; create O : Sacks from I : Boxes;
        rule R { from b : Boxes!Box to s : Sacks!Sack (
          label <- '\u00e9', size <- if b.size = 3 then b.twin.size else b.size endif) }
        """,
        StandardCharsets.ISO_8859_1);
    String yaml =
        "encoding: ISO-8859-1\ntransformation: {java: Subject.java}\nreference: {atl: M.atl}";
    Results results =
        boxes.inJvm().run(boxes.tract(Boxes.SIDES + yaml), 1, 1, 2, 3, 4, 5).results();

    assertThat(results.failures())
        .extracting(failure -> failure.kind().word(), Failure::place, Failure::count)
        .containsExactlyInAnyOrder(
            tuple("difference", "Sack.label", 1),
            tuple("difference", "no target", 1),
            tuple("crash", "Error at Subject.java:10", 1));
    assertThat(results.failures())
        .extracting(Failure::message)
        .contains("'label' of Sack / is 'e', and in the reference '\u00e9'");
    assertThat(results.estimate().rate()).isEqualTo(0.6);
  }

  @Test
  void interModelReferencesKeepALinkToTheSource() throws IOException {
    Boxes boxes = new Boxes(folder);
    boxes.write(
        "M.atl",
        """
        module M; create O : Boxes from I : Boxes;
        entrypoint rule Main() { to c : Boxes!Box (twin <- Boxes!Box.allInstancesFrom('I')->first()) }
        """);
    String yaml =
        """
        source: {metamodel: Boxes.ecore}
        target: {metamodel: Boxes.ecore}
        transformation: {atl: M.atl, inter-model-references: true}
        reference: {atl: M.atl}
        """;

    assertThat(boxes.run(boxes.tract(yaml), 1, 1).results().failures())
        .extracting(Failure::message)
        .containsExactly("'twin' of Box / is source.xmi#/, and in the reference unset");
  }
}
