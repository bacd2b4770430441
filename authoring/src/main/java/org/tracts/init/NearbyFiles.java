package org.tracts.init;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.io.Notations;
import org.tracts.store.OutputFolder;

/** The files around a module: in its folder and below, and then around the two folders above. */
final class NearbyFiles {
  private static final int LEVELS = 3;
  private static final int DEPTH = 4;
  private static final int PROJECT_DEPTH = 12;
  private static final int MAX_FOLDERS = 2_000;
  private static final Set<String> BUILT =
      Set.of("target", "build", "bin", "node_modules", "tracts-out", "pinned");

  private NearbyFiles() {}

  /** The files with one of the endings, in a list for each level, the nearest level first. */
  static List<List<Path>> files(Path module, List<String> endings) {
    return Lists.map(
        files(module),
        level -> Lists.filter(level, file -> endings.contains(Notations.ending(file))));
  }

  /** The same with any ending. What Tracts wrote is left out. */
  static List<List<Path>> files(Path module) {
    List<List<Path>> levels = new ArrayList<>();
    Set<Path> visited = new HashSet<>();
    for (Path top = module.getParent();
        top != null && levels.size() < LEVELS;
        top = top.getParent()) {
      // Below the root lie /proc and the like, where a read may never end.
      if (top.getParent() == null) {
        return levels.isEmpty() ? List.of(below(top, visited, 1)) : levels;
      }
      levels.add(below(top, visited, DEPTH));
      if (Files.exists(top.resolve(".git"))) {
        break;
      }
    }
    return levels;
  }

  /** The files in a project's folder, at any usual depth. */
  static List<Path> inProject(Path folder) {
    return below(folder, new HashSet<>(), PROJECT_DEPTH);
  }

  /**
   * The file of a path that is given in {@code from}. The path may start with an Eclipse project,
   * whose folder may have another name.
   */
  static Optional<Path> inWorkspace(String path, Path from) {
    List<String> steps = List.of(path.split("[/\\\\]+"));
    return IntStream.range(0, steps.size())
        .mapToObj(first -> String.join("/", steps.subList(first, steps.size())))
        .flatMap(
            rest ->
                Stream.iterate(from.toFile().getParentFile(), Objects::nonNull, File::getParentFile)
                    .map(above -> new File(above, rest)))
        .filter(File::isFile)
        .findFirst()
        .map(found -> found.toPath().normalize());
  }

  private static List<Path> below(Path top, Set<Path> visited, int levels) {
    List<Path> files = new ArrayList<>();
    List<Path> folders = List.of(top);
    for (int depth = 0; depth < levels; depth++) {
      List<Path> children =
          folders.stream()
              .filter(folder -> visited.size() < MAX_FOLDERS && visited.add(folder))
              .flatMap(
                  folder ->
                      Stream.ofNullable(folder.toFile().listFiles()).flatMap(Stream::of).sorted())
              .filter(child -> !child.getName().startsWith(".") && !BUILT.contains(child.getName()))
              .map(File::toPath)
              .toList();
      children.stream().filter(Files::isRegularFile).forEach(files::add);
      folders =
          children.stream()
              .filter(child -> Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS))
              .filter(child -> !Files.exists(child.resolve(OutputFolder.MARK)))
              .toList();
    }
    return files;
  }
}
