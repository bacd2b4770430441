package org.tracts.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class TutorialIT {
  private static final String ECHO = "; echo status $?";

  /**
   * Runs each command of the page, and looks for each line below it in what it prints. A command
   * must end with status 0 unless the page shows another.
   */
  @Test
  void theTutorialRunsAsWritten(@TempDir Path folder) throws IOException, InterruptedException {
    Unpacked tool = Unpacked.into(folder);
    assertThat(tool.run("cp", "-R", tool.home().resolve("examples/tutorial").toString(), "library"))
        .isZero();
    String page = Files.readString(tool.home().resolve("docs/tutorial.md"));
    List<MatchResult> steps =
        Pattern.compile("(?m)^\\$ (.*\n(?:>.*\n)*)((?:[^$`].*\n)*)")
            .matcher(page)
            .results()
            .toList();
    assertThat(steps).hasSize(page.split("\n\\$ ").length - 1).isNotEmpty();
    for (MatchResult step : steps) {
      String command = step.group(1).replaceAll("(?m)^> ?", "");
      int status = tool.run("sh", "-c", "PATH=$PWD:$PATH; cd library || exit\n" + command);
      String printed = tool.log();
      assertThat(status).as("%s%s", command, printed).isZero();
      List<String> shown = step.group(2).lines().map(String::strip).toList();
      shown.forEach(line -> assertThat(printed).as(command).contains(line));
      if (command.contains(ECHO)) {
        assertThat(printed.lines()).as(command).last().isEqualTo(shown.get(shown.size() - 1));
      }
    }
  }
}
