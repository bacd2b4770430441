package org.tracts.notices;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A library's jar in Maven's local repository. */
record Artifact(String group, String name, String version, Path jar) {
  private static final Pattern LEGAL =
      Pattern.compile(
          "(?i)(?!.*\\.class$)/(about_files/.*|about[^/]*\\.html|.*(licen[cs]e|notice|copying).*)");

  /** The path within the repository is {@code GROUP/NAME/VERSION/FILE}. */
  static Artifact of(Path repository, Path jar) {
    Path path = repository.toAbsolutePath().relativize(jar.toAbsolutePath());
    int count = path.getNameCount();
    return new Artifact(
        path.subpath(0, count - 3).toString().replace(File.separatorChar, '.'),
        path.getName(count - 3).toString(),
        path.getName(count - 2).toString(),
        jar);
  }

  String id() {
    return group + ":" + name;
  }

  /** Copies the licence and notice files that the jar has into a folder of its own name. */
  void copyLegalFiles(Path out) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(jar);
        Stream<Path> entries = Files.walk(zip.getPath("/"))) {
      for (Path entry : entries.filter(Artifact::isLegalFile).toList()) {
        Path copy = out.resolve(group).resolve(name).resolve(entry.toString().substring(1));
        Files.createDirectories(copy.getParent());
        Files.write(copy, Files.readAllBytes(entry));
      }
    }
  }

  private static boolean isLegalFile(Path entry) {
    return LEGAL.matcher(entry.toString()).matches() && Files.isRegularFile(entry);
  }
}
