package org.tracts.regression;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.results.Changes;
import org.tracts.results.Results;
import org.tracts.store.Added;

/**
 * The failures of an earlier run, and what it takes to call each one fixed.
 *
 * @param failures their ids
 * @param rechecks by id; one that this run cannot check has none
 * @param lineCrashes those of them that may have another id now
 * @param path where it was looked for, unless it is the tract's own
 * @param accepted present if the run is to fail only on what is new
 */
public record Baseline(
    List<String> failures,
    @Added Map<String, Recheck> rechecks,
    @Added List<LineCrash> lineCrashes,
    @Added Optional<Path> path,
    @Added boolean missing,
    @Added Optional<Accepted> accepted) {
  /** What the models that showed a failure do now. */
  public enum Witnesses {
    FAIL,
    PASS,
    NOT_AT_HAND
  }

  /**
   * @param constraint the one that must be evaluated; else empty
   * @param draws without a witness, by stratum, the draws that would have shown the failure again
   * @param alike if it is not known what was drawn then, the counts by which the same draws are
   *     told
   */
  public record Recheck(
      Witnesses witnesses,
      String constraint,
      Map<String, Integer> draws,
      List<EarlierRun.Counts> alike) {}

  /** The same with the ids that its crashes have among these findings. */
  public Baseline matching(Map<String, Finding> findings) {
    Map<String, List<String>> matches = LineCrash.match(lineCrashes, findings, failures);
    Set<String> ids = new LinkedHashSet<>();
    for (String id : failures) {
      List<String> now = matches.getOrDefault(id, List.of());
      ids.addAll(now.isEmpty() ? List.of(id) : now);
    }
    return new Baseline(List.copyOf(ids), rechecks, List.of(), path, missing, accepted);
  }

  /** Only a run of every model can call a failure fixed. */
  public Changes compare(Results now, boolean complete) {
    Set<String> seen = new LinkedHashSet<>();
    now.failures().forEach(failure -> seen.add(failure.id()));
    now.pinned().forEach(pin -> pin.failures().forEach(failure -> seen.add(failure.id())));
    failures.stream()
        .filter(id -> recheck(id).filter(one -> one.witnesses() == Witnesses.FAIL).isPresent())
        .forEach(seen::add);
    List<String> gone = Lists.filter(failures, id -> !seen.contains(id));
    Predicate<String> fixed =
        id -> complete && recheck(id).filter(one -> isFixed(one, now)).isPresent();
    return new Changes(
        Lists.filter(seen, id -> !failures.contains(id)),
        Lists.filter(seen, failures::contains),
        Lists.filter(gone, fixed),
        Lists.filter(gone, fixed.negate()),
        path,
        missing,
        Optional.empty());
  }

  private Optional<Recheck> recheck(String id) {
    return Optional.ofNullable(rechecks.get(id));
  }

  private boolean isFixed(Recheck recheck, Results now) {
    if (now.unexercised().contains(recheck.constraint())) {
      return false;
    }
    // A new crash may stand in front of the old failure, on the very models that had it.
    Set<String> masked =
        now.failures().stream()
            .filter(failure -> failure.kind().leavesNoTarget() && !failures.contains(failure.id()))
            .flatMap(failure -> failure.strata().stream())
            .collect(Collectors.toSet());
    return recheck.witnesses() == Witnesses.PASS
        || Collections.disjoint(masked, recheck.draws().keySet())
            && recheck.alike().stream()
                .allMatch(then -> now.strata().stream().anyMatch(then::matches))
            && now.strata().stream()
                .anyMatch(
                    one -> one.runs() >= recheck.draws().getOrDefault(one.id(), Integer.MAX_VALUE));
  }
}
