package org.tracts.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.tracts.ocl.ScalarOperations;
import org.tracts.strata.Classifier;
import org.tracts.testing.Sketch;
import org.tracts.tract.Tract;

/** Keeps the table in {@code docs/ocl.md} true. */
class OperationsTableTest {
  private static final Pattern ROW =
      Pattern.compile("(?m)^\\| (.+) \\| `(.+)` \\| (encoded|filtered) \\|$");
  private static final String METAMODEL =
      """
      enum Genre { novel; poem; }
      class Shelf { val Book[*] books; }
      class Book {
        attr String[1] title; attr int[1] pages; attr double[1] price; attr Genre[1] genre;
        attr EDate[1] printed; !unique attr int[*] ratings;
        ref Book sequel; ordered ref Book[*] parts; !ordered ref Book[*] cites;
      }
      class Atlas extends Book {}
      """;
  private static final String DEFINITIONS =
      """
      context Book
      def: depth() : Integer = if sequel = null then 0 else sequel.depth() + 1 endif
      def: countdown(n : Integer) : Integer = if n <= 0 then 0 else countdown(n - 1) endif
      """;

  static Stream<Arguments> rows() throws IOException {
    return ROW.matcher(Files.readString(Path.of("../docs/ocl.md")))
        .results()
        .map(row -> Arguments.of(row.group(2).replace("\\|", "|"), row.group(3), row.group(1)));
  }

  @ParameterizedTest
  @MethodSource("rows")
  void anExampleIsHandledAsItsRowSays(
      String example, String handling, String operations, @TempDir Path folder) {
    String scope =
        "scope: {objects: {Book: 0..2, Atlas: 0..1}, values: {Book.title: [a, '12'], Book.price: [0.5, 2], Book.pages: 0..20}}";
    Tract tract = new Sketch(METAMODEL, DEFINITIONS + "inv: " + example, scope).read(folder);
    assertThat(
            new Classifier(tract, new EncodingCache(), 1).filters().isEmpty()
                ? "encoded"
                : "filtered")
        .isEqualTo(handling);
    assertThat(names(operations)).allMatch(example::contains);
  }

  @Test
  void everyOperationHasARow() throws IOException {
    assertThat(rows().flatMap(row -> names((String) row.get()[2])))
        .containsAll(ScalarOperations.NAMES);
  }

  private static Stream<String> names(String cell) {
    return Pattern.compile("`([^`]+)`").matcher(cell).results().map(name -> name.group(1));
  }
}
