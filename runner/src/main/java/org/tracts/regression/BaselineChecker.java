package org.tracts.regression;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.tracts.engine.Finding;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.harness.TestExecutor;
import org.tracts.harness.TestOutcome;
import org.tracts.ocl.Invariant;
import org.tracts.oracle.KnownFailure;
import org.tracts.results.ConstraintIds;
import org.tracts.results.Failure;
import org.tracts.results.Pinned;
import org.tracts.results.Results;
import org.tracts.store.OutputFolder;
import org.tracts.suite.Suite;
import org.tracts.suite.Validity;
import org.tracts.tract.Tract;

/**
 * Finds out which of an earlier run's failures this run can check, and runs again the models that
 * showed them.
 */
public final class BaselineChecker {
  /** How likely fresh draws may be to miss a failure that is still there. */
  private static final double MISS = 0.05;

  private final Tract tract;
  private final Regression regression;
  private final Path file;
  private final EarlierRun earlier;

  /** The invariants that can fail now, by the id of that failure. */
  private final Map<String, Invariant> invariants = new LinkedHashMap<>();

  /** Empty if the run has no baseline. */
  public static Optional<BaselineChecker> of(Tract tract, Regression regression) {
    return regression.baseline().isPresent() || regression.failOnNew()
        ? Optional.of(new BaselineChecker(tract, regression))
        : Optional.empty();
  }

  private BaselineChecker(Tract tract, Regression regression) {
    this.regression = regression;
    this.tract = tract;
    file = new BaselineFile(tract.file(), tract.name(), regression.baseline()).find();
    earlier = Files.notExists(file) ? EarlierRun.NONE : EarlierRun.read(file);
    index(Finding.Kind.CONSTRAINT, tract.checks());
    index(Finding.Kind.ACCEPTED_INVALID, tract.source().all());
  }

  private void index(Finding.Kind kind, List<Invariant> all) {
    ConstraintIds ids = new ConstraintIds(all);
    all.forEach(invariant -> invariants.put(ids.idOf(kind, invariant), invariant));
  }

  public Baseline recheck(Suite suite, TestExecutor executor) {
    Set<String> ids = new LinkedHashSet<>();
    Map<String, Baseline.Recheck> rechecks = new TreeMap<>();
    List<LineCrash> lineCrashes = new ArrayList<>();
    for (EarlierRun.Known known : earlier.all()) {
      String stored = currentId(known);
      if (!executor.looksFor(new KnownFailure(stored, known.place()))) {
        ids.add(stored);
        continue;
      }
      List<TestOutcome> outcomes = run(witnesses(known), executor);
      Optional<LineCrash> byLine = LineCrash.of(known);
      Optional<Finding> again =
          byLine.flatMap(
              crash ->
                  outcomes.stream()
                      .flatMap(outcome -> outcome.findings().stream())
                      .filter(now -> crash.isOnLineOf(now) || crash.mayHaveMovedTo(now))
                      .findFirst());
      String id = again.map(Failure::idOf).orElse(stored);
      ids.add(id);
      byLine
          .filter(crash -> again.stream().allMatch(crash::isOnLineOf))
          .ifPresent(crash -> lineCrashes.add(crash.called(id)));
      String constraint =
          id.startsWith(Finding.Kind.CONSTRAINT.word()) ? constraintName(id, known) : "";
      List<EarlierRun.Counts> alike = earlier.sample().isEmpty() ? earlier.strata() : List.of();
      evidence(id, outcomes)
          .map(seen -> new Baseline.Recheck(seen, constraint, draws(known.id(), suite), alike))
          .ifPresent(recheck -> rechecks.put(id, recheck));
    }
    return new Baseline(
        List.copyOf(ids),
        rechecks,
        lineCrashes,
        regression.baseline(),
        Files.notExists(file),
        Optional.of(Accepted.of(earlier, suite)).filter(any -> regression.failOnNew()));
  }

  /**
   * Results that do not record their sample number a nameless constraint by its position, which
   * tells which it is only if it has no namesake.
   */
  private String currentId(EarlierRun.Known known) {
    String stem = ConstraintIds.stem(known.place());
    String kind = known.id().replaceFirst("-.*", "-");
    List<String> candidates =
        invariants.keySet().stream()
            .filter(id -> id.startsWith(kind))
            .filter(id -> ConstraintIds.stem(invariants.get(id).name()).equals(stem))
            .toList();
    return earlier.sample().isEmpty() && candidates.size() == 1 ? candidates.get(0) : known.id();
  }

  private String constraintName(String id, EarlierRun.Known known) {
    return invariants.containsKey(id) ? invariants.get(id).name() : known.place();
  }

  private List<TestOutcome> run(List<Path> models, TestExecutor executor) {
    List<TestOutcome> outcomes = new ArrayList<>();
    for (Path model : models) {
      ValidSource.in(tract, model)
          .map(xmi -> new WorkerRequest.Transform(model.toAbsolutePath().toFile(), xmi, false))
          .ifPresent(request -> outcomes.add(executor.execute(Validity.VALID, request)));
    }
    return outcomes;
  }

  /** Empty if a witness can no longer show the failure, whether or not it is there. */
  private static Optional<Baseline.Witnesses> evidence(String id, List<TestOutcome> outcomes) {
    if (outcomes.stream().anyMatch(outcome -> outcome.finding(id).isPresent())) {
      return Optional.of(Baseline.Witnesses.FAIL);
    }
    if (outcomes.stream()
            .flatMap(outcome -> outcome.findings().stream())
            .anyMatch(finding -> finding.kind().leavesNoTarget())
        || outcomes.stream()
            .anyMatch(
                outcome ->
                    outcome.infrastructureFailure().isPresent()
                        || outcome.discarded().isPresent())) {
      return Optional.empty();
    }
    return Optional.of(
        outcomes.isEmpty() ? Baseline.Witnesses.NOT_AT_HAND : Baseline.Witnesses.PASS);
  }

  /** The failure's own model, if that showed it when alone, and the pinned ones that did. */
  private List<Path> witnesses(EarlierRun.Known known) {
    List<Path> models = new ArrayList<>();
    if (known.minimal().matches("failures/[\\w.-]+/source\\.xmi")
        && !"unrepeatable".equals(known.shrinking().get("outcome"))
        && !OutputFolder.isEdited(file.toAbsolutePath().getParent(), known.minimal())) {
      models.add(file.resolveSibling(known.minimal()));
    }
    for (EarlierRun.Pin pin : earlier.pinned()) {
      if (pin.name().indexOf(0) < 0
          && pin.failures().stream().anyMatch(seen -> seen.id().equals(known.id()))) {
        models.add(Pinned.folder(tract.file(), tract.name()).resolve(pin.name()).normalize());
      }
    }
    return models;
  }

  /** The same draws would show it again, and so would enough fresh ones of the same population. */
  private Map<String, Integer> draws(String id, Suite suite) {
    Map<String, Integer> needed = new TreeMap<>();
    Results.Sample now = Results.Sample.of(suite);
    Results.Sample then = earlier.sample().orElse(now);
    boolean same = now.seed() == then.seed() && now.method() == then.method();
    boolean alike =
        now.inputsHash().equals(then.inputsHash())
            && (then.population().isEmpty() || now.population().equals(then.population()));
    for (EarlierRun.Counts stratum : earlier.strata()) {
      double rate = (double) stratum.failures().getOrDefault(id, 0) / stratum.runs();
      if (rate > 0 && alike) {
        int enough = (int) Math.max(1, Math.ceil(Math.log(MISS) / Math.log1p(-rate)));
        needed.put(stratum.id(), same ? Math.min(enough, stratum.runs()) : enough);
      }
    }
    return needed;
  }
}
