package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.collect.Lists;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.SourceFile;
import org.tracts.input.BadInputException;
import org.tracts.results.AtlCoverage;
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
  void coverageCountsTheDrawsThatReachEachPointOfTheModuleAndItsImports() throws IOException {
    boxes.write("lib.eol", "operation twice(n) { return 2 * n; }\noperation unused() { }");
    boxes.write(
        "m.etl",
        """
        import 'lib.eol';
        pre Start { var seen = new Sequence; }
        @abstract
        rule Any transform b : Source!Box to s : Target!Sack {
          guard { return b.size > 0; }
        }
        rule Pack transform b : Source!Box to s : Target!Sack extends Any {
          guard : b.size < 4
          s.size = b.size;
          if (b.size == 1) seen.add(b);
          else s.label = b.size == 2 ? 'two' : 'more';
          for (each in seen) twice(1);
          switch (b.size) {
            case 9: throw 'nine';
            default: seen.clear();
          }
        }
        """);
    AtlCoverage coverage =
        boxes.run(boxes.tract(Boxes.SIDES + ETL), 1, 1, 2, 3, 4).atl().orElseThrow();

    assertThat(
            Lists.tabulate(
                coverage.hits().size(),
                i ->
                    String.format(
                        "%s %s %s %d",
                        coverage.place(i),
                        coverage.probes().get(i).owner(),
                        coverage.probes().get(i).kind(),
                        coverage.hits().get(i))))
        .containsExactlyInAnyOrder(
            "lib.eol:1 twice HELPER 1",
            "lib.eol:1 twice STATEMENT 1",
            "lib.eol:2 unused HELPER 0",
            "m.etl:2 Start BINDING 4",
            "m.etl:4 Any RULE 3",
            "m.etl:5 Any STATEMENT 4",
            "m.etl:5 Any GUARD_TRUE 4",
            "m.etl:5 Any GUARD_FALSE 0",
            "m.etl:7 Pack RULE 3",
            "m.etl:8 Pack GUARD_TRUE 3",
            "m.etl:8 Pack GUARD_FALSE 1",
            "m.etl:9 Pack BINDING 3",
            "m.etl:10 Pack THEN 1",
            "m.etl:10 Pack ELSE 2",
            "m.etl:10 Pack STATEMENT 1",
            "m.etl:11 Pack BINDING 2",
            "m.etl:11 Pack THEN 1",
            "m.etl:11 Pack ELSE 1",
            "m.etl:12 Pack STATEMENT 1",
            "m.etl:14 Pack THEN 0",
            "m.etl:14 Pack STATEMENT 0",
            "m.etl:15 Pack ELSE 3",
            "m.etl:15 Pack STATEMENT 3");
    assertThat(coverage.files())
        .extracting(SourceFile::file)
        .containsAll(Lists.map(coverage.probes(), probe -> probe.span().file()));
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
