package org.tracts.estimate;

import java.util.List;
import java.util.Optional;
import org.tracts.regression.Baseline;
import org.tracts.regression.Regression;
import org.tracts.results.Estimate;
import org.tracts.results.Failure;
import org.tracts.results.Gate;
import org.tracts.results.Pinned;
import org.tracts.results.Results;
import org.tracts.results.Verdict;
import org.tracts.suite.Suite;

/** What goes into a run's verdict beside its draws. */
public record VerdictPolicy(
    Regression regression, List<Pinned> pinned, Optional<Baseline> baseline) {
  /** Whether no draw is to be run. */
  public boolean hasStopped() {
    return regression.failFast() && pinnedVerdict() == Verdict.FAIL;
  }

  Optional<Gate> gate(Estimate estimate, Suite suite, List<Failure> failures) {
    return regression.maxFailureRate().map(limit -> Gate.of(limit, estimate, suite, failures));
  }

  /**
   * A gate puts up with failing draws, but not with a failing pinned model nor with untried ones.
   */
  Verdict verdict(Optional<Gate> gate, List<Failure> failures, boolean complete) {
    return gate.map(Gate::verdict)
        .orElse(failures.isEmpty() ? Verdict.PASS : Verdict.FAIL)
        .worse(complete ? Verdict.PASS : Verdict.INCONCLUSIVE)
        .worse(pinnedVerdict());
  }

  /** The results with the changes since the baseline, if there is one. */
  Results compare(Results results, boolean complete) {
    boolean whole =
        complete
            && results.caveats().vacuous().isEmpty()
            && results.obstacles().isEmpty()
            && pinned.stream().allMatch(pin -> pin.obstacle().isEmpty());
    return baseline.map(earlier -> results.since(earlier.compare(results, whole))).orElse(results);
  }

  private Verdict pinnedVerdict() {
    return pinned.stream().map(Pinned::verdict).reduce(Verdict.PASS, Verdict::worse);
  }
}
