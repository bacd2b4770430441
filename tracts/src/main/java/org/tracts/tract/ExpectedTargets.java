package org.tracts.tract;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Digest;
import org.tracts.input.Position;
import org.tracts.input.Setting;
import org.tracts.io.SubmodelFiles;
import org.tracts.io.XmlHead;
import org.tracts.model.Metamodel;
import org.tracts.scope.Examples;
import org.tracts.store.OutputFiles;

/**
 * The files that hold the targets which the examples should give.
 *
 * @param folder where they are paired with the examples by name, if the tract names one
 */
public record ExpectedTargets(Optional<Path> folder, List<Pair> pairs) {
  public static final ExpectedTargets NONE = new ExpectedTargets(Optional.empty(), List.of());

  /** The ending of the copy that is kept of a file which is updated. */
  public static final String BACKUP = ".orig";

  /**
   * @param name of the example, as results give it
   * @param digest of the example as one file. A draw, or another example, may go by its name too.
   * @param target need not exist yet
   */
  public record Pair(Examples.Example example, String name, String digest, Path target) {}

  /** The examples that a map names, which need not be listed again. */
  static List<Path> sources(Optional<Setting> setting) {
    return entries(setting).map(entry -> entry.key().existing()).toList();
  }

  /** The files and folders of the targets, which hold no examples. */
  static List<Path> places(Optional<Setting> setting) {
    return Stream.concat(
            setting.filter(Setting.Scalar.class::isInstance).stream(),
            entries(setting).map(Setting.Entry::value))
        .map(Setting::path)
        .toList();
  }

  private static Stream<Setting.Entry> entries(Optional<Setting> setting) {
    return setting.filter(Setting.Mapping.class::isInstance).stream()
        .flatMap(map -> map.mapping().all().stream());
  }

  /** A target of {@code text} may be a folder. */
  static ExpectedTargets read(
      Setting setting, Metamodel source, Examples examples, Path home, boolean text) {
    if (setting instanceof Setting.Items) {
      throw setting.error("expected one folder, or a map of 'example: target'");
    }
    if (examples.isEmpty()) {
      throw setting.error("expected targets are those of examples; add 'examples'");
    }
    Optional<Path> folder =
        Optional.of(setting).filter(Setting.Scalar.class::isInstance).map(Setting::path);
    if (folder.filter(Files::isRegularFile).isPresent()) {
      throw setting.error("this is a file; name a folder, or write a map of 'example: target'");
    }
    Map<Path, Path> named = new HashMap<>();
    entries(Optional.of(setting))
        .forEach(entry -> named.put(entry.key().path(), entry.value().path()));
    Map<Path, List<Path>> uses =
        Lists.groupBy(
            examples.all().stream().flatMap(one -> one.files().stream()).toList(), file -> file);
    Function<Examples.Example, Path> ownFile =
        one ->
            one.files().stream()
                .filter(file -> uses.get(file).size() == 1)
                .findFirst()
                .orElse(one.file());
    Set<String> names =
        examples.all().stream().map(one -> name(ownFile.apply(one))).collect(Collectors.toSet());
    Map<Path, Pair> pairs = new LinkedHashMap<>();
    for (Examples.Example example : examples.all()) {
      Path file = ownFile.apply(example).toAbsolutePath().normalize();
      Path target = folder.map(in -> namesake(file, in, names, text)).orElse(named.get(file));
      if (target == null) {
        continue;
      }
      if (uses.keySet().stream()
              .anyMatch(one -> one.toAbsolutePath().normalize().startsWith(target))
          || OutputFiles.isSame(file, target)
          || home.startsWith(target)
          || !text && Files.isDirectory(target)) {
        throw setting.error(
            Position.shown(target) + " is an example, or a folder that cannot be a target");
      }
      String name = example.name(part -> Position.path(part.toAbsolutePath().normalize(), home));
      String digest = Digest.of(SubmodelFiles.join(source, example.files()));
      Pair other = pairs.put(target, new Pair(example, name, digest, target));
      if (other != null) {
        throw setting.error(
            "%s and %s would share %s; give each its own in a map of 'example: target'"
                .formatted(other.name(), name, Position.shown(target)));
      }
    }
    return new ExpectedTargets(folder, List.copyOf(pairs.values()));
  }

  /**
   * The file of the example's name in the folder, or else the only one that differs from it in its
   * extension. It need not exist.
   *
   * @param taken the names of all examples
   */
  public static Path namesake(Path example, Path folder, Set<String> taken, boolean text) {
    Path same = folder.resolve(text ? stem(example) : name(example));
    if (Files.exists(same)) {
      return same;
    }
    List<Path> alike =
        Lists.filter(
            filesIn(folder),
            file ->
                stem(file).equals(stem(example))
                    && !taken.contains(name(file))
                    && (text ? !Files.isDirectory(file) : XmlHead.mayBeModel(file)));
    return alike.size() == 1 ? alike.get(0) : same;
  }

  private static String name(Path file) {
    return file.getFileName().toString();
  }

  private static String stem(Path file) {
    return name(file).replaceFirst("\\.[^.]*$", "");
  }

  private static List<Path> filesIn(Path folder) {
    File[] files = folder.toFile().listFiles();
    return Stream.ofNullable(files)
        .flatMap(Stream::of)
        .map(File::toPath)
        .filter(file -> !name(file).startsWith(".") && !isBackup(file))
        .sorted()
        .toList();
  }

  public static boolean isBackup(Path file) {
    return name(file).matches("(?s).*" + Pattern.quote(BACKUP) + "\\d*");
  }

  /** Those of the targets that are there. */
  public List<Path> present() {
    return pairs.stream().map(Pair::target).filter(Files::exists).toList();
  }

  /** The same, with the files of a folder in its place. */
  public List<Path> files() {
    List<Path> files = new ArrayList<>();
    for (Path target : present()) {
      try (Stream<Path> all = Files.walk(target, FileVisitOption.FOLLOW_LINKS)) {
        all.filter(Files::isRegularFile).sorted().forEach(files::add);
      } catch (IOException | UncheckedIOException e) {
        throw new BadInputException(Position.of(target), "cannot be read: " + e);
      }
    }
    return files;
  }

  /** Why nothing can be said of an example without its file. */
  public static String lack(Pair pair, Path home) {
    return "there is no expected target "
        + Position.path(pair.target(), home)
        + "; 'run --update-expected' writes it";
  }

  /** Whether a target is stored for the model in this file, which need not be readable. */
  public boolean isStoredFor(Path source) {
    Path path = source.toAbsolutePath().normalize();
    return pairs.stream()
        .filter(pair -> pair.example().file().toAbsolutePath().normalize().equals(path))
        .findFirst()
        .map(pair -> Files.exists(pair.target()))
        .orElseGet(
            () ->
                XmlHead.mayBeModel(source)
                    && unpaired().stream()
                        .anyMatch(
                            file ->
                                stem(file).equals(stem(source))
                                    || name(file).equals(stem(source))));
  }

  /** The files in the folder that belong to no example. */
  public List<Path> unpaired() {
    Set<Path> paired = Set.copyOf(present());
    return Lists.filter(
        folder.map(ExpectedTargets::filesIn).orElse(List.of()), file -> !paired.contains(file));
  }

  /**
   * The pair of an example that is run as its own file. A draw has none, however like one it is.
   */
  public Optional<Pair> of(Path file, byte[] source) {
    Path path = file.toAbsolutePath().normalize();
    return pairs.stream()
        .filter(pair -> pair.example().file().toAbsolutePath().normalize().equals(path))
        .filter(pair -> pair.digest().equals(Digest.of(source)))
        .findFirst();
  }
}
