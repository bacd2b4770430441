package org.tracts.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.store.JsonFile;
import org.tracts.suite.Fairness;
import org.tracts.suite.Method;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.testing.Drawn;
import org.tracts.testing.Sketch;
import org.tracts.tract.Tract;

class SamplerTest {
  private static final String WORDS =
      "class Text { val Word[*] words; ref Word last; } class Word { attr String[1] text; }";
  private static final String SCOPE =
      "scope: {objects: {Word: 1..3}, values: {Word.text: [a, b, c]}}\n";

  /** {@code eContents} has no encoding. */
  private static final String FIRST_TEXT = "eContents()->first().oclAsType(Word).text";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"generative, 14", "uniform, 6"})
  void theSuiteDependsOnTheSeedAndNotOnTheThreads(String population, int nodes) {
    Tract tract =
        new Sketch(
                "class Node { attr int[1] n; ref Node[1]#previous next; ref Node[1]#next previous; }",
                "context Node inv: n <= next.n or n = 9",
                "scope: {objects: {Node: 1.."
                    + nodes
                    + "}, values: {Node.n: 0..9}}\nterms: {loop: Node.allInstances()->exists(x | x.next = x)}")
            .in(population)
            .read(folder);
    BiFunction<Integer, Integer, Drawn> draw =
        (seed, threads) ->
            Drawn.of(
                tract,
                new SamplingOptions(SampleSize.of(24), Method.RANDOM, seed, threads, 10_000));
    Drawn one = draw.apply(1, 1);
    Drawn again = draw.apply(1, 3);
    assertThat(again.suite()).isEqualTo(one.suite());
    assertThat(again.files()).usingRecursiveComparison().isEqualTo(one.files());
    assertThat(draw.apply(2, 1).files()).usingRecursiveComparison().isNotEqualTo(one.files());
  }

  @Test
  void whatHasNoEncodingIsAFilterAndSaysSo() {
    Drawn drawn =
        Drawn.of(
            new Sketch(WORDS, "context Text\ninv startsWithB: " + FIRST_TEXT + " = 'b'", SCOPE)
                .in("uniform")
                .read(folder),
            90);
    assertThat(drawn.suite().notes())
        .singleElement()
        .asString()
        .startsWith("startsWithB works as a filter")
        .contains("m.ocl:2:18", "'eContents' has no encoding");
    assertThat(drawn.models())
        .hasSize(90)
        .allMatch(model -> Drawn.get(model.objects().get(1), "text").equals("b"));
    assertThat(drawn.suite().strata().get(0).fairness()).isEqualTo(Fairness.EXACT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"generative", "uniform"})
  void aTermWithNoEncodingStillSortsTheModels(String population) {
    Drawn drawn =
        Drawn.of(
            new Sketch(
                    WORDS,
                    "",
                    SCOPE
                        + "terms: {b: \"Text.allInstances()->any(true)."
                        + FIRST_TEXT
                        + " = 'b'\"}")
                .in(population)
                .read(folder),
            20);
    assertThat(drawn.suite().strata()).extracting(Stratum::id).containsExactly("true", "false");
    assertThat(drawn.models(drawn.suite().strata().get(1)))
        .hasSize(10)
        .noneMatch(model -> Drawn.get(model.objects().get(1), "text").equals("b"));
  }

  @ParameterizedTest
  @CsvSource({
    "generative, 'found no model, mostly for never'",
    "uniform, never turned down every draw"
  })
  void aFilterThatStarvesIsNamed(String population, String reason) {
    Suite suite =
        Drawn.of(
                new Sketch(WORDS, "context Text inv never: " + FIRST_TEXT + " = 'z'", SCOPE)
                    .in(population)
                    .read(folder),
                5)
            .suite();
    assertThat(suite.strata().get(0).status()).isEqualTo(Status.UNKNOWN);
    assertThat(suite.notes()).anyMatch(note -> note.contains(reason));
  }

  @Test
  void countsThatAFilterStarvesAreRefusedByTheUniformPopulationAlone() {
    Sketch odd = new Sketch(WORDS, "context Text inv odd: eContents()->size() <> 2", SCOPE);
    assertThatThrownBy(() -> Drawn.of(odd.in("uniform").read(folder), 20))
        .hasMessageContainingAll("with 3 objects, odd turns down", "--population generative");
    Drawn drawn = Drawn.of(odd.read(folder), 20);
    assertThat(drawn.suite().isFair()).isTrue();
    assertThat(drawn.models()).extracting(model -> model.objects().size()).containsOnly(2, 4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"generative", "uniform"})
  void anExistentialInvariantNeedsAnInstance(String population) {
    for (String ocl :
        List.of(
            "w : Word existential inv: w.text = 'b'",
            "Word existential inv: text = 'b'",
            "Word existential inv: self.text = 'b'")) {
      Drawn drawn =
          Drawn.of(
              new Sketch(WORDS, "context " + ocl, SCOPE.replace("1..3", "0..2"))
                  .in(population)
                  .read(folder),
              20);
      assertThat(drawn.models())
          .allMatch(
              model ->
                  Drawn.all(model, "Word").stream()
                      .anyMatch(word -> Drawn.get(word, "text").equals("b")));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"generative", "uniform"})
  void aListThatIsItsOwnOppositeHoldsEachObjectOnce(String population) {
    Drawn drawn =
        Drawn.of(
            new Sketch(
                    "class P { ref P[*]#friends friends; }",
                    "",
                    "scope: {objects: {P: 3}, links: {P.friends: 1..2}}")
                .in(population)
                .read(folder),
            20);
    assertThat(drawn.models().stream().flatMap(model -> model.objects().stream()))
        .allSatisfy(
            p -> assertThat(Drawn.linked(p, "friends")).isNotEmpty().doesNotHaveDuplicates());
  }

  /** The judge sees each model, so a suite is drawn only if the encoder agrees with it. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class A { attr EBigDecimal[1] p; }                          | context A inv: A.allInstances()->isUnique(p) and p <= 1.0 | scope: {objects: {A: 3}}
          class A { id attr String[1] s; } class B { id attr int[1] n; } | ''  | scope: {objects: {A: 2, B: 2}, values: {A.s: [1, 2], B.n: 1..90000}}
          enum L { undefined; low; } class A { attr L[1] l; ref A a; } | ''  | terms: {t: A.allInstances()->any(true).a.l}
          class Shop { val Item[*] items; } class Item {}             | ''  | scope: {total: 20}
          class A { attr double[1] d; }                               | context A inv: d > 0.2 and d < 0.4 | ''
          """)
  void awkwardTractsAreDrawn(String classes, String invariants, String yaml) {
    for (String population : List.of("generative", "uniform")) {
      Suite suite =
          Drawn.of(new Sketch(classes, invariants, yaml).in(population).read(folder), 12).suite();
      assertThat(suite.strata())
          .allMatch(
              stratum ->
                  stratum.status() == Status.FEASIBLE
                      && stratum.draws().size() == stratum.planned());
    }
  }

  @Test
  void enumerationGivesEachModelOnceAndThenStops() {
    Tract tract =
        new Sketch(WORDS, "", "scope: {objects: {Word: 0..1}, values: {Word.text: [a, b, c]}}")
            .read(folder);
    Drawn drawn =
        Drawn.of(tract, new SamplingOptions(SampleSize.of(50), Method.ENUMERATE, 0, 1, 1_000));
    assertThat(drawn.files().values().stream().map(ByteBuffer::wrap).distinct())
        .hasSize(1 + 3 * 2)
        .hasSameSizeAs(drawn.models());
  }

  @Test
  void aStoredSuiteIsReadBackAndANewerOneIsRefused() throws IOException {
    Suite suite =
        Drawn.of(
                new Sketch(WORDS, "", SCOPE + "terms: {many: Word.allInstances()->size() > 1}")
                    .read(folder),
                4)
            .suite();
    Path file = folder.resolve(Suite.FILE);
    JsonFile.write(file, suite);
    assertThat(JsonFile.read(file, Suite.class, Suite.FORMAT)).isEqualTo(suite);
    Files.writeString(file, Files.readString(file).replace("\"format\": 1", "\"format\": 2"));
    assertThatThrownBy(() -> JsonFile.read(file, Suite.class, Suite.FORMAT))
        .hasMessageContaining("this has format 2");
  }
}
