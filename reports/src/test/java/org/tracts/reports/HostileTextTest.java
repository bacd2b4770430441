package org.tracts.reports;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.pages.ControlCharacters;
import org.tracts.results.Run;
import org.tracts.suite.Fairness;
import org.tracts.suite.Status;

final class HostileTextTest {
  private static final String TEXT =
      "</title></svg></script><img src=x>\"'&amp;\u001b[2J\u009b\u202e\nFake";
  private static final Run RUN = Runs.of(TEXT, 25, Fairness.EXACT, Status.INFEASIBLE);

  @Test
  void staysTextInADiagramAndInTheCommand() {
    Path folder = Path.of("\"><img src=x>");
    Document page = Jsoup.parse(HtmlReport.render(RUN, folder));

    assertThat(page.select("img, script")).isEmpty();
    assertThat(page.selectFirst(".diagram .violating .type").wholeText())
        .isEqualTo("✗ " + ControlCharacters.line(TEXT));
    assertThat(page.selectFirst(".command textarea").wholeText())
        .isEqualTo("tracts check tract.yaml --source '\"><img src=x>/failures/x'");
  }

  @Test
  void cannotSteerATerminalOrStartALine() {
    List<String> lines = FailureText.of(RUN, RUN.results().failures().get(0), Path.of("a\nb"));

    assertThat(lines).anyMatch(line -> line.endsWith("\\u001b[2J\\u009b\\u202e\\nFake"));
    assertThat(lines).noneMatch(Pattern.compile("[\\p{Cc}\\u202e]").asPredicate());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {TEXT, "", "a b", "it's", "$(echo x) `echo y` $HOME \\ * ~ ; !", "\t1\r\n"})
  @DisabledOnOs(OS.WINDOWS)
  void aShellReadsAWordBackUnchanged(String text) throws IOException {
    String word = Shell.word(text);
    Process shell = new ProcessBuilder("bash", "-c", "printf '[%s]' " + word).start();

    assertThat(ControlCharacters.line(word)).isEqualTo(word);
    assertThat(new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .isEqualTo("[" + text + "]");
  }
}
