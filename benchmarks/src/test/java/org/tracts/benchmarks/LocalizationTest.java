package org.tracts.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.tract.TractReader;

final class LocalizationTest {
  private static final String MODULE =
      """
      module M; create O : N from I : N;
      helper def : gap : String = ' ';
      rule R { from n : N!N to m : N!N (text <- n.size.toString() + thisModule.gap) }
      """;

  @TempDir private Path folder;

  @Test
  void aChangedHelperIsRankedAmongTheRulesAndLayoutIsNoChange() throws IOException {
    Files.writeString(
        folder.resolve("n.emf"),
        "@namespace(uri=\"n\", prefix=\"n\") package n; class N { attr int size; attr String text; }");
    Files.writeString(folder.resolve("M.atl"), MODULE);
    String yaml =
        "source: {metamodel: n.emf}\ntarget: {metamodel: n.emf}\ntransformation: {atl: M.atl}";
    Path tract = Files.writeString(folder.resolve("tract.yaml"), yaml);
    Path mutant =
        Files.writeString(
            folder.resolve("Mutant.atl"),
            MODULE.replace("' '", "''").replace("to m", "-- as before\n to m"));
    Localization benchmark = new Localization(TractReader.read(tract), folder.resolve("out"), 4);

    assertThat(benchmark.changed(mutant)).containsExactly("gap");
    assertThat(benchmark.ranks(mutant, true)).containsExactly(2);
    assertThat(benchmark.ranks(mutant, false)).isEmpty();
  }
}
