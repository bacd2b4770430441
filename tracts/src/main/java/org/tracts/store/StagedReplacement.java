package org.tracts.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.tracts.input.Position;

/**
 * Puts staged files in the place of a folder's old ones: all of them or, after an error, none. It
 * only renames, so each step can be undone, and one that was cut short can be done again.
 */
final class StagedReplacement {
  private record Move(Path from, Path to) {}

  private final Path folder;
  private final Path staging;
  private final Path trash;
  private final Deque<Move> done = new ArrayDeque<>();
  private final Set<Path> touched = new TreeSet<>(Comparator.reverseOrder());
  private final List<String> warnings = new ArrayList<>();

  /** {@code staging} has the list of the files to be, and {@code trash} gets the old ones. */
  StagedReplacement(Path folder, Path staging, Path trash) {
    this.folder = folder;
    this.staging = staging;
    this.trash = trash;
  }

  /** Returns a warning for each edited file that had to make room. */
  List<String> run() throws IOException {
    if (!Files.exists(folder)) {
      Files.move(staging, folder);
      return List.of();
    }
    try {
      replace(FileList.read(folder), FileList.read(staging));
      return warnings;
    } catch (IOException e) {
      for (Move move : done) {
        Files.move(move.to(), move.from());
      }
      Files.delete(staging.resolve(FileList.NAME));
      throw e;
    } finally {
      touched.forEach(this::prune);
    }
  }

  private void replace(FileList old, FileList next) throws IOException {
    for (String file : old.files()) {
      Path path = folder.resolve(file);
      Path successor = staging.resolve(file);
      boolean stays = next.files().contains(file) && !Files.exists(successor);
      if (stays || !isPlainFile(folder, path)) {
        continue;
      }
      boolean lost =
          old.mayBeEdited(folder, file)
              && !(Files.exists(successor) && Files.mismatch(path, successor) < 0);
      move(path, lost ? backupPath(path) : trash.resolve(file));
    }
    for (String file : next.files()) {
      if (Files.exists(staging.resolve(file))) {
        move(staging.resolve(file), folder.resolve(file));
      }
    }
    Files.move(
        staging.resolve(FileList.NAME),
        folder.resolve(FileList.NAME),
        StandardCopyOption.ATOMIC_MOVE);
  }

  /** A free name beside the file, from where its relative references still hold. */
  private Path backupPath(Path path) {
    String name = path.getFileName().toString();
    Path free =
        IntStream.iterate(1, n -> n + 1)
            .mapToObj(n -> path.resolveSibling(name + ".edited" + (n == 1 ? "" : "-" + n)))
            .filter(other -> !Files.exists(other, LinkOption.NOFOLLOW_LINKS))
            .findFirst()
            .orElseThrow();
    warnings.add(
        Position.of(path)
            + ": warning: this file may have been edited, so it is kept as "
            + free.getFileName());
    return free;
  }

  private void move(Path from, Path to) throws IOException {
    if (!Files.isDirectory(to.getParent())) {
      Files.createDirectories(to.getParent());
    }
    touched.addAll(List.of(from.getParent(), to.getParent()));
    Files.move(from, to);
    done.push(new Move(from, to));
  }

  private void prune(Path start) {
    Path empty = start;
    while (empty.startsWith(folder) && !empty.equals(folder) && empty.toFile().delete()) {
      empty = empty.getParent();
    }
  }

  /** Whether it is a file, and no link leads to it from the folder. */
  static boolean isPlainFile(Path folder, Path path) {
    return obstacleAbove(folder, path).isEmpty()
        && Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS);
  }

  /** A file, or a link that may lead anywhere, where the path needs a folder. */
  static Optional<Path> obstacleAbove(Path folder, Path path) {
    for (Path above = path.getParent(); !above.equals(folder); above = above.getParent()) {
      if (Files.exists(above, LinkOption.NOFOLLOW_LINKS)
          && !Files.isDirectory(above, LinkOption.NOFOLLOW_LINKS)) {
        return Optional.of(above);
      }
    }
    return Optional.empty();
  }
}
