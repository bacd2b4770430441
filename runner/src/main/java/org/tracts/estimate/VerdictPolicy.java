package org.tracts.estimate;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.regression.Accepted;
import org.tracts.regression.Baseline;
import org.tracts.regression.Regression;
import org.tracts.results.Changes;
import org.tracts.results.Estimate;
import org.tracts.results.ExampleResult;
import org.tracts.results.Failure;
import org.tracts.results.Gate;
import org.tracts.results.ModelOrigin;
import org.tracts.results.NewCauseGate;
import org.tracts.results.Outdated;
import org.tracts.results.Pinned;
import org.tracts.results.Results;
import org.tracts.results.Run;
import org.tracts.results.Verdict;
import org.tracts.suite.Suite;

/** What goes into a run's verdict beside its draws. */
public record VerdictPolicy(
    Regression regression,
    List<ExampleResult> examples,
    List<Pinned> pinned,
    Optional<Baseline> baseline,
    Optional<Outdated> outdated) {

  /** Whether no draw is to be run. */
  public boolean hasStopped() {
    return examples.stream().anyMatch(example -> stopsAt(example.failures()))
        || pinned.stream().anyMatch(pin -> stopsAt(Lists.map(pin.failures(), Pinned.Seen::id)))
        || regression.failFast()
            && accepted().filter(then -> !then.regressed(examples, pinned).isEmpty()).isPresent();
  }

  /** Whether the run ends once it has seen the failures with these ids. */
  public boolean stopsAt(Collection<String> failures) {
    return regression.failFast() && !passedOver().containsAll(failures);
  }

  /** The ids of the failures at which {@code --fail-fast} does not stop. */
  public List<String> passedOver() {
    return regression.failFast() && accepted().isPresent()
        ? baseline.orElseThrow().failures()
        : List.of();
  }

  /** Whether a stored draw is no valid source any more. */
  public boolean isStale(String path) {
    return outdated.filter(suite -> suite.stale().containsKey(path)).isPresent();
  }

  private Optional<Accepted> accepted() {
    return baseline.flatMap(Baseline::accepted);
  }

  Optional<Gate> gate(Estimate estimate, Suite suite, List<Failure> failures) {
    return regression
        .maxFailureRate()
        .filter(limit -> estimate != null)
        .map(
            limit ->
                Gate.of(limit, estimate, suite, Lists.filter(failures, one -> one.count() > 0)));
  }

  /**
   * A limit puts up with failing draws, but not with another failing model nor with untried ones.
   * Whether a failure is new is left for {@link #conclude}.
   */
  Verdict verdict(Optional<Gate> gate, List<Failure> failures, boolean complete) {
    return gate.map(Gate::verdict)
        .orElse(failures.isEmpty() ? Verdict.PASS : failing())
        .worse(complete ? Verdict.PASS : Verdict.INCONCLUSIVE)
        .worse(othersVerdict());
  }

  /**
   * The diagnosed run, held against the baseline if there is one. No rate speaks for a failure that
   * only the search shows, so under a gate that must be in the baseline.
   */
  public Run conclude(Run run) {
    Results results =
        baseline.map(earlier -> run.results().since(changes(earlier, run))).orElse(run.results());
    Verdict finds =
        results.finds().stream().allMatch(results::excuses) ? Verdict.PASS : Verdict.FAIL;
    return run.with(results.atBest(results.newCauses().map(NewCauseGate::verdict).orElse(finds)));
  }

  private Changes changes(Baseline earlier, Run run) {
    Map<String, Finding> findings = new TreeMap<>();
    run.examples().forEach((id, example) -> findings.put(id, example.finding()));
    Changes changes = earlier.matching(findings).compare(run.results(), ranAll(run));
    boolean stopped = stopsAt(run.examples().keySet());
    return accepted()
        .map(then -> changes.with(then.judge(run.results(), changes, stopped)))
        .orElse(changes);
  }

  private boolean ranAll(Run run) {
    Results results = run.results();
    return Estimator.isComplete(run.suite(), results.strata())
        && results.caveats().vacuous().isEmpty()
        && results.obstacles().isEmpty()
        && outdated.isEmpty()
        && examples.stream().allMatch(example -> example.obstacle().isEmpty())
        && pinned.stream().allMatch(pin -> pin.obstacle().isEmpty());
  }

  /** The kinds of model, other than draws, on which this failure was seen. */
  List<ModelOrigin> origins(String failure) {
    List<ModelOrigin> origins = new ArrayList<>();
    if (examples.stream().anyMatch(example -> example.failures().contains(failure))) {
      origins.add(ModelOrigin.EXAMPLE);
    }
    if (pinned.stream()
        .flatMap(pin -> pin.failures().stream())
        .anyMatch(seen -> seen.id().equals(failure))) {
      origins.add(ModelOrigin.PINNED);
    }
    return origins;
  }

  private Verdict othersVerdict() {
    return Stream.concat(
            examples.stream().map(ExampleResult::verdict), pinned.stream().map(Pinned::verdict))
        .map(verdict -> verdict == Verdict.FAIL ? failing() : verdict)
        .reduce(Verdict.PASS, Verdict::worse);
  }

  /** What a failure means before it is known whether it is new. */
  private Verdict failing() {
    return accepted().isPresent() ? Verdict.PASS : Verdict.FAIL;
  }
}
