package org.tracts.results;

import java.util.List;
import java.util.function.Predicate;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;

/** A limit on the failure rate, and whether the interval's upper end keeps it. */
public record Gate(double limit, Verdict verdict) {
  /**
   * {@code failures} are those of draws. Where nothing failed and the bound is still too high, the
   * draws were too few to tell; so they were where only those that were not run could put the rate
   * above the limit.
   */
  public static Gate of(double limit, Estimate estimate, Suite suite, List<Failure> failures) {
    // The rate says nothing of such a stratum, so no limit on it can excuse these failures.
    Predicate<Stratum> fails =
        stratum -> failures.stream().anyMatch(failure -> failure.strata().contains(stratum.id()));
    if (suite.strata().stream().filter(stratum -> stratum.weight() == 0).anyMatch(fails)) {
      return new Gate(limit, Verdict.FAIL);
    }
    if (estimate.high() > limit) {
      boolean open = failures.isEmpty() || estimate.rate() == null && estimate.low() <= limit;
      return new Gate(limit, open ? Verdict.INCONCLUSIVE : Verdict.FAIL);
    }
    return new Gate(limit, estimate.guaranteed() ? Verdict.PASS : Verdict.INCONCLUSIVE);
  }
}
