package org.tracts.tract;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.Setting;
import org.tracts.input.Yaml;
import org.tracts.io.MetamodelNames;
import org.tracts.store.OutputFolder;

/** Finds tract files, and merges each with those it extends. */
public final class TractFiles {
  private static final Set<String> REPLACED_WHOLE =
      Set.of("transformation", "reference", "inverse", "expected");

  private static final int FORMAT = 1;
  private static final Pattern TRACT = Pattern.compile("(?is)([^.].*\\.)?tract\\.ya?ml");
  private static final Pattern VISIBLE = Pattern.compile("(?s)[^.].*");
  private static final Pattern YAML = Pattern.compile("(?is)[^.].*\\.ya?ml(\\.txt)?");

  private TractFiles() {}

  /** The file itself, or the tract files directly inside a folder, by name. */
  public static List<Path> find(Path path) {
    return find(path, false);
  }

  /** The same, and if {@code recursive} after them those of its subfolders. */
  public static List<Path> find(Path path, boolean recursive) {
    if (!Files.isDirectory(path)) {
      if (!Files.exists(path)) {
        throw new BadInputException(Position.of(path), "no such file or folder");
      }
      return List.of(path);
    }
    List<Path> tracts =
        folders(path, recursive).flatMap(folder -> children(folder, TRACT).stream()).toList();
    if (tracts.isEmpty()) {
      throw new BadInputException(
          Position.of(path), "this folder holds no tract.yaml and no *.tract.yaml");
    }
    return tracts;
  }

  /** The files in a folder that read as tracts, and that {@link #find} neither gives nor needs. */
  public static List<Path> passedOver(Path path, boolean recursive) {
    if (!Files.isDirectory(path)) {
      return List.of();
    }
    Set<Path> used =
        find(path, recursive).stream()
            .flatMap(file -> withContract(file).stream())
            .collect(Collectors.toSet());
    return tractsIn(path, recursive).stream()
        .filter(file -> !used.contains(file.toAbsolutePath().normalize()))
        .toList();
  }

  /** The files in a folder that are tracts, by their names or by their keys. */
  public static List<Path> tractsIn(Path folder, boolean recursive) {
    return folders(folder, recursive)
        .flatMap(each -> children(each, YAML).stream())
        .filter(
            file ->
                TRACT.matcher(file.getFileName().toString()).matches()
                    || ownKeys(file)
                        .filter(
                            keys -> keys.get("source").or(() -> keys.get("extends")).isPresent())
                        .isPresent())
        .toList();
  }

  /** Hidden folders and our own results have no tracts, and a link may lead in a circle. */
  private static Stream<Path> folders(Path top, boolean recursive) {
    Stream<Path> below = recursive ? children(top, VISIBLE).stream() : Stream.empty();
    return Stream.concat(
        Stream.of(top),
        below
            .filter(child -> Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS))
            .filter(child -> !Files.exists(child.resolve(OutputFolder.MARK)))
            .flatMap(child -> folders(child, true)));
  }

  private static List<Path> children(Path folder, Pattern names) {
    try (Stream<Path> children = Files.list(folder)) {
      return children
          .filter(child -> names.matcher(child.getFileName().toString()).matches())
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new BadInputException(Position.of(folder), "cannot be listed: " + e);
    }
  }

  /** The name of a file's tract, as far as the file can be read. */
  public static String name(Path file) {
    return ownKeys(file)
        .flatMap(keys -> keys.get("name"))
        .filter(Setting.Scalar.class::isInstance)
        .map(Setting::string)
        .orElse(defaultName(file));
  }

  private static Optional<Setting.Mapping> ownKeys(Path file) {
    try {
      return Optional.of(Yaml.read(file).mapping());
    } catch (BadInputException unreadable) {
      return Optional.empty();
    }
  }

  /** A tract's file, those that it extends, and the metamodels and OCL files that they name. */
  static Set<Path> withContract(Path file) {
    Set<Path> files = new LinkedHashSet<>();
    Setting.Mapping keys = read(file.toAbsolutePath().normalize(), List.of(), files);
    files.addAll(keys.files("source-target"));
    for (String side : List.of("source", "target")) {
      Stream.of("metamodel", "invariants", "constraints")
          .flatMap(key -> keys.child(side).get(key).stream())
          .flatMap(named -> named.list().stream())
          .filter(named -> !MetamodelNames.hasScheme(named.string()))
          .forEach(named -> files.add(named.path()));
    }
    return files;
  }

  static String defaultName(Path file) {
    String name =
        String.valueOf(file.getFileName()).replaceFirst("(?i)(^|\\.)tract\\.ya?ml$|\\.ya?ml$", "");
    Path folder = file.toAbsolutePath().normalize().getParent().getFileName();
    return !name.isEmpty() ? name : folder == null ? "tract" : folder.toString();
  }

  static Setting.Mapping read(Path file) {
    return read(file.toAbsolutePath().normalize(), List.of(), new HashSet<>());
  }

  /** The keys without {@code format}, once that is known to be one that we read. */
  private static Setting.Mapping readable(Setting.Mapping keys) {
    for (Setting format : keys.get("format").stream().toList()) {
      if (!format.string().matches("[1-9]\\d{0,8}")) {
        throw format.error("expected the number of the format, which is " + FORMAT);
      }
      if (Integer.parseInt(format.string()) > FORMAT) {
        throw format.error(
            "this has format "
                + format.string()
                + ", and this release of Tracts reads up to "
                + FORMAT
                + "; use a newer one");
      }
    }
    return keys.without("format");
  }

  private static Setting.Mapping read(Path file, List<Path> heirs, Set<Path> opened) {
    opened.add(file);
    Setting.Mapping own = readable(Yaml.read(file).mapping());
    List<Path> chain = Stream.concat(heirs.stream(), Stream.of(file)).toList();
    Setting.Mapping base = new Setting.Mapping(own.position(), Map.of());
    for (Setting parent : own.get("extends").map(Setting::list).orElse(List.of())) {
      if (chain.contains(parent.existing()) || chain.size() > Limit.NESTING.max()) {
        throw parent.error("this tract extends itself");
      }
      Map<String, Setting.Entry> inherited =
          new LinkedHashMap<>(read(parent.existing(), chain, opened).entries());
      inherited.keySet().removeAll(Set.of("name", "extends"));
      base = merge(base, new Setting.Mapping(own.position(), inherited), List.of());
    }
    return merge(base, own, List.of());
  }

  private static Setting.Mapping merge(
      Setting.Mapping base, Setting.Mapping own, List<String> path) {
    Map<String, Setting.Entry> merged = new LinkedHashMap<>(base.entries());
    own.entries()
        .forEach(
            (key, entry) -> {
              boolean whole =
                  path.isEmpty()
                      ? REPLACED_WHOLE.contains(key)
                      : path.equals(List.of("terms")) || path.size() > 1;
              Setting value = entry.value();
              if (!whole
                  && value instanceof Setting.Mapping mine
                  && base.get(key).orElse(null) instanceof Setting.Mapping theirs) {
                value = merge(theirs, mine, Stream.concat(path.stream(), Stream.of(key)).toList());
              }
              merged.put(key, new Setting.Entry(entry.key(), value));
            });
    return new Setting.Mapping(own.position(), merged);
  }
}
