package org.tracts.results;

import java.util.function.ToIntFunction;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;

/**
 * The share of models, drawn with the suite's weights and scope, that fail.
 *
 * @param guaranteed whether the draws are known to be fair, as the interval assumes
 */
public record Estimate(
    double rate, double low, double high, double confidence, boolean guaranteed) {

  Estimate unguaranteed() {
    return new Estimate(rate, low, high, confidence, false);
  }

  /** The same where some draws were not run: the upper end counts them as failing. */
  public static Estimate of(
      Suite suite, ToIntFunction<Stratum> failed, ToIntFunction<Stratum> notRun) {
    Estimate seen = of(suite, failed);
    Estimate worst = of(suite, stratum -> failed.applyAsInt(stratum) + notRun.applyAsInt(stratum));
    return new Estimate(
        seen.rate(), seen.low(), worst.high(), seen.confidence(), seen.guaranteed());
  }

  /**
   * Weighs each stratum's failures. The interval is that of a simple sample as large as the most
   * thinly drawn stratum justifies, and a stratum without draws may fail throughout.
   */
  public static Estimate of(Suite suite, ToIntFunction<Stratum> failed) {
    double failing = 0;
    double passing = 0;
    double untried = 0;
    double trials = Double.POSITIVE_INFINITY;
    for (Stratum stratum : suite.strata()) {
      int draws = stratum.draws().size();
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
      return new Estimate(0, 0, 1, suite.confidence(), suite.isFair());
    }
    // The weights add up to 1 only nearly, and a suite that fails throughout has the rate 1.
    double rate = failing / (failing + passing + untried);
    Interval interval = Interval.of(rate * trials, trials, suite.confidence());
    return new Estimate(
        rate,
        interval.low(),
        Math.min(1, interval.high() + untried),
        suite.confidence(),
        suite.isFair());
  }
}
