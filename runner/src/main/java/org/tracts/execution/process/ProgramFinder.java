package org.tracts.execution.process;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.SystemUtils;

/**
 * Finds the file of a program, by the rules of one operating system.
 *
 * @param path the value of {@code PATH}
 */
record ProgramFinder(boolean windows, String path) {
  static final ProgramFinder SYSTEM =
      new ProgramFinder(SystemUtils.IS_OS_WINDOWS, Objects.toString(System.getenv("PATH"), ""));

  /** The first program of that name in the folders of the path. Windows allows quotes there. */
  Optional<Path> onPath(String name) {
    return Stream.of(windows ? path.replace("\"", "").split(";") : path.split(":"))
        .flatMap(ProgramFinder::folder)
        .flatMap(folder -> at(folder.resolve(name)).stream())
        .map(Path::toAbsolutePath)
        .findFirst();
  }

  private static Stream<Path> folder(String entry) {
    try {
      return Stream.of(Path.of(entry));
    } catch (InvalidPathException noFolder) {
      return Stream.empty();
    }
  }

  /**
   * On Windows every file counts as executable, so the ending decides. A batch file must be named
   * in full, since a shell reads its arguments.
   */
  Optional<Path> at(Path file) {
    boolean bare = windows && !file.toString().matches("(?i).*\\.(exe|com|bat|cmd)");
    return Optional.of(bare ? Path.of(file + ".exe") : file)
        .filter(program -> Files.isRegularFile(program) && Files.isExecutable(program));
  }
}
