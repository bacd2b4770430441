package org.tracts.estimate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.regression.Baseline;
import org.tracts.regression.Regression;
import org.tracts.results.Estimate;
import org.tracts.results.ExampleResult;
import org.tracts.results.Failure;
import org.tracts.results.Gate;
import org.tracts.results.ModelOrigin;
import org.tracts.results.Pinned;
import org.tracts.results.Results;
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
   * The rate says nothing of a failure that only the search shows, so that must be in the baseline.
   */
  Verdict verdict(Optional<Gate> gate, List<Failure> failures, boolean complete) {
    return gate.map(Gate::verdict)
        .orElse(failures.isEmpty() ? Verdict.PASS : Verdict.FAIL)
        .worse(
            failures.stream().anyMatch(one -> one.onlySearchFound() && !isKnown(one))
                ? Verdict.FAIL
                : Verdict.PASS)
        .worse(complete ? Verdict.PASS : Verdict.INCONCLUSIVE)
        .worse(othersVerdict());
  }

  private boolean isKnown(Failure failure) {
    return baseline.filter(earlier -> earlier.failures().contains(failure.id())).isPresent();
  }

  /** The results with the changes since the baseline, if there is one. */
  Results compare(Results results, boolean complete) {
    boolean whole =
        complete
            && results.caveats().vacuous().isEmpty()
            && results.obstacles().isEmpty()
            && examples.stream().allMatch(example -> example.obstacle().isEmpty())
            && pinned.stream().allMatch(pin -> pin.obstacle().isEmpty());
    return baseline.map(earlier -> results.since(earlier.compare(results, whole))).orElse(results);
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
