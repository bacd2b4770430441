package org.tracts.estimate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.regression.Baseline;
import org.tracts.regression.Regression;
import org.tracts.results.Estimate;
import org.tracts.results.ExampleResult;
import org.tracts.results.Failure;
import org.tracts.results.Gate;
import org.tracts.results.ModelOrigin;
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
    Optional<Baseline> baseline) {
  /** Whether no draw is to be run. */
  public boolean hasStopped() {
    return regression.failFast() && othersVerdict() == Verdict.FAIL;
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
   * A gate puts up with failing draws, but not with another failing model nor with untried ones.
   */
  Verdict verdict(Optional<Gate> gate, List<Failure> failures, boolean complete) {
    return gate.map(Gate::verdict)
        .orElse(failures.isEmpty() ? Verdict.PASS : Verdict.FAIL)
        .worse(complete ? Verdict.PASS : Verdict.INCONCLUSIVE)
        .worse(othersVerdict());
  }

  /**
   * The diagnosed run, held against the baseline if there is one. No rate speaks for a failure that
   * only the search shows, so under a gate that must be in the baseline.
   */
  public Run conclude(Run run) {
    List<Finding> findings = Lists.map(run.examples().values(), Run.Example::finding);
    Results results =
        baseline
            .map(earlier -> earlier.matching(findings).compare(run.results(), ranAll(run)))
            .map(run.results()::since)
            .orElse(run.results());
    return run.with(
        results.finds().stream().allMatch(results::excuses) ? results : results.failing());
  }

  private boolean ranAll(Run run) {
    Results results = run.results();
    return Estimator.isComplete(run.suite(), results.strata())
        && results.caveats().vacuous().isEmpty()
        && results.obstacles().isEmpty()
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
        .reduce(Verdict.PASS, Verdict::worse);
  }
}
