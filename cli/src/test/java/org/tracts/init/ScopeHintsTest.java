package org.tracts.init;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.tract.TractReader;

final class ScopeHintsTest {
  @Test
  void withoutExamplesUmlKeepsItsDefaultScopeAndGainsWhatTheModuleNames(@TempDir Path folder)
      throws IOException {
    Files.writeString(
        folder.resolve("M.atl"),
        """
        module M; create O : Ecore from I : UML;
        rule C { from c : UML!Component to d : Ecore!EClass (name <- c.name) }
        """);
    Path file =
        Files.writeString(
            folder.resolve("tract.yaml"),
            "source: {metamodel: uml}\ntarget: {metamodel: ecore}\ntransformation: {atl: M.atl}");
    ModuleQueries queries = ModuleQueries.of(TractReader.read(file));

    ScopeHints hints = new ScopeHints(queries, ReadClasses.of(queries), List.of());

    assertThat(hints.total()).hasToString("2..100");
    assertThat(hints.added()).isEqualTo(Map.of("Component", "0..100"));
    assertThat(hints.roots()).isEmpty();
    assertThat(hints.ignored()).isEmpty();
  }
}
