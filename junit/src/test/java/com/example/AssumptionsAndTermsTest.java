package com.example;

import static com.example.Shelves.copying;
import static com.example.Shelves.outcomes;
import static com.example.Shelves.pages;
import static com.example.Shelves.tract;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.resource.Resource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.junit.TractTests;

final class AssumptionsAndTermsTest {
  @TempDir private Path out;

  private enum Width {
    THIN,
    MIDDLE,
    THICK
  }

  /** One book, of 1 to 10 pages. */
  private TractTests book() {
    return copying(tract(1, 1).named("shelf"), out);
  }

  private static int only(Resource shelf) {
    return pages(shelf).get(0);
  }

  private JsonNode results() throws IOException {
    return new ObjectMapper().readTree(out.resolve("shelf/results.json").toFile());
  }

  /** Of the four books that are kept, one fails. A discard that passed would give 10%. */
  @ParameterizedTest
  @ValueSource(strings = {"generative", "uniform"})
  void theRateIsThatOfTheModelsWhichAreKept(String population) throws IOException {
    Map<String, String> outcomes =
        outcomes(
            book()
                .population(population)
                .size(400)
                .check(
                    "not 10",
                    (source, target) -> {
                      assumeTrue(only(source) > 6);
                      assertTrue(only(source) < 10);
                    }));

    assertThat(results().at("/strata/0/runs").asInt()).isEqualTo(400);
    assertThat(results().at("/estimate/low").asDouble()).isBetween(0.15, 0.25);
    assertThat(results().at("/estimate/high").asDouble()).isBetween(0.25, 0.35);
    assertThat(outcomes.keySet())
        .anyMatch(name -> name.matches("Assumptions in Java discarded \\d{3} .*drawn again.*"));
    try (Stream<Path> stored = Files.list(out.resolve("shelf/models/1"))) {
      assertThat(stored)
          .hasSize(400)
          .allSatisfy(file -> assertThat(file).content().containsPattern("pages=\"([789]|10)\""));
    }
  }

  @Test
  void neitherShrinkingNorTheSearchLeavesTheAssumption() {
    Map<String, String> outcomes =
        outcomes(
            book()
                .search(100)
                .transformation(
                    (source, target) -> {
                      assumeTrue(only(source) == 7 || only(source) == 8);
                      throw new IllegalStateException("at " + only(source));
                    }));

    assertThat(outcomes.get("all models"))
        .contains("20 of 20 models failed")
        .containsPattern("pages=\"[78]\"");
    assertThat(outcomes).containsEntry("search", "");
  }

  @Test
  void anAssumptionThatNeverHoldsIsAnError() {
    assertThat(
            outcomes(book().check("never", (source, target) -> assumeTrue(false, "no")))
                .get("all models"))
        .startsWith("IllegalStateException")
        .contains(
            "Not run: 20 models",
            "discarded 1,000 draws in a row",
            "AssumptionsAndTermsTest.java:");
  }

  @Test
  void anExhaustiveSuiteAndTheExamplesLoseWhatIsDiscarded() throws IOException {
    Path example =
        Files.writeString(
            out.resolve("a.xmi"), "<s:Shelf xmlns:s='urn:shelves'><books pages='2'/></s:Shelf>");
    Map<String, String> outcomes =
        outcomes(
            book()
                .exhaustive()
                .examples(example)
                .check("thick", (source, target) -> assumeTrue(only(source) > 6)));

    assertThat(results().at("/strata/0/runs").asInt()).isEqualTo(4);
    assertThat(results().at("/verdict").asText()).isEqualTo("pass");
    assertThat(outcomes.keySet())
        .anyMatch(name -> name.contains("a.xmi") && name.contains("is discarded by an assumption"));
  }

  @Test
  void aPredicateSplitsEachStratumOfTheOclTermsEvenly() throws IOException {
    TractTests tests =
        copying(
                tract(1, 1)
                    .named("shelf")
                    .term("odd", "Book.allInstances()->exists(pages.mod(2) = 1)"),
                out)
            .size(40)
            .term("thick", source -> only(source) > 8)
            .check("thin", (source, target) -> assertTrue(only(target) < 10));

    Map<String, String> outcomes = outcomes(tests);

    assertThat(outcomes)
        .containsEntry("odd = true, thick = true", "")
        .containsEntry("odd = true, thick = false", "")
        .containsEntry("odd = false, thick = false", "");
    assertThat(outcomes.get("odd = false, thick = true"))
        .contains("[odd = false, thick = true] 10 of 10 models failed");
    assertThat(results().at("/estimate/rate").asDouble()).isEqualTo(0.25);
  }

  @Test
  void aStratumThatNoDrawFallsIntoIsUndecidedAndNeverEmpty() {
    TractTests tests = book().term("huge", source -> only(source) > 10);

    assertThat(outcomes(tests).get("huge = true")).startsWith("IllegalStateException");
    assertThat(out.resolve("shelf/results.json"))
        .content()
        .contains("\"verdict\": \"inconclusive\"");
    assertThatThrownBy(tests::models).hasMessageContaining("0 of 1,000 draws");
  }

  @Test
  void theStrataOfAnEnumerationTakeTurnsInAStream() {
    Function<Resource, Width> width =
        source -> only(source) == 1 ? Width.THIN : only(source) < 10 ? Width.MIDDLE : Width.THICK;
    TractTests tests = book().size(6).term("width", Width.class, width);

    assertThat(tests.models().map(width))
        .containsExactly(
            Width.THIN, Width.MIDDLE, Width.THICK, Width.THIN, Width.MIDDLE, Width.THICK);
  }

  @Test
  void oneSeedGivesOneStream() {
    TractTests tests = copying(tract(1, 5), out).term("long", source -> pages(source).size() > 2);
    List<List<Integer>> drawn = tests.models().map(Shelves::pages).toList();

    assertThat(tests.models().map(Shelves::pages)).containsExactlyElementsOf(drawn);
    assertThat(tests.seed(1).models().map(Shelves::pages).toList()).isNotEqualTo(drawn);
  }

  @Test
  void aTermThatThrowsOrCannotBeListedIsRefused() {
    assertThatThrownBy(book().term("second", source -> pages(source).get(1) > 0)::stream)
        .hasMessageContainingAll("the term 'second' has no value", "<books")
        .hasCauseInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(book().exhaustive().term("thick", source -> only(source) > 8)::stream)
        .hasMessageContaining("only a random sample can have terms in Java");
  }

  @Test
  void aFurtherRunOutsideTheAssumptionBreaksNoProperty() throws IOException {
    outcomes(book().size(1));
    Path file =
        Files.writeString(
            out.resolve("shelf.tract/again.tract.yaml"),
            """
            source: {metamodel: 1-shelves.ecore}
            target: {metamodel: 1-shelves.ecore}
            scope: {roots: {Shelf: 1}, total: 2}
            properties: [idempotent]
            """);
    TractTests.Transformation empties =
        (source, target) -> {
          assumeTrue(!source.getContents().get(0).eContents().isEmpty());
          target.getContents().add(Shelves.shelf());
        };

    assertThat(outcomes(TractTests.of(file).out(out).size(3).search(0).transformation(empties)))
        .containsEntry("all models", "");
  }

  @Test
  void aTermGetsNoInvalidModel() throws IOException {
    Path empty = Files.writeString(out.resolve("empty.xmi"), "<s:Shelf xmlns:s='urn:shelves'/>");
    TractTests tests =
        copying(tract(1, 1).assume("context Shelf inv some: books->notEmpty()"), out)
            .size(2)
            .term("thick", source -> only(source) > 5);

    assertThat(outcomes(tests.examples(empty))).containsEntry("thick = true", "");
    assertThat(outcomes(tests.replay(empty)).values()).singleElement().asString().contains("some");
  }
}
