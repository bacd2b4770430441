package org.tracts.scope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class PatternsTest {
  @TempDir private Path folder;

  private Box box(String type, String values) {
    return Box.of(folder, "", "attr " + type + " x;", "context Box inv: x = x", "Box.x: " + values);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[A-Z]{2}-\\d{3}",
        "^[\\w.+-]+@\\w+\\.(com|org)$",
        "(?i)\\p{Alpha}\\p{XDigit}*?\\b",
        "(?=.*\\d)(?!a)[a-z0-9&&[^q]]{4,8}",
        "(?<word>[a-z]++)=\\1\\Q(.)\\E",
        "\\p{IsCyrillic}+\\s[^\\x00-\\x7F]",
        "[\\u0100-\\u0110]{2}😀",
        "a*",
        "((x|y|)*z){2}",
        "[]a]{7}"
      })
  void everyValueMatchesAndEachObjectCanHaveItsOwn(String regex) {
    assertThat(box("String", "{pattern: '" + regex + "'}").texts("x"))
        .hasSizeGreaterThanOrEqualTo(60)
        .allMatch(text -> text.matches(regex));
  }

  @Test
  void theValuesAreTheSameEverywhere() {
    assertThat(box("String", "{pattern: '[A-Z]{2}-\\d{3}'}").texts("x"))
        .startsWith("AS-103", "WV-032", "RX-772");
    assertThat(box("int", "{pattern: '[12]0?'}").texts("x"))
        .containsExactlyInAnyOrder("1", "2", "10", "20");
  }

  @Test
  void whatMatchesIsInScopeAndNullOnlyIfItIsListed() {
    Box box = box("String", "{pattern: '[a-z]+'}");
    assertThat(
            ScopeCheck.breaches(
                box.tract().scope(), box.read("<b:Box xmlns:b='urn:box' x='unlisted'/>")))
        .isEmpty();
    Domain plain = box.domain("x");
    assertThat(plain.indexOf("unlisted")).isNegative();
    assertThat(plain.admits("unlisted")).isTrue();
    assertThat(plain.admits("Upper")).isFalse();
    assertThat(plain.admits(null)).isFalse();
    assertThat(plain.describe()).containsOnlyKeys("pattern [a-z]+");
    assertThat(box("String", "[null, {pattern: '[a-z]+'}]").domain("x").describe())
        .containsOnlyKeys("pattern [a-z]+", "null");
  }

  @Test
  void theLiteralsOfTheOclThatMatchAreAmongTheValues() {
    Box box =
        Box.of(
            folder,
            "",
            "attr String x;",
            "context Box inv: x <> 'admin' and x <> 'A1'",
            "Box.x: {pattern: '[a-z]+'}");
    assertThat(box.texts("x")).contains("admin").doesNotContain("A1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          String; '(a';                 the pattern of Box.x, (a, is no regular expression: Unclosed
          String; 'a(?=b)c';            the pattern of Box.x, a(?=b)c, gave no text
          String; '((a{999}){999}){99}'; gave no text of up to 10000 characters
          String; '\\x00';              the pattern of Box.x
          int;    '[a-z]+';             is a value of type EInt
          String; [a-z];                put the pattern in single quotes
          """)
  void aPatternThatGivesNothingIsRefused(String type, String regex, String message) {
    assertThatThrownBy(() -> box(type, "{pattern: " + regex + "}"))
        .hasMessageContaining("tract.yaml:4")
        .hasMessageContaining(message);
  }
}
