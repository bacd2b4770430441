package org.tracts.io;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.URI;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;

/** Finds the file behind a {@code platform:} URI, with no Eclipse to ask. */
public final class PlatformUris {
  /** A repository keeps its projects at its top, or in a folder such as {@code plugins}. */
  private static final int LEVELS_ABOVE = 4;

  private static final int LEVELS_BELOW = 2;
  private static final Pattern PROJECT_NAME = Pattern.compile("<name>\\s*([^<]*?)\\s*</name>");

  private PlatformUris() {}

  /**
   * The project is a folder of its name in some folder above {@code from}, or else one nearby that
   * has that name or a {@code .project} that gives it.
   */
  static Optional<Path> find(URI uri, Path from) {
    if (!uri.isPlatform() || uri.segmentCount() < 3) {
      return Optional.empty();
    }
    String project = URI.decode(uri.segment(1));
    String inside = uri.toPlatformString(true).substring(project.length() + 2);
    Stream<File> nearby =
        foldersAbove(from)
            .limit(LEVELS_ABOVE)
            .filter(folder -> folder.getParentFile() != null)
            .flatMap(folder -> below(folder, LEVELS_BELOW))
            .filter(folder -> new File(folder, inside).isFile() && isProject(folder, project));
    return above(from, project + "/" + inside).or(() -> first(nearby, inside));
  }

  /** The file with this path from the nearest folder above {@code from} that has one. */
  public static Optional<Path> above(Path from, String path) {
    return first(foldersAbove(from), path);
  }

  private static Stream<File> foldersAbove(Path file) {
    return Stream.iterate(
        file.toAbsolutePath().toFile().getParentFile(), Objects::nonNull, File::getParentFile);
  }

  private static Optional<Path> first(Stream<File> folders, String path) {
    return folders
        .map(folder -> new File(folder, path))
        .filter(File::isFile)
        .findFirst()
        .map(file -> file.toPath().normalize());
  }

  static Stream<File> below(File folder, int levels) {
    File[] children =
        levels == 0 ? null : folder.listFiles(child -> child.isDirectory() && !child.isHidden());
    return Stream.concat(
        Stream.of(folder),
        Stream.ofNullable(children)
            .flatMap(Arrays::stream)
            .sorted()
            .flatMap(child -> below(child, levels - 1)));
  }

  private static boolean isProject(File folder, String name) {
    File description = new File(folder, ".project");
    return folder.getName().equals(name)
        || description.isFile()
            && PROJECT_NAME
                .matcher(
                    new String(
                        TextFile.bytes(description.toPath(), Limit.TEXT_BYTES),
                        StandardCharsets.UTF_8))
                .results()
                .limit(1)
                .anyMatch(found -> found.group(1).equals(name));
  }
}
