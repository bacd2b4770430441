package org.tracts.regression;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tracts.engine.CodeLocation;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.results.Results;
import org.tracts.results.StratumResult;
import org.tracts.store.Added;
import org.tracts.store.JsonFile;
import org.tracts.tract.Tract;

/**
 * What a comparison needs of an earlier {@code results.json}, so that those of all releases do.
 *
 * @param sample empty if the file does not say how its models were drawn
 */
public record EarlierRun(
    List<Known> failures,
    List<Pin> pinned,
    @Added List<Counts> strata,
    @Added Optional<Results.Sample> sample) {
  /** A failure. One of a pinned model has no {@code minimal} model and no {@code shrinking}. */
  public record Known(
      String id,
      @Added String place,
      @Added String minimal,
      @Added Map<String, String> shrinking,
      @Added String message,
      @Added List<CodeLocation> suspects) {}

  public record Pin(@Added String name, List<Known> failures) {}

  /** The draws of a stratum, and how many of them showed each failure. */
  public record Counts(String id, int runs, int distinct, Map<String, Integer> failures) {
    boolean matches(StratumResult now) {
      return id.equals(now.id()) && runs == now.runs() && distinct == now.distinct();
    }
  }

  /** The {@code results.json} that a path is, or leads to. */
  public static Path find(Tract tract, Path path) {
    return OutputLocator.find(path, tract, Results.FILE);
  }

  public static EarlierRun read(Path file) {
    EarlierRun run = JsonFile.read(file, EarlierRun.class, Results.FORMAT);
    if (!(isWhole(run.failures(), Known::id)
        && isWhole(run.pinned(), Pin::failures)
        && run.pinned().stream().allMatch(pin -> isWhole(pin.failures(), Known::id))
        && run.all().stream().allMatch(known -> isWhole(known.suspects(), CodeLocation::rule))
        && isWhole(run.strata(), Counts::id)
        && isWhole(run.strata(), Counts::failures)
        && run.strata().stream().noneMatch(counts -> counts.failures().containsValue(null)))) {
      throw new BadInputException(Position.of(file), "this file is damaged: a value in it is null");
    }
    return run;
  }

  private static <T, U> boolean isWhole(List<T> items, Function<T, U> part) {
    return items != null
        && items.stream().allMatch(item -> item != null && part.apply(item) != null);
  }

  /** The failures of draws and of pinned models, each once. */
  public List<Known> all() {
    Set<String> ids = new HashSet<>();
    return Stream.concat(failures.stream(), pinned.stream().flatMap(pin -> pin.failures().stream()))
        .filter(known -> ids.add(known.id()))
        .toList();
  }
}
