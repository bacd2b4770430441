package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.input.BadInputException;
import org.tracts.source.stored.StoredSuite;
import org.tracts.tract.Tract;

final class StoredSuiteTest {
  private static final String TRACT =
      """
      source: {metamodel: Boxes.ecore, invariants: boxes.ocl}
      scope: {objects: {Box: 1, Crate: 0}, values: {Box.size: 1..4}}
      terms: {big: Box.allInstances()->exists(size > 2)}
      name: boxes
      """;

  @TempDir private Path folder;
  private Boxes boxes;
  private Pipeline pipeline;
  private Tract tract;

  @BeforeEach
  void sample() throws IOException {
    boxes = new Boxes(folder);
    boxes.write("boxes.ocl", "context Box inv notSeven: size <> 7");
    tract = boxes.tract(TRACT);
    pipeline = Boxes.pipeline(folder);
    pipeline.sample(tract);
  }

  private boolean replayIsFair() {
    StoredSuite stored = new StoredSuite(tract, folder.resolve("out"));
    stored.suite().strata().forEach(s -> s.draws().forEach(path -> stored.model(s, path)));
    return stored.suite().isFair();
  }

  private void edit(String file, String pattern, String replacement) throws IOException {
    Path path = folder.resolve(file);
    Files.writeString(
        path,
        Files.readString(path).replaceFirst(pattern, Objects.requireNonNullElse(replacement, "")));
  }

  private void assertRefused(String message) {
    assertThatThrownBy(this::replayIsFair)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          suite.json     | "format": 1     | "format": 2        | use a newer one
          suite.json     | (?s)"strata".*  |                    | is damaged
          suite.json     | "random"        | null               | a value in it is null
          suite.json     | "models/1/1.xmi"| null               | a value in it is null
          suite.json     | "weight": 0.5   | "weight": 0.1      | do not add up to 1
          suite.json     | 0.95            | 95                 | its confidence
          suite.json     | "big": true     | "small": true      | other terms
          suite.json     | models/1/1      | models/../../x     | no .xmi file under models/
          suite.json     | models/1/1      | /models/1/1        | no .xmi file under models/
          suite.json     | models/1/1      | models/1/9         | 9.xmi: no such file
          models/1/1.xmi | size="."        | size=              | 1.xmi:2
          models/1/1.xmi | size="."        | size="7"           | notSeven
          models/1/1.xmi | size="."        | size="9"           | Box.size
          models/1/1.xmi | size="."        | size="1"           | (big is false)
          """)
  void aDamagedSuiteIsBadInput(String file, String pattern, String replacement, String message)
      throws IOException {
    edit("out/boxes/" + file, pattern, replacement);

    assertRefused(message);
  }

  @ParameterizedTest
  @CsvSource({"tract.yaml, 1..4, 1..5", "tract.yaml, > 2, > 1"})
  void aChangeUnderTheSuiteIsNoticed(String file, String before, String after) throws IOException {
    edit(file, before, after);
    tract = boxes.tract(Files.readString(tract.file()));

    assertRefused("have changed since this suite was drawn");
  }

  @Test
  void aLinkOutOfTheFolderIsNotFollowed() throws IOException {
    Path model = folder.resolve("out/boxes/models/1/1.xmi");
    Files.createSymbolicLink(model, Files.move(model, folder.resolve("outside.xmi")));

    assertRefused("out of the suite's folder");
  }

  @Test
  void aPlanHasNothingToReplay() throws IOException {
    Files.move(folder.resolve("out"), folder.resolve("drawn"));
    pipeline.plan(tract);

    assertRefused("this is a plan");
  }

  @Test
  void leavingOutADrawCostsTheGuarantee() throws IOException {
    assertThat(replayIsFair()).isTrue();
    edit("out/boxes/suite.json", "\"models/1/1.xmi\",", "");

    assertThat(replayIsFair()).isFalse();
  }
}
