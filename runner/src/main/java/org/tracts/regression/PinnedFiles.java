package org.tracts.regression;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tracts.input.BadInputException;
import org.tracts.input.Digest;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.results.Pinned;
import org.tracts.tract.Fingerprint;
import org.tracts.tract.Tract;
import org.tracts.tract.TractFiles;

/** Finds the files under {@code pinned} that may be a tract's. */
public final class PinnedFiles {
  private static final Pattern XML = Pattern.compile("[\\s\\x00\\xEF\\xBB\\xBF\\xFE\\xFF]*<");

  private PinnedFiles() {}

  /** All but those under the name of another tract beside it. */
  static List<Path> of(Tract tract) {
    Path root = Pinned.folder(tract.file(), tract.name()).getParent();
    if (!Files.isDirectory(root)) {
      return List.of();
    }
    Set<String> theirs =
        TractFiles.tractsIn(tract.file().getParent(), false).stream()
            .map(TractFiles::name)
            .filter(name -> !name.equals(tract.name()))
            .collect(Collectors.toSet());
    return under(root).stream()
        .filter(file -> !theirs.contains(root.relativize(file).getName(0).toString()))
        .toList();
  }

  /** Whether it is meant as a model, and is no README or picture. */
  static boolean isModel(Path file) {
    return file.toString().matches("(?is).*\\.xmi")
        || !file.toString().matches("(?is).*\\.(md|html?|svg)")
            && XML.matcher(
                    new String(TextFile.bytes(file, Limit.XML_BYTES), StandardCharsets.ISO_8859_1))
                .lookingAt();
  }

  /** Of all that is pinned beside a tract file. */
  public static String digest(Path tractFile) {
    Path root = Pinned.folder(tractFile, "");
    return Digest.of(
        Files.isDirectory(root)
            ? under(root).stream().map(Fingerprint::of).sorted().toList()
            : List.of());
  }

  static List<Path> under(Path root) {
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
