package org.tracts.results;

import java.util.function.ToIntFunction;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;

/**
 * The share of models, drawn with the suite's weights and scope, that fail.
 *
 * @param rate null if some draws were not run, as those may well differ from the rest
 * @param guaranteed whether the draws are known to be fair, as the interval assumes
 */
public record Estimate(
    Double rate, double low, double high, double confidence, boolean guaranteed) {

  Estimate unguaranteed() {
    return new Estimate(rate, low, high, confidence, false);
  }

  /** The same where some draws were not run: the upper end counts them as failing. */
  public static Estimate of(
      Suite suite, ToIntFunction<Stratum> failed, ToIntFunction<Stratum> notRun) {
    return of(suite, suite.confidence(), failed, notRun);
  }

  /** The same at another confidence. */
  public static Estimate of(
      Suite suite,
      double confidence,
      ToIntFunction<Stratum> failed,
      ToIntFunction<Stratum> unknown) {
    Estimate seen = of(suite, confidence, failed);
    if (suite.strata().stream().allMatch(stratum -> unknown.applyAsInt(stratum) == 0)) {
      return seen;
    }
    Estimate worst =
        of(suite, confidence, stratum -> failed.applyAsInt(stratum) + unknown.applyAsInt(stratum));
    return new Estimate(null, seen.low(), worst.high(), confidence, seen.guaranteed());
  }

  public static Estimate of(Suite suite, ToIntFunction<Stratum> failed) {
    return of(suite, suite.confidence(), failed);
  }

  /**
   * Weighs each stratum's failures. The interval is that of a simple sample as large as the most
   * thinly drawn stratum justifies, and a stratum without draws may fail throughout.
   */
  private static Estimate of(Suite suite, double confidence, ToIntFunction<Stratum> failed) {
    double failing = 0;
    double passing = 0;
    double untried = 0;
    double trials = Double.POSITIVE_INFINITY;
    for (Stratum stratum : suite.strata()) {
      int draws = stratum.trials();
      if (draws > 0) {
        int count = failed.applyAsInt(stratum);
        failing += stratum.weight() * count / draws;
        passing += stratum.weight() * (draws - count) / draws;
        trials = Math.min(trials, draws / stratum.weight());
      } else if (stratum.status() != Status.INFEASIBLE) {
        untried += stratum.weight();
      }
    }
    if (Double.isInfinite(trials)) {
      return new Estimate(0.0, 0, 1, confidence, suite.isFair());
    }
    // The weights add up to 1 only nearly, and a suite that fails throughout has the rate 1.
    double rate = failing / (failing + passing + untried);
    Interval interval = Interval.of(rate * trials, trials, confidence);
    return new Estimate(
        rate, interval.low(), Math.min(1, interval.high() + untried), confidence, suite.isFair());
  }
}
