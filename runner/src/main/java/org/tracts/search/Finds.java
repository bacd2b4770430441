package org.tracts.search;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.harness.TestExecutor;
import org.tracts.harness.TestOutcome;
import org.tracts.harness.UndrawnRun;
import org.tracts.results.Failure;
import org.tracts.results.ModelOrigin;
import org.tracts.results.SearchSummary;
import org.tracts.suite.Validity;

/** Has a worker and all oracles confirm what a search suspects, and keeps the new failures. */
final class Finds implements EditLoop.Confirmer {
  private static final int MAX_LOST = 5;

  private final TestExecutor executor;
  private final BooleanSupplier interrupted;
  private final int lostBefore;
  private final Set<String> known;
  private final List<UndrawnRun> found = new ArrayList<>();
  private final List<String> obstacles = new ArrayList<>();

  /** {@code known} are the ids of the failures that need no finding. */
  Finds(TestExecutor executor, Set<String> known, BooleanSupplier interrupted) {
    this.interrupted = interrupted;
    this.executor = executor;
    lostBefore = executor.workers().lostWorkers();
    this.known = new HashSet<>(known);
  }

  /** The suspicions that would only lead to a known failure. Confirming a time-out takes long. */
  Set<String> settled() {
    Set<String> keys = new HashSet<>(known);
    if (known.contains(Finding.Kind.TIMEOUT.word())) {
      keys.add(InProcessSubject.ENDLESS);
    }
    return keys;
  }

  @Override
  public boolean confirms(byte[] source, Trial trial) {
    UndrawnRun run =
        trial.outcome().map(outcome -> undrawn(source, outcome)).orElseGet(() -> run(source));
    if (trial.outcome().isEmpty() && !run.obstacle().isEmpty()) {
      obstacles.add(run.obstacle());
    }
    // The interrupt may have ended a worker too, which is no fault of the transformation.
    if (!interrupted.getAsBoolean()
        && known.addAll(Lists.map(run.failures(), one -> Failure.idOf(one.finding())))) {
      found.add(run);
    }
    return !run.failures().isEmpty();
  }

  /** Any thread may call this. */
  UndrawnRun run(byte[] source) {
    return undrawn(
        source,
        executor.execute(Validity.VALID, TestExecutor.request(executor.tract(), source, false)));
  }

  private UndrawnRun undrawn(byte[] source, TestOutcome outcome) {
    return UndrawnRun.of(
        executor.tract(), ModelOrigin.SEARCH, SearchSummary.LABEL, source, outcome, 0);
  }

  /** For each model that it had to run itself and could not judge, why. */
  List<String> obstacles() {
    return obstacles;
  }

  List<UndrawnRun> all() {
    return List.copyOf(found);
  }

  /** Whether the transformation can no longer be run, or keeps ending its workers. */
  boolean isPrevented() {
    return executor.workers().hasGivenUp()
        || executor.workers().lostWorkers() >= lostBefore + MAX_LOST;
  }
}
