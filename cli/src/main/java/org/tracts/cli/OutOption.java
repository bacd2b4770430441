package org.tracts.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option of the commands that write results. */
final class OutOption {
  static final Path DEFAULT = Path.of("tracts-out");

  @Option(
      names = "--out",
      paramLabel = "FOLDER",
      description = "Each tract writes to a folder of its name in here. Default: ${DEFAULT-VALUE}.")
  private Path out = DEFAULT;

  Path path() {
    return out;
  }
}
