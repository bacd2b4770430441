package org.tracts.atl.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.diagnostic.InvalidAtlException;

class AtlParserTest {
  private static final String HEADER = "module M; create OUT : B from IN : A;\n";

  @TempDir Path folder;

  private static String textOf(Unit unit, Span span) {
    return unit.text().substring(span.start(), span.end());
  }

  private static Unit helper(String body) {
    return AtlParser.parse("m.atl", HEADER + "helper def : h : OclAny = " + body + ";");
  }

  @Test
  void readsTheHeaderWithoutMetamodels() {
    Unit unit =
        AtlParser.parse(
            "m.atl", "module M; create X : C, Y : A from IN : A, \"from\" : B; uses L;");
    assertThat(unit.models())
        .extracting(model -> model.name().text())
        .containsExactly("IN", "from", "X", "Y");
    assertThat(unit.metamodelNames()).containsExactly("A", "B", "C");
    assertThat(unit.uses()).extracting(Name::text).containsExactly("L");
  }

  @Test
  void spansCutTheSourceAtEachExpression() {
    Unit unit = helper("('\uD83D\uDE00' + x).f(y)->select(e | not e)");
    assertThat(unit.helpers().get(0).body().descendants())
        .extracting(e -> textOf(unit, e.span()))
        .containsExactly(
            "('\uD83D\uDE00' + x).f(y)->select(e | not e)",
            "('\uD83D\uDE00' + x).f(y)",
            "not e",
            "'\uD83D\uDE00' + x",
            "y",
            "e",
            "'\uD83D\uDE00'",
            "x");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void countsLinesWhateverEndsThem(String end) {
    Unit unit =
        AtlParser.parse(
            "m.atl", String.join(end, "library L; -- note", "  helper def : h : String =", "'a';"));
    assertThat(unit.helpers().get(0).span())
        .extracting(Span::line, Span::column, Span::endLine)
        .containsExactly(2, 3, 3);
  }

  @Test
  void skipsAByteOrderMark() throws IOException {
    Path file = Files.writeString(folder.resolve("m.atl"), "\uFEFFlibrary L;");
    assertThat(AtlParser.parse(file, StandardCharsets.UTF_8).name().span().column()).isEqualTo(9);
  }

  @Test
  void ignoresUndecodableBytesInCommentsOnly() throws IOException {
    Path file = folder.resolve("m.atl");
    Files.writeString(file, "-- caf\u00e9\nlibrary L;", StandardCharsets.ISO_8859_1);
    assertThat(AtlParser.parse(file, StandardCharsets.UTF_8).name().span().line()).isEqualTo(2);

    Files.writeString(file, "library caf\u00e9;", StandardCharsets.ISO_8859_1);
    assertThat(AtlParser.parse(file, StandardCharsets.ISO_8859_1).name().text())
        .isEqualTo("caf\u00e9");
    assertThatThrownBy(() -> AtlParser.parse(file, StandardCharsets.UTF_8))
        .hasMessageEndingWith("1:12: error: syntax error: these bytes are " + AtlParser.UNDECODED);
  }

  @Test
  void readsAQualifiedClassNameWithOrWithoutQuotes() {
    assertThat(helper("Set{A!p::C, A!\"p::C\"}").helpers().get(0).body().children())
        .extracting(e -> ((Expr.TypeLiteral) e).type().toString())
        .containsExactly("A!p::C", "A!p::C");
  }

  @Test
  void anUnclosedQuoteIsOneTokenHoweverManyFollow() {
    assertThatThrownBy(() -> helper("\"\\".repeat(100_000)))
        .isInstanceOfSatisfying(
            InvalidAtlException.class,
            e -> assertThat(e.diagnostics().get(0).span().end()).isGreaterThan(200_000));
  }

  @Test
  void refusesAFileOverTheLimit() throws IOException {
    Path file = Files.writeString(folder.resolve("m.atl"), HEADER + " ".repeat(AtlParser.MAX_SIZE));
    assertThatThrownBy(() -> AtlParser.parse(file, StandardCharsets.UTF_8))
        .isInstanceOf(InvalidAtlException.class)
        .hasMessageContaining("larger than the limit");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      ignoreLeadingAndTrailingWhitespace = false,
      value = {
        "(;x;)",
        "not ;x; ",
        " ;x;.y",
        " ;x; + x",
        "x.f(;x;)",
        "Set{;x;}",
        "Set(;String;)",
        "if ;x; then x else x endif",
        "let x : Real = x in ;x; "
      })
  void refusesDeepNesting(String before, String core, String after) {
    String nested = before.repeat(20_000) + core + after.repeat(20_000);
    for (String text : List.of("helper def : h : OclAny = %s;", "rule R() { do { if (%s) x; } }")) {
      assertThatThrownBy(() -> AtlParser.parse("m.atl", HEADER + text.formatted(nested)))
          .isInstanceOf(InvalidAtlException.class)
          .hasMessageContaining("nests deeper than the limit");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"if (x) ", "if (x) x; else ", "for (x in y) {"})
  void refusesDeepStatements(String statement) {
    assertThatThrownBy(
            () -> AtlParser.parse("m.atl", HEADER + "rule R() { do { " + statement.repeat(20_000)))
        .isInstanceOf(InvalidAtlException.class)
        .hasMessageContaining("nests deeper than the limit");
  }
}
