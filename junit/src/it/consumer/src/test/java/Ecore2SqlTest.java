import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import java.util.regex.Pattern;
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
            "foreign keys name a table",
            (source, files) -> {
              String sql = files.get("schema.sql");
              Pattern.compile("REFERENCES (\\S+)")
                  .matcher(sql)
                  .results()
                  .forEach(key -> assertThat(sql).contains("CREATE TABLE " + key.group(1) + " ("));
            })
        .size(50)
        .stream();
  }

  @Test
  void theSamplePassesAndTheSearchFindsTheReservedWord() {
    List<DynamicTest> tests = schema().toList();

    assertThat(catchThrowable(tests.get(0).getExecutable()::execute)).isNull();
    assertThat(catchThrowable(tests.get(1).getExecutable()::execute))
        .isInstanceOf(AssertionError.class)
        .hasMessageStartingWith("[search]")
        .hasMessageContainingAll("foreign keys name a table", "Ecore2SqlTest.java:")
        .message()
        .containsPattern("(?i)name=\"(order|group|user)\"");
  }
}
