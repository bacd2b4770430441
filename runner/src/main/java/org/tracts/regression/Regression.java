package org.tracts.regression;

import java.nio.file.Path;
import java.util.Optional;
import org.tracts.input.BadInputException;
import org.tracts.progress.Deadline;

/**
 * What ties a run to earlier ones, and how it is judged.
 *
 * @param against a transformation that replaces the tract's reference
 * @param suite a stored one, to replay in place of drawing
 * @param baseline earlier results, to compare the failures with
 * @param maxFailureRate the share of failing models that is put up with
 * @param minCoverage the share of the points that is to be reached
 * @param failOnNew whether the baseline's causes are put up with; by default it is the tract's own
 * @param deadline by which the results are to be written
 */
public record Regression(
    Optional<Path> against,
    Optional<Path> suite,
    Optional<Path> baseline,
    Optional<Double> maxFailureRate,
    Optional<Double> minCoverage,
    boolean failFast,
    boolean failOnNew,
    Deadline deadline) {
  public static final Regression NONE = replaying(Optional.empty());

  public Regression {
    if (maxFailureRate.filter(rate -> !(rate > 0 && rate < 1)).isPresent()) {
      throw new BadInputException(
          "--max-failure-rate must lie above 0 and below 1, as 0.05 does for 5%");
    }
    minCoverage.ifPresent(Regression::requireShare);
    if (maxFailureRate.isPresent() && failFast) {
      throw new BadInputException(
          "--max-failure-rate needs the estimate, which --fail-fast does not give; drop one");
    }
  }

  /** With nothing but a stored suite, if even that. */
  public static Regression replaying(Optional<Path> suite) {
    return new Regression(
        Optional.empty(),
        suite,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        false,
        false,
        Deadline.NONE);
  }

  /** Turns down a least coverage that is no share. */
  public static void requireShare(double share) {
    if (!(share >= 0 && share <= 1)) {
      throw new BadInputException("--min-coverage must lie between 0 and 1, as 0.9 does for 90%");
    }
  }
}
