package org.tracts.tract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.io.ModelFiles;
import org.tracts.judge.Judge;
import org.tracts.judge.Violation;
import org.tracts.model.Model;

/** Contracts in the style of the papers: prefixed classes, and expressions with no context. */
class PublishedContractsTest {
  @TempDir Path folder;

  private Tract read(String contract) {
    Books books = new Books(folder);
    books.write(
        "shop.emf",
        "@namespace(uri=\"shop\", prefix=\"s\") package shop; enum Genre { novel; play; } class Book { attr Genre genre; }");
    books.write("contract.txt", contract);
    return books.with("target: {metamodel: shop.emf}\nsource-target: contract.txt");
  }

  /** The target has one book, a play. */
  private List<String> broken(String contract) {
    Tract tract = read(contract);
    byte[] xmi = "<s:Book xmlns:s='shop' genre='play'/>".getBytes(StandardCharsets.UTF_8);
    Model target = ModelFiles.read(tract.target().orElseThrow().metamodel(), Path.of("t.xmi"), xmi);
    return new Judge(tract)
        .target(Books.model(tract.source().metamodel()), target).violations().stream()
            .map(Violation::name)
            .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SrcBook.allInstances()->size() = 2 and TrgBook.allInstances()->size() = 1",
        "src_Book.allInstances->one(b : src_Book | b.oclIsTypeOf(src_Atlas))",
        "trg_Book.allInstances->forAll(genre = TrgGenre::play and genre <> #trg_novel)",
        "src_Library.allInstances->forAll(l | l.books_Book_Library->one(writer_Book_Writer <> null))"
      })
  void aPrefixNamesTheSide(String claim) {
    assertThat(broken(claim + "\nnot (" + claim + ")")).containsExactly("Tract::inv#2");
  }

  @Test
  void aContextMayHaveAPrefixOrAPackage() {
    assertThat(
            broken(
                """
                context SrcBook inv thick: pages > 8
                context b : trg_Book inv novel: b.genre = trg_Genre::novel
                package shop context Book inv alone: Book.allInstances()->size() = 1 endpackage
                """))
        .containsExactly("thick", "novel");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void expressionsAreNamedAfterTheirLabels(String lineEnd) {
    String contract =
        """
        --- Authors:
        --- us

        1 > 2 -- R9: not the next one's
        false
        --OCL1. Left out
        --SrcSect1.allInstances()->isEmpty()
        --OCL2. Over
        -- several lines
        SrcBook.allInstances()
          ->forAll(b |
        b.pages > 0)
        and 2
        div 2 = 0;

        // sameSize: as many
        (src_Book.allInstances->size) = trg_Book.allInstances->size
        /* R3 */
        (let n = 1 in
        n = 2)
        """;
    assertThat(broken(contract.replace("\n", lineEnd)))
        .containsExactly("Tract::inv", "Tract::inv#2", "OCL2", "sameSize", "R3");
  }

  @Test
  void anErrorGivesItsCure() {
    assertThatThrownBy(
            () -> read("--C1.\nSrcBok.allInstances()->isEmpty()\n--C2.\n(true\n--C3.\ntrue"))
        .hasMessageContaining("did you mean 'SrcBook'? (in invariant C1)")
        .hasMessageEndingWith("under 'target' in the tract:\n  skip: [C1, C2]");
    assertThatThrownBy(() -> new Books(folder).withRules("context TrgBook inv: true"))
        .hasMessageContaining("only in a file under 'target' or 'source-target'");
  }
}
