package org.tracts.tract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.math3.fraction.BigFraction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.input.BadInputException;
import org.tracts.scope.CountBound;
import org.tracts.scope.Range;

class TractReaderTest {
  @TempDir Path folder;
  private Books library;

  @BeforeEach
  void writeLibrary() {
    library = new Books(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
          scop: {} => 2:1: unknown key 'scop'; did you mean 'scope'?
          scope: {objects: {Bok: 1}} => 2:19: unknown class 'Bok'; did you mean 'Book'?
          scope: {objects: {Book: 5..2}} => 2:25: the range 5..2 is empty
          scope: {objects: {Book: 1-3}} => 2:25: expected a count such as 3, or a range such as 1..5
          scope: {objects: {Book: 1..999999}} => 2:25: 1..999999 is past the limit of 100,000 objects
          scope: {values: {Book.page: 1}} => 2:18: Book has no feature 'page'; did you mean 'pages'?
          scope: {values: {Book.pages: [1, x]}} => 2:34: 'x' is not a value of type EInt
          scope: {values: {Book.pages: [1, 1]}} => 2:34: 1 is listed twice
          scope: {values: {Book.pages: [null]}} => 2:31: Book.pages cannot be null
          scope: {values: {Book.genre: [poen]}} => 2:31: 'poen' is not a value of type Genre; did you mean 'poem'?
          scope: {values: {Book.writer: [a]}} => 2:18: Book.writer is a reference
          scope: {links: {Book.writer: 2..3}} => 2:30: 2..3 lies outside the metamodel's multiplicity 0..1
          scope: {acyclic: Book.name} => 2:18: Book.name is an attribute
          terms: {a: {ocl: 'true', probability: 1.5}} => 2:39: a probability lies between 0 and 1
          terms: {a: {ocl: 'true', probability: 30%}} => 2:39: expected a number such as 0.25
          terms: {a: {ocl: '1', bins: [0..2, 2..]}} => 2:36: the bins 0..2 and 2.. overlap
          terms: {a: {ocl: '1', probabilities: {1: 0.7, 2: 0.7}}} => 2:50: the probabilities of this term add up to more than 1
          terms: {a: Book.allInstances()} => 2:12: a term must be Boolean, Integer or an enumeration
          terms: {a: 'Book.allInstances()->exists(b | b.pagez > 0)'} => 2:47: Book has no feature 'pagez'
          target: {metamodel: librari.emf} => did you mean 'library.emf'?
          target: {metamodel: rules.ocl} => not well-formed XML
          source-target: rules.ocl => 2:16: source-target constraints need a 'target'
          source: {} => 2:1: 'source' is given twice, first on line 1
          name: ../up => 2:7: the name becomes a folder
          extends: tract.yaml => 2:10: this tract extends itself
          encoding: klingon => 2:11: unknown encoding
          scope: [ => not valid YAML
          """)
  void badInputNamesItsPlaceAndCause(String yaml, String message) {
    assertThatThrownBy(() -> library.with(yaml))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void extendingMergesMapsAndReplacesTerms() {
    library.with(
        """
        name: base
        scope: {objects: {Book: 1..2, Writer: 4}, values: {Book.pages: {1: 1, 2: 1}}}
        terms:
          a: {ocl: 'true', probability: 0.9}
          b: 'false'
          c: 'true'
        """);
    Tract tract =
        TractReader.read(
            library.write(
                "more/heir.tract.yaml",
                """
                extends: ../tract.yaml
                scope: {objects: {Book: 3}, values: {Book.pages: {7: 1}}}
                terms: {a: {ocl: 'false'}, b: null}
                """));
    assertThat(tract.name()).isEqualTo("heir");
    assertThat(tract.scope().objects(Books.type(tract, "Book"))).isEqualTo(new Range(3, 3));
    assertThat(tract.scope().objects(Books.type(tract, "Writer"))).isEqualTo(new Range(4, 4));
    assertThat(Books.values(tract, "Book", "pages").describe()).containsOnlyKeys("7");
    assertThat(tract.terms()).extracting(Term::name).containsExactly("a", "c");
    assertThat(tract.terms().get(0).probabilities()).isEmpty();
  }

  @Test
  void filesAsPeopleSaveThemMeanTheSame() throws IOException {
    String ocl = "context Writer\ninv naïve: name <> 'Zoë'\n";
    String clean = library.withRules(ocl).inputsHash();
    library.write(
        "rules.ocl",
        "\uFEFF-- a comment\r\n" + ocl.replace("\n", "\r\n").replace(" <>", "\u00a0<>"));
    library.write("library.emf", "\uFEFF" + Books.METAMODEL.replace("\n", "\r\n"));
    Path saved =
        library.write(
            "dossier à part/tract.yaml",
            "\uFEFF---\r\nsource:\r\n  metamodel: ..\\library.emf\r\n  invariants: [../rules.ocl]\r\n");
    assertThat(TractReader.read(saved).inputsHash()).isEqualTo(clean);
    assertThat(TractReader.read(saved).name()).isEqualTo("dossier à part");
    Files.writeString(folder.resolve("rules.ocl"), ocl, StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> library.with(""))
        .hasMessageContaining("rules.ocl:2:7: this is not UTF-8 text; name its encoding");
    assertThat(library.with("encoding: ISO-8859-1").inputsHash()).isEqualTo(clean);
    assertThat(library.withRules(ocl.replace("Zoë", "Zoe")).inputsHash()).isNotEqualTo(clean);
  }

  @Test
  void defaultsFollowTheMetamodel() {
    Tract tract = library.with("");
    assertThat(tract.scope().objects(Books.type(tract, "Book"))).isEqualTo(new Range(0, 30));
    assertThat(tract.scope().uniform().objects(Books.type(tract, "Book")))
        .isEqualTo(new Range(0, 7));
    assertThat(tract.scope().total()).isEqualTo(new Range(1, 30));
    assertThat(tract.scope().roots())
        .containsExactly(
            new CountBound(
                "scope.roots.Library", List.of(Books.type(tract, "Library")), new Range(1, 1)));
    assertThat(library.with("scope: {objects: {Library: 2, Book: 50}}").scope().total().max())
        .isEqualTo(52);
  }

  @Test
  void theUniformPopulationHasALowerLimitOnObjects() {
    Tract tract = library.with("scope: {objects: {Book: 1..9999}}");
    assertThatThrownBy(tract::uniform)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("past the limit of 5,000");
  }

  @Test
  void defaultsAreWidenedForMandatoryParts() {
    library.write(
        "library.emf",
        "package cars; class Car { val Wheel[4] wheels; } class Wheel { val Nut[5] nuts; } class Nut {}");
    Tract tract = library.with("scope: {objects: {Car: 1..3}}");
    assertThat(tract.scope().uniform().objects(Books.type(tract, "Nut")).max()).isEqualTo(60);
    assertThat(tract.scope().total().max()).isEqualTo(75);
  }

  @Test
  void defaultValuesHoldTheLiteralsThatTheOclComparesWith() {
    Tract tract =
        library.withRules(
            "context Book inv: let limit = 500 in pages < limit and Set{'Odyssey'}->excludes(name) and body <> name");
    assertThat(Books.values(tract, "Book", "pages").describe())
        .containsKeys("499", "500", "501", "0", "-1")
        .doesNotContainKey("null");
    assertThat(Books.values(tract, "Book", "body").describe())
        .containsKeys("null", "''")
        .hasEntrySatisfying("'Odyssey'", share -> assertThat(share).isGreaterThan(0.1));
    assertThat(Books.values(tract, "Book", "tags").describe())
        .doesNotContainKeys("'Odyssey'", "null");
    assertThat(Books.values(tract, "Book", "genre").describe()).containsOnlyKeys("novel", "poem");
  }

  @Test
  void valuesWithoutAProbabilityShareWhatIsLeft() {
    Term term =
        library
            .with(
                "terms: {n: {ocl: '1', bins: [3.., 0, 1..2, ..-1], probabilities: {0: 0.2, 1..2: 0.7}}}")
            .terms()
            .get(0);
    Map<TermValue, BigFraction> shares = term.probabilitiesOver(term.values());
    assertThat(
            Stream.concat(term.values().stream(), Stream.of(TermValue.UNDEFINED))
                .map(value -> value + " " + shares.get(value)))
        .containsExactly("..-1 1 / 20", "0 1 / 5", "1..2 7 / 10", "3.. 1 / 20", "undefined 1 / 20");
  }
}
