package org.tracts.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.tracts.pipeline.ModelCheck;
import org.tracts.pipeline.Pipeline;
import org.tracts.progress.Progress;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

final class ReasonsTest {
  private static final String MODEL =
      """
      <b:File xmlns:b="urn:tracts:bibtex" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
        <entry xsi:type="b:Proc" title="Tests" yearE="2010" yearP="2011" editor="//@person.0"/>
        <entry xsi:type="b:InProc" title="Views" booktitle="Tests" author="//@person.1"/>
        <person name="Ada" proc="//@entry.0"/>
        <person name="Bo" inProc="//@entry.1"/>
      </b:File>
      """;

  @TempDir private Path folder;

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "/reasons.csv", delimiter = '§')
  void checkLeadsToTheInnermostPartThatFailed(String ocl, String expected) throws IOException {
    Files.writeString(
        folder.resolve("rule.ocl"),
        "context File def: has(n : Integer) : Boolean = person->size() = n\ninv rule: " + ocl);
    Tract tract =
        TractReader.read(
            Files.writeString(
                folder.resolve("tract.yaml"),
                "source: {metamodel: '%s', invariants: rule.ocl}"
                    .formatted(
                        Path.of("../examples/bibtex2docbook/BibTeX.ecore").toAbsolutePath())));

    ModelCheck check =
        ModelCheck.of(
            new Pipeline(SamplingOptions.of(SampleSize.DEFAULT, 0), folder, Progress.SILENT),
            tract,
            Files.writeString(folder.resolve("model.xmi"), MODEL),
            Optional.empty());

    assertThat(check.explanations().get(check.invalid().get(0)).reasons())
        .map(
            reason ->
                reason.expression()
                    + " "
                    + reason.outcome()
                    + (reason.values().isEmpty() ? "" : ": " + String.join(", ", reason.values())))
        .containsExactly(expected.split(" / "));
  }
}
