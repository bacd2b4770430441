package org.tracts.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.tracts.collect.Lists;
import org.tracts.tract.TractFiles;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Where a command finds its tracts. */
final class TractPath {
  @Parameters(
      paramLabel = "PATH",
      arity = "0..1",
      defaultValue = ".",
      description = "A tract file, or a folder of them. Default: the current folder.")
  private Path path = Path.of(".");

  @Option(names = "--recursive", description = "Also take the tracts in the subfolders of PATH.")
  private boolean recursive;

  List<Path> files() {
    return TractFiles.find(path, recursive);
  }

  List<Path> passedOver() {
    return TractFiles.passedOver(path, recursive);
  }

  /** The names of its tracts, which may be unreadable. */
  List<String> names() {
    Path given = path.toAbsolutePath().normalize();
    return Lists.map(
        Files.isDirectory(given) ? TractFiles.tractsIn(given, recursive) : List.of(given),
        TractFiles::name);
  }

  /** Whether a tract at this absolute path would be one of them. */
  boolean covers(Path file) {
    Path given = path.toAbsolutePath().normalize();
    return recursive
        ? file.startsWith(given)
        : file.equals(given) || given.equals(file.getParent());
  }
}
