package org.tracts.execution.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ProgramFinderTest {
  @Test
  void windowsTakesAnExeOrANamedBatchFileAndNeverAShellScript(@TempDir Path folder)
      throws IOException {
    for (String name : List.of("lint", "lint.exe", "build", "build.cmd")) {
      Files.createFile(folder.resolve(name)).toFile().setExecutable(true);
    }
    ProgramFinder finder = new ProgramFinder(true, "no\0folder;\"" + folder + "\"");

    assertThat(finder.onPath("lint")).contains(folder.resolve("lint.exe"));
    assertThat(finder.onPath("build.cmd")).contains(folder.resolve("build.cmd"));
    assertThat(finder.onPath("build")).isEmpty();
    assertThat(finder.at(folder.resolve("lint"))).contains(folder.resolve("lint.exe"));
    assertThat(new ProgramFinder(false, "").at(folder.resolve("lint")))
        .contains(folder.resolve("lint"));
  }
}
