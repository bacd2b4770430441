package org.tracts.search;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.tracts.edit.Hint;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureFailure;
import org.tracts.harness.TestOutcome;

/**
 * What came of one run, beside its feedback.
 *
 * @param suspicions a key for each way in which the run seems to have failed
 * @param outcome present if a worker ran it and all oracles judged it, so that it needs no
 *     confirmation
 * @param met the constraints whose condition it met
 * @param reads edits of what the run read; good until the next run
 * @param escapes edits that may avoid its crash; the same
 * @param work what it cost, in objects
 */
public record Trial(
    Health health,
    List<String> suspicions,
    Optional<TestOutcome> outcome,
    Supplier<Set<String>> met,
    Supplier<List<Hint>> reads,
    Supplier<List<Hint>> escapes,
    long work) {
  /** Whether a worker gave up on it, or on a further run of an oracle. */
  public boolean hung() {
    return outcome.stream().flatMap(judged -> judged.findings().stream()).anyMatch(Finding::hangs);
  }

  /** Why a worker could not run it, or an oracle could not judge it. */
  Optional<String> obstacle() {
    return outcome.flatMap(TestOutcome::infrastructureFailure).map(InfrastructureFailure::reason);
  }

  /** From best to worst. A crash hides the code behind it. */
  public enum Health {
    PASSED,
    FAILED,
    CRASHED;

    public static Health of(boolean crashed, List<String> suspicions) {
      return crashed ? CRASHED : suspicions.isEmpty() ? PASSED : FAILED;
    }
  }
}
