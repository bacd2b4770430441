import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EPackage;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.tracts.junit.TractBuilder;
import org.tracts.junit.TractTests;

/** The generator of examples/ecore2sql, with no tract file and no OCL. */
final class Ecore2SqlTest {
  /** What a user would write as a test factory. */
  Stream<DynamicTest> schema() {
    return TractTests.of(TractBuilder.from(EPackage.class).objects(2, 15))
        .generator(Ecore2Sql.class)
        .checkText(
            "names are quoted whole",
            (source, files) ->
                assertThat(files.get("schema.sql").split("\\s+"))
                    .allMatch(word -> word.matches("[^\"]*|\"[^\"]*\"")))
        .size(30)
        .search(400)
        .stream();
  }

  @Test
  void theSamplePassesAndTheSearchFindsTheReservedWord() {
    List<DynamicTest> tests = schema().toList();

    assertThat(catchThrowable(tests.get(0).getExecutable()::execute)).isNull();
    assertThat(catchThrowable(tests.get(1).getExecutable()::execute))
        .isInstanceOf(AssertionError.class)
        .hasMessageStartingWith("[search]")
        .hasMessageContainingAll("names are quoted whole", "Ecore2SqlTest.java:")
        .message()
        .containsPattern("(?i)name=\"(order|group|user)\"");
  }
}
