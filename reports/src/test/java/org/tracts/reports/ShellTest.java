package org.tracts.reports;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ShellTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          C:\\models\\a.xmi | C:\\models\\a.xmi
          Ann's R&D\\a.xmi | "Ann's R&D\\a.xmi"
          my models\\ | "my models\\\\"
          -Dtest=A#b | "-Dtest=A#b"
          a\\%OS% | "a\\\\"^%"OS"^%""
          """)
  void aWordIsQuotedForWindows(String word, String quoted) {
    assertThat(Shell.windowsWord(word)).isEqualTo(quoted);
  }
}
