package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.engine.CodeLocation;
import org.tracts.input.BadInputException;
import org.tracts.results.Failure;
import org.tracts.results.Results;

final class EtlTransformationTest extends BoxesFixture {
  private static final String ETL = "source-target: same.ocl\ntransformation: {etl: m.etl}";

  @Test
  void aCrashIsPlacedAtItsLineInTheModuleOrInAnImport() throws IOException {
    boxes.write(
        "lib.eol",
        "operation check(n) {\n  if (n == 2) throw 'no twos';\n}\noperation forever() { forever(); }");
    boxes.write(
        "m.etl",
        """
        import 'lib.eol';
        rule Pack transform b : Source!Box to s : Target!Sack {
          s.size = b.size;
          if (b.size == 1) s.size = b.twin.size;
          check(b.size);
          if (b.size == 3) s.size = 0;
          if (b.size == 4) forever();
        }
        """);
    Results results = boxes.run(boxes.tract(Boxes.SIDES + ETL), 1, 1, 2, 3, 4, 5).results();

    assertThat(results.failures())
        .extracting(Failure::place, Failure::count)
        .containsExactlyInAnyOrder(
            tuple("m.etl:4", 1),
            tuple("lib.eol:2", 1),
            tuple("sameSize", 1),
            tuple("StackOverflowError", 1));
    assertThat(
            results.failures().stream()
                .flatMap(failure -> failure.suspects().stream())
                .map(CodeLocation::rule))
        .contains("Pack", "check");
  }

  @Test
  void eachModelKnowsItsOwnClassOfAName() throws IOException {
    boxes.write(
        "Sacks.ecore", Files.readString(folder.resolve("Sacks.ecore")).replace("Sack", "Box"));
    boxes.write(
        "m.etl", "rule Copy transform b : IN!Box to s : OUT!Box { s.label = 'size ' + b.size; }");
    boxes.write(
        "label.ocl",
        "context src::Box inv labelled: trg::Box.allInstances()->one(label = 'size 5')");
    String yaml =
        "source-target: label.ocl\ntransformation: {etl: m.etl, models: {source: IN, target: OUT}}";

    assertThat(boxes.run(boxes.tract(Boxes.SIDES + yaml), 1, 5).results().failures()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "rule Pack transform b : Source!Box { }, m.etl:2",
    "rule Pack transform b : IN!Box to s : OUT!Sack { }, 'm.etl:2: the models are called Source and Target, not IN'",
    "import \"gone.eol\";, gone.eol"
  })
  void aModuleThatCannotRunIsBadInput(String text, String message) throws IOException {
    boxes.write("m.etl", "\n" + text);

    assertThatThrownBy(() -> boxes.run(boxes.tract(Boxes.SIDES + ETL), 1, 1))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }
}
