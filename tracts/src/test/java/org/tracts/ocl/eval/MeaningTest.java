package org.tracts.ocl.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.input.BadInputException;
import org.tracts.input.TextFile;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.OclText;
import org.tracts.ocl.Side;
import org.tracts.ocl.document.OclReader;
import org.tracts.ocl.parser.DecimalAnalysis;

/** Holds the judge to the claims in the two data files. */
class MeaningTest {
  private static Shop shop;

  @BeforeAll
  static void open(@TempDir Path folder) {
    shop =
        Shop.of(
            folder,
            "context Item inv: true",
            "<items name='tea' qty='3' sold='2020-01-01' next='//@items.1'/><items/>");
  }

  static Stream<String> pivot() throws IOException {
    return claims("pivot");
  }

  static Stream<String> use() throws IOException {
    return claims("use");
  }

  private static Stream<String> claims(String name) throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/org/tracts/ocl", name + ".claims"))
        .stream()
        .filter(line -> !line.isBlank() && !line.startsWith("#"));
  }

  @ParameterizedTest
  @MethodSource
  void pivot(String claim) {
    check("rules.ocl", claim);
  }

  @ParameterizedTest
  @MethodSource
  void use(String claim) {
    check("Rules.USE", claim);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "self.parts->size",
        "next.isDefined",
        "next?.name",
        "Item.allInstances",
        "Item::allInstances()",
        "oclContainer()",
        "(qty + 1) * (qty mod 2)",
        "-(qty)",
        "oclUndefined(Item)",
        "oclEmpty(Set(Item))",
        "Set(Item){self}",
        "100000000000000000000",
        "'\\u00e9'",
        "ecore::EDate{'2020-01-01'}",
        "Tuple{_'if' = 1}.if",
        "parts.name.toUpper",
        "next->forAll(a, b, c | a = c)",
        "if true then 1 elseif false then 2 else 3 endif",
        "let a = 1, b : Item[?] = next in b"
      })
  void aNodeCoversAllItsText(String text) {
    Expression whole = read(reader(), "rules.ocl", text);
    assertThat(whole.quote(whole.tree())).isEqualTo(text);
    Expression outer = read(reader(), "rules.ocl", "Sequence{" + text + "}");
    assertThat(Expression.nodes(outer.tree())).map(outer::quote).contains(text);
  }

  private static void check(String file, String line) {
    String[] parts = line.split(" => ");
    if (parts.length == 1) {
      assertThat(value(file, line)).isEqualTo(true);
    } else {
      assertThatThrownBy(() -> value(file, parts[0]))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining(parts[1]);
    }
  }

  private static Object value(String file, String claim) {
    OclReader reader = reader();
    Definitions definitions = reader.compile(Map.of());
    Expression expression = read(reader, file, claim);
    DecimalAnalysis.mark(List.of(expression), definitions);
    return new Evaluator(definitions, Map.of(Side.SOURCE, shop.model()))
        .evaluate(expression, item());
  }

  private static OclReader reader() {
    return new OclReader(shop.tract().source().metamodel(), Optional.empty(), note -> {});
  }

  private static Expression read(OclReader reader, String file, String text) {
    return reader.about(
        item().eClass(), List.of(), false, OclText.of(new TextFile(Path.of(file), text)));
  }

  private static EObject item() {
    return shop.model().objects().get(1);
  }
}
