package org.tracts.cli;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.tracts.input.BadInputException;
import org.tracts.reports.JunitXml;
import org.tracts.store.OutputFolder;
import picocli.CommandLine;

/**
 * Puts the error of a command that gave no verdict into the {@code junit.xml} of an earlier one, so
 * that a CI server does not publish that as this run's.
 */
final class StaleReports {
  /** A command that writes {@code junit.xml}. */
  interface Publisher {
    /** The folders that it was to write to and has not, as far as its options were read. */
    List<Path> unfinished();
  }

  private StaleReports() {}

  static void withdraw(CommandLine command, String error, Terminal terminal) {
    if (!(command.getCommand() instanceof Publisher publisher)) {
      return;
    }
    try {
      for (Path folder : publisher.unfinished()) {
        try (OutputFolder output =
            OutputFolder.open(folder, Optional.empty(), List.of(JunitXml.FILE), terminal::warn)) {
          String xml = JunitXml.ofError(folder.getFileName().toString(), error);
          output.write(Path.of(JunitXml.FILE), xml.getBytes(StandardCharsets.UTF_8));
          output.commit(file -> true);
        }
      }
    } catch (BadInputException e) {
      terminal.warn("warning: the junit.xml of an earlier run is still there: " + e.getMessage());
    }
  }

  /** The folders in an {@code --out} that have a {@code junit.xml}. */
  static Stream<Path> in(Path out) {
    return Stream.ofNullable(out.toFile().listFiles())
        .flatMap(Arrays::stream)
        .map(File::toPath)
        .filter(folder -> Files.isRegularFile(folder.resolve(JunitXml.FILE)))
        .filter(folder -> Files.exists(folder.resolve(OutputFolder.MARK)))
        .sorted();
  }
}
