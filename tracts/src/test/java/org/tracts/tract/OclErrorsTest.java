package org.tracts.tract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.judge.Judge;
import org.tracts.judge.Violation;
import org.tracts.ocl.Invariant;

/** One run shows every problem, and {@code skip} goes on without some. */
class OclErrorsTest {
  private static final String BOTH =
      """
      source:
        metamodel: library.emf
        invariants: rules.ocl
      %s
      target:
        metamodel: library.emf
        constraints: promises.ocl
      %s
      source-target: both.ocl
      """;

  @TempDir Path folder;
  private Books books;

  @BeforeEach
  void write() {
    books = new Books(folder);
    books.write("promises.ocl", "");
    books.write("both.ocl", "");
  }

  private Tract read(String source, String target) {
    return TractReader.read(books.write("tract.yaml", BOTH.formatted(source, target)));
  }

  private List<String> lines(ThrowingCallable reading) {
    Throwable thrown = catchThrowable(reading);
    assertThat(thrown).isInstanceOf(BadInputException.class);
    return thrown
        .getMessage()
        .replace(Position.shown(folder) + File.separator, "")
        .lines()
        .toList();
  }

  private static List<String> names(List<Invariant> invariants) {
    return invariants.stream().map(Invariant::name).toList();
  }

  @Test
  void listsAllAndEndsWithWhatToPaste() {
    books.write(
        "library.emf",
        Books.METAMODEL.replace(
            "class Writer",
            "@\"http://www.eclipse.org/emf/2002/Ecore/OCL\"(own=\"nme = 1\") class Writer"));
    books.write(
        "rules.ocl",
        """
        context Book
        inv typo: pagse > 0
        inv java: pages != 1
        inv quote: name <> 'x
        inv good: name <> 'y'
        inv cut: self.
        inv: (pages > 1
        context Bok inv one: true inv two: true
        context Writer inv fine: true
        """);
    books.write("promises.ocl", "context Book inv promised: thickness > 0 inv kept: true");
    books.write("both.ocl", "context Tract inv same: src_book->size() = trg_bok->size()");
    List<String> lines = lines(() -> read("", ""));
    assertThat(lines)
        .filteredOn(line -> line.contains("(in "))
        .map(line -> line.replaceFirst(":\\d+: .*\\(in", " (in"))
        .containsExactly(
            "both.ocl:1 (in invariant same)",
            "library.emf:12 (in invariants src::own, trg::own)",
            "promises.ocl:1 (in invariant promised)",
            "rules.ocl:2 (in invariant typo)",
            "rules.ocl:3 (in invariant java)",
            "rules.ocl:4 (in invariant quote)",
            "rules.ocl:6 (in invariant cut)",
            "rules.ocl:7 (in invariant Book::inv)",
            "rules.ocl:8 (in invariants one, two)");
    Tract tract = read(lines.get(lines.size() - 3), lines.get(lines.size() - 1));
    assertThat(names(tract.source().all())).containsExactly("good", "fine");
    assertThat(names(tract.checks())).containsExactly("kept");
    assertThat(tract.skipped())
        .containsExactly(
            "src::own",
            "typo",
            "java",
            "quote",
            "cut",
            "Book::inv",
            "one",
            "two",
            "trg::own",
            "promised",
            "same");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "context Book def: weight : Integer = pagse",
        "context Book def: weight : Intger = pages",
        "context Book def: weight = pagse",
        "context Book def: weight : Integer = pages % 2",
        "context Book def: weight : Integer",
        "context Bok def: weight : Integer = 1"
      })
  void aBrokenDefinitionIsOneError(String def) {
    books.write(
        "rules.ocl",
        """
        context Book def: double = 2 * weight
        inv direct: self.weight > 0 inv indirect: double > 0 inv apart: pages > 0
        """
            + def);
    List<String> lines = lines(() -> read("", ""));
    assertThat(lines).hasSize(3);
    assertThat(lines.get(0))
        .startsWith("rules.ocl:3:")
        .contains("weight", "needed by invariants direct, indirect");
    assertThat(names(read(lines.get(2), "").source().all())).containsExactly("apart");
  }

  @Test
  void termsJoinInAndAnOperationCausesNoCascade() {
    books.write(
        "rules.ocl", "import 'gone.ocl' context Book def: fits(x : Shelf) : Boolean = true");
    assertThat(
            lines(
                () ->
                    books.with(
                        "terms: {a: Bok.allInstances()->isEmpty(), b: Book.allInstances()->exists(fits(1))}")))
        .satisfiesExactly(
            line -> assertThat(line).contains("no such file as 'gone.ocl'"),
            line -> assertThat(line).endsWith("(in the definition of fits, needed by term b)"),
            line -> assertThat(line).startsWith("tract.yaml:2:").endsWith("(in term a)"),
            line -> assertThat(line).isEqualTo("3 errors in all."));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "contxt Writer inv b: name <> 'x'",
        "invariant b: true",
        "context Book::pagse : Integer derive: 1"
      })
  void skippingAnInvariantDoesNotLoseWhatFollowsIt(String next) {
    books.write("rules.ocl", "context Book inv a: pages > 0\n" + next);
    assertThat(lines(() -> read("  skip: a", "")).get(0)).startsWith("rules.ocl:2:");
  }

  @Test
  void aSkippedInvariantLeavesTheHashOfTheRestAndRenamesNone() {
    books.write("rules.ocl", "context Book inv: pages > 1");
    String rest = read("  skip: []", "").inputsHash();
    books.write("rules.ocl", "context Book inv: pages > 0 inv: pages > 1");
    Tract tract = read("  skip: Book::inv", "");
    assertThat(tract.inputsHash()).isEqualTo(rest).isNotEqualTo(read("", "").inputsHash());
    assertThat(names(tract.source().all())).containsExactly("Book::inv#2");
  }

  @Test
  void aNameMayBeShortOrLongAndStandForADerivation() {
    books.write(
        "rules.ocl",
        """
        context Book inv x: false inv y: false context Writer inv x: false
        context Book::pages derive: 'many'
        """);
    assertThat(lines(() -> read("  skip: [x]", ""))).last().isEqualTo("  skip: [x, Book.pages]");
    Tract tract = read("  skip: [x, 'Book::y', Book.pages]", "");
    assertThat(tract.skipped())
        .containsExactlyInAnyOrder("Book::x", "y", "Writer::x", "Book.pages");
    assertThat(new Judge(tract).source(Books.model(tract.source().metamodel())).holds()).isTrue();
  }

  @Test
  void aMessageThatNeedsABrokenDefinitionLeavesTheVerdict() {
    books.write(
        "rules.ocl",
        "context Book def: label() : String = nme inv a: label() <> name inv b(label()): false");
    Tract tract = read("  skip: a", "");
    assertThat(tract.notes()).anyMatch(note -> note.contains("unknown name 'nme'"));
    assertThat(new Judge(tract).source(Books.model(tract.source().metamodel())).violations())
        .extracting(Violation::name)
        .containsExactly("b");
  }

  @Test
  void aFileInAnotherEncodingIsOneError() {
    books.write("rules.ocl", "context Book\ninv a: true\ninv b: true".replaceAll("(?s).", "$0\0"));
    assertThat(lines(() -> read("", "")))
        .singleElement()
        .asString()
        .startsWith("rules.ocl:1:2:")
        .contains("UTF-16");
  }

  @Test
  void anUnknownNameGetsAHint() {
    books.write("rules.ocl", "context Book inv thick: true");
    books.write("both.ocl", "context Tract inv same: true");
    assertThat(lines(() -> read("  skip: [thik, same]", "")))
        .startsWith(
            "tract.yaml:4:10: the source has no invariant 'thik' to skip; did you mean 'thick'?",
            "tract.yaml:4:16: the source has no invariant 'same' to skip; list it under target.skip");
  }
}
