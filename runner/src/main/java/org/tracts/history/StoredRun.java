package org.tracts.history;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.regression.EarlierRun;
import org.tracts.regression.SuiteFile;
import org.tracts.results.Estimate;
import org.tracts.results.Failure;
import org.tracts.results.Results;
import org.tracts.results.StratumResult;
import org.tracts.store.JsonFile;
import org.tracts.suite.Suite;

/**
 * The results of a run, of any release.
 *
 * @param suite that of the results, if it still lies beside them
 */
public record StoredRun(Path file, Results results, EarlierRun brief, Optional<Suite> suite) {

  static StoredRun read(Path file) {
    EarlierRun brief = EarlierRun.read(file);
    if (brief.isBaseline()) {
      throw new BadInputException(
          Position.of(file), "this is a baseline; to compare, name the results of a run");
    }
    Results results = JsonFile.read(file, Results.class, Results.FORMAT);
    if (!isWhole(results)) {
      throw new BadInputException(Position.of(file), "this file is damaged: a value in it is null");
    }
    return new StoredRun(file, results, brief, suiteOf(file, results));
  }

  private static boolean isWhole(Results results) {
    return results.verdict() != null
        && results.failures().stream()
            .allMatch(
                failure ->
                    failure.kind() != null
                        && failure.place() != null
                        && failure.message() != null
                        && failure.suspects() != null)
        && results.causes().stream().allMatch(cause -> cause.title() != null)
        && results.coverage().stream()
            .allMatch(
                code ->
                    Stream.of(code.rules(), code.points(), code.unreached())
                            .allMatch(Objects::nonNull)
                        && code.unreached().stream()
                            .allMatch(
                                point ->
                                    point != null
                                        && point.place() != null
                                        && point.kind() != null));
  }

  private static Optional<Suite> suiteOf(Path file, Results results) {
    Path beside = file.resolveSibling(Suite.FILE);
    if (!file.endsWith(Results.FILE) || !Files.exists(beside)) {
      return Optional.empty();
    }
    List<String> counted =
        Lists.map(results.strata(), one -> one.id() + " " + (one.runs() + one.notRun()));
    return Optional.of(SuiteFile.read(beside))
        .filter(
            suite ->
                counted.equals(Lists.map(suite.strata(), one -> one.id() + " " + one.trials())));
  }

  /** What its draws were, if that can be told. */
  Optional<Results.Sample> sample() {
    return suite
        .map(Results.Sample::of)
        .or(results::sample)
        .filter(one -> !one.population().isEmpty());
  }

  /** Its failures by id, as they were found. Release 1 lists those of pinned models apart. */
  Map<String, Finding> findings() {
    Map<String, Finding> findings = new LinkedHashMap<>();
    for (Failure one : results.failures()) {
      findings.put(one.id(), new Finding(one.kind(), one.place(), one.message(), one.suspects()));
    }
    results.pinned().stream()
        .flatMap(pin -> pin.failures().stream())
        .filter(
            seen -> Stream.of(seen.kind(), seen.place(), seen.message()).allMatch(Objects::nonNull))
        .forEach(
            seen ->
                findings.putIfAbsent(
                    seen.id(), new Finding(seen.kind(), seen.place(), seen.message())));
    return findings;
  }

  /**
   * The share of models that show any of these failures. The results do not say which draws show
   * several, so the bounds allow for any overlap; a model has only one crash or time-out.
   */
  Optional<Estimate> rate(List<String> ids, double confidence) {
    Map<String, Finding> findings = findings();
    List<String> crashes = Lists.filter(ids, id -> findings.get(id).kind().leavesNoTarget());
    List<String> others = Lists.filter(ids, id -> !crashes.contains(id));
    Map<String, StratumResult> strata = new LinkedHashMap<>();
    results.strata().forEach(stratum -> strata.put(stratum.id(), stratum));
    ToIntFunction<StratumResult> least =
        one -> counts(one, crashes).sum() + counts(one, others).max().orElse(0);
    ToIntFunction<StratumResult> most =
        one -> Math.min(one.failed(), counts(one, ids).sum()) + one.notRun();
    return suite
        .filter(any -> results.estimate() != null)
        .map(
            drawn ->
                Estimate.of(
                    drawn,
                    confidence,
                    stratum -> least.applyAsInt(strata.get(stratum.id())),
                    stratum ->
                        most.applyAsInt(strata.get(stratum.id()))
                            - least.applyAsInt(strata.get(stratum.id()))));
  }

  private static IntStream counts(StratumResult stratum, List<String> ids) {
    return ids.stream().mapToInt(id -> stratum.failures().getOrDefault(id, 0));
  }
}
