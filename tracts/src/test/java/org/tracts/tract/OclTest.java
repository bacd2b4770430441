package org.tracts.tract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.input.BadInputException;
import org.tracts.judge.Derivations;
import org.tracts.judge.Judge;
import org.tracts.judge.Violation;
import org.tracts.model.Model;
import org.tracts.ocl.Expression;

/** What OCL means, in each dialect, on the library's model. */
class OclTest {
  @TempDir Path folder;

  private List<Violation> violations(String ocl) {
    Tract tract = new Books(folder).withRules(ocl);
    assertThat(tract.source().all()).isNotEmpty();
    return new Judge(tract).source(Books.model(tract.source().metamodel())).violations();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Book.allInstances->size = 2 and Book::allInstances()->notEmpty",
        "books->select(genre = #poem)->size() = 1 and books->exists(genre = Genre::novel)",
        "books->first().writer.isDefined and books->last().writer.isUndefined()",
        "books->last().writer = oclUndefined(Writer) and oclEmpty(Set(Book))->isEmpty()",
        "7 div 2 = 3 and 7 mod 2 * 3 = 3 and 2 * 7 div 2 = 7",
        "let a = 1, b = a + 1, all = books in b = all->size()",
        "let first : Book[?] = books->first(), all : OrderedSet(Book[*|1]) = books in all->includes(first)",
        "books->last().writer?.name = null and books.writer?.name->size() = 1",
        "books->last().sequel?.tags = null and books.sequel?->forAll(pages = 7)",
        "books->exists(a, b, c | a = b and b <> c) and not books->exists(a, b, c : Book | a <> b and b <> c and a <> c)",
        "books->forAll(oclContainer() = self) and books->last().oclType().name = 'Atlas'",
        "(if false then 1 elseif true then 2 else 3 endif) = 2",
        "books->iterate(b; sum = 0 | sum + b.pages) = 17",
        "books->forAll(body = null and self.books->exists(other | other.body = body))",
        "writers.name->includes('Zoë') /* no */ -- comment\n // nor this\n and 'it\\'s'.size() = 4",
        "books->first()->closure(sequel)->size() = 2",
        "books->exists(writer.name = 'Zoë') and not books->reject(true)->exists(true)",
        "books->asSet()->any(true).name = 'One' and Set{3, 1, 2}->asSequence() = Sequence{1, 2, 3}",
        "books.pages->intersection(Sequence{7, 7}) = Bag{7} and books->union(books.sequel)->size() = 4",
        "Bag{1, 1, 1, 2}->intersection(Bag{1, 1, 3}) = Bag{1, 1}",
        "4611686018427387904 * 2 > 9223372036854775807 and 2147483647 + 1 = 2147483648",
        "Sequence{0.1, 0.2, 0.3}->sum() = Sequence{0.3, 0.2, 0.1}->sum()"
      })
  void holds(String expression) {
    assertThat(violations("context Library inv: " + expression)).isEmpty();
    assertThat(violations("context Library inv: not (" + expression + "\n)")).hasSize(1);
  }

  @Test
  void readsCompleteOcl() {
    String ocl =
        """
        import 'library.ecore'
        import lib : 'urn:library'
        package library
        context Book
        inv usesLaterDefinitions: length() = (if oclIsKindOf(Atlas) then 1 else 2 endif) and thickness = pages * weight
        def: length() : Integer = if sequel = null then 1 else 1 + sequel.length() endif
        def: weight : Integer = 1
        context lib::Atlas def heavier: weight : Integer = 3
        context Book::thickness : Integer derive: if oclIsKindOf(Atlas) then 21 else 10 endif
        context String def: shout() : String = self.toUpperCase()
        context Writer inv loud('too quiet: ' + name): name.shout() = name
        endpackage
        """;
    assertThat(violations(ocl))
        .singleElement()
        .extracting(Violation::message)
        .isEqualTo("loud is false for Writer //@writers.0: too quiet: Zoë");
  }

  @Test
  void aDefinitionMayExtendOrReplaceTheLibrary() {
    String ocl =
        """
        context OclAny def: tag() : String = if oclIsKindOf(Book) then 'book' else 'other' endif
        context Integer def: twice() : Integer = self * 2
        context Real def: half() : Real = self / 2
        context Book def: toString() : String = 'a book' def: size() : Integer = pages
        inv: tag() = 'book' and pages.tag() = 'other' and pages.twice().half() = size() and toString() = 'a book'
        inv strict: pages.div(0).twice().oclIsInvalid()
        """;
    assertThat(violations(ocl)).isEmpty();
  }

  @Test
  void readsUsesConstraints() {
    String ocl =
        """
        constraints
        context b : Book inv positive: b.pages > 0
        context a, b : Book inv differ: a <> b implies a.name <> b.name
        context a, b : Book inv alike: a.pages = b.pages
        context b : Book existential inv someAtlas: b.oclIsTypeOf(Atlas)
        """;
    assertThat(violations(ocl)).extracting(Violation::name).containsExactly("alike");
  }

  @Test
  void aLiteralWithAHashIsQuotedAsWritten() {
    Expression body =
        new Books(folder).withRules("context Book inv: genre = #poem").source().all().get(0).body();
    assertThat(Expression.nodes(body.tree())).map(body::quote).contains("genre = #poem", "#poem");
  }

  @Test
  void anInvalidConstraintSaysSo() {
    assertThat(violations("context Book inv named: writer.name <> ''"))
        .singleElement()
        .extracting(Violation::message)
        .asString()
        .startsWith("named is invalid for Atlas //@books.1");
  }

  @Test
  void aDefinitionThatNeedsItselfIsInvalid() {
    assertThat(violations("context Book def: loop : Boolean = loop inv ends: loop"))
        .extracting(Violation::name)
        .containsExactly("ends");
  }

  @Test
  void aDefinitionDoesNotHideAStoredFeature() {
    assertThat(violations("context Named def: pages : Integer = 0 context Book inv: pages > 0"))
        .isEmpty();
  }

  @Test
  void invariantsOfOneNameStayApart() {
    assertThat(
            violations(
                "context Book inv x: false inv: false inv: false context Writer inv x: false"))
        .extracting(Violation::name)
        .containsExactly("Book::x", "Book::inv", "Book::inv#2", "Writer::x");
  }

  @Test
  void twoSidesMayShareAMetamodel() {
    Books library = new Books(folder);
    library.write(
        "rules.ocl", "context Book def: others : Integer = Book.allInstances()->size() - 1");
    library.write(
        "both.ocl",
        """
        context t : Tract inv sizes: t.src_book->size() = 2 and t.trg_book->size() = 1
        context src::Book inv kept: trg::Book.allInstances()->exists(b | b.name = self.name and b.genre = self.genre)
        context trg::Book inv alone: others = 0
        """);
    Tract tract =
        library.with(
            "target: {metamodel: library.emf, invariants: rules.ocl}\nsource-target: both.ocl");
    Model source = Books.model(tract.source().metamodel());
    EObject root = Books.model(tract.source().metamodel()).roots().get(0);
    EcoreUtil.delete(root.eContents().get(1));
    assertThat(new Judge(tract).target(source, new Model(List.of(root))).violations())
        .extracting(Violation::message)
        .containsExactly("kept is false for Atlas //@books.1");
    library.write("both.ocl", "context Tract inv: Book.allInstances()->isEmpty()");
    assertThatThrownBy(
            () -> library.with("target: {metamodel: library.emf}\nsource-target: both.ocl"))
        .hasMessageContaining("both.ocl:1:20: 'Book' is ambiguous; write src::Book or trg::Book");
  }

  @Test
  void aTransformationCanReadDerivedFeatures() {
    Tract tract = new Books(folder).withRules("context Book::thickness derive: pages * 2");
    Derivations.install(tract);
    EObject book = Books.model(tract.source().metamodel()).objects().get(1);
    assertThat(book.eGet(book.eClass().getEStructuralFeature("thickness"))).isEqualTo(20);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
          context Bok inv: true => 1:9: unknown class 'Bok'; did you mean 'Book'?
          context Book inv: self.page > 0 => 1:24: Book has no feature 'page'; did you mean 'pages'?
          context Book inv: Book.allInstances->size > 0 and pagse > 0 => 1:51: unknown name 'pagse'; did you mean 'pages'?
          context Book inv: tags->sise() > 0 => did you mean 'size'?
          context Book inv: genre = Genre::novle => 1:27: Genre has no literal 'novle'; did you mean 'novel'?
          context Book inv: pages == 1 => OCL compares with one =
          context Book inv: pages != 1 => 1:25: unexpected '!'
          context Book inv: name = ‘a’ => 1:26: a string stands between straight single quotes
          context Book inv: (pages > 1 => 1:19: this '(' is never closed
          context Book inv: pages => 1:19: an invariant must be Boolean, but this is Integer
          context Book inv: pages > => OCL syntax error
          context Book inv: tags[1] = 'a' => write ->at(index)
          context Book inv: thickness > 0 => 1:19: no model file holds Book.thickness
          context Book def: pages : Integer = 1 => 1:19: Book has a feature 'pages' already
          context Book def: a : Integer = 'x' => 1:33: 'a' is declared Integer, but this is String
          context Book::thickness : Integer derived: pages => 1:35: expected 'context' or a clause
          context Book::thickness : Integer = pages => 1:35: expected 'context' or a clause
          contxt Book inv: true => 1:1: expected 'context'
          """)
  void pointsAtTheUsersMistake(String ocl, String message) {
    assertThatThrownBy(() -> violations(ocl))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("rules.ocl:")
        .hasMessageContaining(message);
  }

  @Test
  void refusesDeepNesting() {
    assertThatThrownBy(
            () -> violations("context Book inv: " + "(".repeat(300) + "true" + ")".repeat(300)))
        .hasMessageContaining("past the limit of 200 levels of nesting");
  }
}
