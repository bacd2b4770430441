package org.tracts.history;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.results.CodeCoverage;
import org.tracts.results.Estimate;
import org.tracts.results.Failure;
import org.tracts.results.Results;

/** Two runs of a tract, side by side. It claims no difference that chance could explain. */
public record RunComparison(StoredRun before, StoredRun after) {

  /** Why two rates say nothing of the transformation. */
  public enum Incomparable {
    NO_ESTIMATE,
    NOT_GUARANTEED,
    UNKNOWN_POPULATION,
    OTHER_POPULATION
  }

  /**
   * A cause with its two rates, where they can be told.
   *
   * @param change empty if the rates cannot be compared
   */
  public record Row(
      CausePair cause,
      Optional<Estimate> before,
      Optional<Estimate> after,
      Optional<RateChange> change) {}

  /**
   * @param unpaired the results of the tracts that only one side has
   */
  public record All(List<RunComparison> pairs, List<Path> unpaired) {}

  /**
   * Each path is a {@code results.json}, its folder, or an {@code --out}, whose tracts go by name.
   */
  public static All between(Path older, Path newer) {
    List<Path> old = files(older);
    List<Path> now = files(newer);
    if (old.size() == 1 && now.size() == 1) {
      return new All(List.of(read(old.get(0), now.get(0))), List.of());
    }
    List<RunComparison> pairs = new ArrayList<>();
    List<Path> unpaired = new ArrayList<>(Lists.concat(old, now));
    for (Path first : old) {
      for (Path second : Lists.filter(now, file -> tract(file).equals(tract(first)))) {
        pairs.add(read(first, second));
        unpaired.removeAll(List.of(first, second));
      }
    }
    if (pairs.isEmpty()) {
      throw new BadInputException(
          Position.of(newer), "this has no tract in common with " + Position.shown(older));
    }
    return new All(pairs, unpaired);
  }

  private static RunComparison read(Path older, Path newer) {
    return new RunComparison(StoredRun.read(older), StoredRun.read(newer));
  }

  private static String tract(Path results) {
    return String.valueOf(results.toAbsolutePath().normalize().getParent().getFileName());
  }

  private static List<Path> files(Path given) {
    if (!Files.isDirectory(given)) {
      return List.of(given);
    }
    if (Files.exists(given.resolve(Results.FILE))) {
      return List.of(given.resolve(Results.FILE));
    }
    try (Stream<Path> children = Files.list(given)) {
      List<Path> files =
          children
              .map(child -> child.resolve(Results.FILE))
              .filter(Files::exists)
              .sorted()
              .toList();
      if (files.isEmpty()) {
        throw new BadInputException(
            Position.of(given),
            "this holds no "
                + Results.FILE
                + "; name the --out of a run, or of the merge of its shards");
      }
      return files;
    } catch (IOException e) {
      throw new BadInputException(Position.of(given), "cannot be listed: " + e);
    }
  }

  public Optional<Incomparable> incomparable() {
    Estimate old = before.results().estimate();
    Estimate now = after.results().estimate();
    if (old == null || now == null) {
      return Optional.of(Incomparable.NO_ESTIMATE);
    }
    if (!old.guaranteed() || !now.guaranteed()) {
      return Optional.of(Incomparable.NOT_GUARANTEED);
    }
    if (before.sample().isEmpty() || after.sample().isEmpty()) {
      return Optional.of(Incomparable.UNKNOWN_POPULATION);
    }
    return Optional.of(Incomparable.OTHER_POPULATION)
        .filter(
            any -> !before.sample().get().population().equals(after.sample().get().population()));
  }

  /** Of the share of models that fail in any way. Empty if the rates are {@link #incomparable}. */
  public Optional<RateChange> change() {
    return incomparable().isPresent()
        ? Optional.empty()
        : Optional.of(RateChange.of(before.results().estimate(), after.results().estimate()));
  }

  /** Of many causes some would differ by chance, so a change takes Bonferroni's wider intervals. */
  public List<Row> causes() {
    List<CausePair> causes = CausePair.of(before, after);
    boolean comparable = incomparable().isEmpty();
    return Lists.map(
        causes,
        cause ->
            new Row(
                cause,
                rate(before, cause.before(), 1),
                rate(after, cause.after(), 1),
                rate(before, cause.before(), causes.size())
                    .filter(any -> comparable)
                    .flatMap(
                        old ->
                            rate(after, cause.after(), causes.size())
                                .map(now -> RateChange.of(old, now)))));
  }

  private static Optional<Estimate> rate(StoredRun run, List<String> ids, int comparisons) {
    return run.suite().flatMap(suite -> run.rate(ids, 1 - (1 - suite.confidence()) / comparisons));
  }

  /** The points that one run left unreached, and the other did not. A point may have moved. */
  public static List<CodeCoverage.Point> onlyUnreachedIn(CodeCoverage one, CodeCoverage other) {
    List<String> known = new ArrayList<>(Lists.map(other.unreached(), RunComparison::key));
    List<CodeCoverage.Point> rest = new ArrayList<>(one.unreached());
    // Those that have not moved pair up first.
    for (CodeCoverage.Point point : other.unreached()) {
      if (rest.remove(point)) {
        known.remove(key(point));
      }
    }
    rest.removeIf(point -> known.remove(key(point)));
    return rest;
  }

  private static String key(CodeCoverage.Point point) {
    return Failure.withoutLine(point.place()) + " " + point.owner() + " " + point.kind();
  }
}
