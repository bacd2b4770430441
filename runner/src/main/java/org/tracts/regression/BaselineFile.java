package org.tracts.regression;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.results.Results;
import org.tracts.results.Verdict;
import org.tracts.store.JsonFile;

/**
 * A baseline that is fit to commit: the part of a {@code results.json} that a later run is held
 * against, sorted, and with no model in it.
 *
 * @param given where the user wants it: a JSON file or a folder; by default beside the tract
 */
public record BaselineFile(Path tractFile, String name, Optional<Path> given) {

  /**
   * @param added the ids of the failures that the file did not have
   * @param dropped those that it no longer has
   */
  public record Written(Path file, EarlierRun content, List<String> added, List<String> dropped) {}

  /**
   * What a run reads: this file, or the results that the given path leads to. It may be missing.
   */
  Path find() {
    return given.isEmpty() || Files.exists(target()) && !Files.isDirectory(target())
        ? target()
        : OutputLocator.find(given.get(), name, Results.FILE);
  }

  public Path target() {
    Path path = given.orElse(tractFile.resolveSibling("baselines"));
    return Files.isRegularFile(path) || !Files.exists(path) && path.toString().endsWith(".json")
        ? path
        : path.resolve(name + ".json");
  }

  /**
   * Writes it from a run's results.
   *
   * @param keep whether the failures and causes that it has already stay in it
   */
  public Written write(Path results, boolean keep) {
    Path source = OutputLocator.find(results, name, Results.FILE);
    if (!Files.exists(source)) {
      throw new BadInputException(
          Position.of(source),
          "there are no results to make a baseline of; 'tracts run' writes them");
    }
    EarlierRun run = EarlierRun.read(source);
    Path file = target();
    EarlierRun old = Files.exists(file) ? EarlierRun.read(file) : EarlierRun.NONE;
    if (Files.exists(file) && !old.isBaseline()) {
      throw new BadInputException(
          Position.of(file), "this is no baseline, so it is not replaced; name another file");
    }
    EarlierRun content = brief(run, keep ? old : EarlierRun.NONE);
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
      Files.write(file, JsonFile.bytes(content));
    } catch (IOException e) {
      throw new BadInputException(Position.of(file), "the baseline cannot be written here: " + e);
    }
    List<String> before = Lists.map(old.all(), EarlierRun.Known::id);
    List<String> after = Lists.map(content.all(), EarlierRun.Known::id);
    return new Written(
        file,
        content,
        Lists.filter(after, id -> !before.contains(id)),
        Lists.filter(before, id -> !after.contains(id)));
  }

  private EarlierRun brief(EarlierRun run, EarlierRun kept) {
    return new EarlierRun(
        Results.FORMAT,
        name,
        sorted(Lists.concat(run.causes(), kept.causes()), EarlierRun.Group::id),
        sorted(
            Lists.map(Lists.concat(run.all(), kept.all()), BaselineFile::brief),
            EarlierRun.Known::id),
        Lists.filter(
            run.examples(), one -> one.hasValidSource() && one.verdict() != Verdict.INCONCLUSIVE),
        run.pinned().stream()
            .filter(pin -> pin.obstacle().isEmpty())
            .map(
                pin ->
                    new EarlierRun.Pin(
                        pin.name(), Lists.map(pin.failures(), BaselineFile::brief), ""))
            .toList(),
        run.estimate(),
        run.sample(),
        Lists.filter(run.strata(), one -> run.sample().isEmpty() || !one.failures().isEmpty()),
        Optional.empty());
  }

  /**
   * A message may quote an example, so it stays only where the id alone does not tell the crash.
   */
  private static EarlierRun.Known brief(EarlierRun.Known known) {
    boolean byLine = LineCrash.of(known).isPresent();
    return new EarlierRun.Known(
        known.id(),
        known.place(),
        "",
        Map.of(),
        byLine ? known.message() : "",
        known.suspects().stream().limit(byLine ? 1 : 0).toList());
  }

  /** The first of each id. */
  private static <T> List<T> sorted(List<T> items, Function<T, String> id) {
    Map<String, T> byId = new TreeMap<>();
    items.forEach(item -> byId.putIfAbsent(id.apply(item), item));
    return List.copyOf(byId.values());
  }
}
