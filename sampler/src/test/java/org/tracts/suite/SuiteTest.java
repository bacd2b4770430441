package org.tracts.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.store.JsonFile;

class SuiteTest {
  private static final String FILE_NOTE = "Corpus file real/a.xmi is invalid, and left out: named";

  @TempDir Path folder;

  /** Reads a suite as release 1 wrote it. */
  private Suite read(String... notes) throws IOException {
    String json =
        """
        {"format": 1, "tract": "t", "seed": 0, "method": "random", "confidence": 0.95,
         "precision": 0.03, "inputsHash": "", "scope": {}, "notes": ["%s"], "strata": []}
        """
            .formatted(String.join("\", \"", notes));
    return JsonFile.read(Files.writeString(folder.resolve(Suite.FILE), json), Suite.class, 1);
  }

  @Test
  void theNotesOfRelease1SayThatTheWeightsWereCounted() throws IOException {
    Suite suite = read("Another note.", "The weights are counted from the corpus real.", FILE_NOTE);
    assertThat(suite.corpus()).contains(new Suite.CorpusWeights(List.of(FILE_NOTE)));
    assertThat(suite.notes()).hasSize(3);
  }

  @Test
  void countedWeightsAreStoredWhateverTheNotesSay() throws IOException {
    Suite suite = read("Reworded.").with(new Suite.CorpusWeights(List.of("Reworded.")));
    suite.write(folder);
    assertThat(JsonFile.read(folder.resolve(Suite.FILE), Suite.class, 1)).isEqualTo(suite);
  }

  @Test
  void aSuiteWithoutACorpusGetsNoKeyForIt() throws IOException {
    assertThat(new String(JsonFile.bytes(read("A note.")), StandardCharsets.UTF_8))
        .doesNotContain("corpus");
  }
}
