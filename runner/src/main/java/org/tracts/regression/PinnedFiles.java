package org.tracts.regression;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.results.Pinned;
import org.tracts.tract.Tract;
import org.tracts.tract.TractFiles;

/**
 * Finds a tract's pinned files: all in and below {@code pinned/NAME}, and the strays. Those are in
 * {@code pinned} under no name of a tract beside it, as a renamed folder or tract leaves them.
 */
final class PinnedFiles {
  private PinnedFiles() {}

  static List<Path> of(Tract tract) {
    Path root = Pinned.folder(tract.file(), tract.name()).getParent();
    if (!Files.isDirectory(root)) {
      return List.of();
    }
    List<Path> others =
        TractFiles.tractsIn(tract.file().getParent()).stream()
            .filter(file -> !file.equals(tract.file()))
            .toList();
    Set<String> theirs = others.stream().map(TractFiles::name).collect(Collectors.toSet());
    List<Path> files = new ArrayList<>();
    for (Path file : under(root)) {
      String owner = root.relativize(file).getName(0).toString();
      if (owner.equals(tract.name())
          || !theirs.contains(owner) && adopts(tract, others, root.resolve(owner), file)) {
        files.add(file);
      }
    }
    return files;
  }

  /** Strays go to the only tract, or to the one whose name changes with its folder's. */
  private static boolean adopts(Tract tract, List<Path> others, Path top, Path stray) {
    if (others.isEmpty() || TractFiles.isNamedAfterFolder(tract.file())) {
      return true;
    }
    if (others.stream().noneMatch(TractFiles::isNamedAfterFolder) && isModel(stray)) {
      throw new BadInputException(
          Position.of(top),
          "no tract here has this name, so these pinned models would never run; move them to pinned/NAME of their tract, such as pinned/"
              + tract.name());
    }
    return false;
  }

  /** Whether it is meant as a model, and is no README or picture. */
  static boolean isModel(Path file) {
    return file.toString().matches("(?is).*\\.xmi")
        || Pattern.compile("[\\s\\x00\\xEF\\xBB\\xBF\\xFE\\xFF]*<")
                .matcher(
                    new String(TextFile.bytes(file, Limit.XML_BYTES), StandardCharsets.ISO_8859_1))
                .lookingAt()
            && !file.toString().matches("(?is).*\\.(md|html?|svg)");
  }

  private static List<Path> under(Path root) {
    try (Stream<Path> paths = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
      return paths
          .filter(path -> !Files.isDirectory(path))
          .filter(path -> !Position.path(path, root).matches("(?s)(.*/)?\\..*"))
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException e) {
      throw new BadInputException(Position.of(root), "cannot be listed: " + e);
    }
  }
}
