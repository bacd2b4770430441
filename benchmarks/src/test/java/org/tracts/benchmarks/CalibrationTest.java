package org.tracts.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.tracts.benchmarks.Calibration.Fault;
import org.tracts.benchmarks.Calibration.Sample;
import org.tracts.results.Estimate;
import org.tracts.suite.Fairness;
import org.tracts.suite.Method;
import org.tracts.suite.Stratum;

class CalibrationTest {
  /** Some 60 models show each rare fault, so an estimate of none or of twice as many fails. */
  private static final int DRAWS = 10_000;

  private static final double Z_LIMIT = 4;

  @Test
  void aLargeSampleEstimatesEvenTheRareFaults() {
    Sample sample = Sample.draw(Benchmarks.uniformBibtex(""), Method.RANDOM, DRAWS, 0);

    assertThat(Calibration.FAULTS)
        .allSatisfy(
            fault -> {
              double truth = fault.rate(sample.suite());
              double error =
                  Math.sqrt(
                      sample.suite().strata().stream().mapToDouble(s -> variance(fault, s)).sum());
              Estimate estimate = sample.estimate(fault);

              assertThat(Z_LIMIT * error).as("the tolerance").isLessThan(truth / 2);
              assertThat(estimate.rate()).isCloseTo(truth, within(Z_LIMIT * error));
              assertThat(estimate.high() - estimate.low())
                  .as("the interval's width")
                  .isBetween(2 * 1.9 * error, truth);
              assertThat(estimate.guaranteed()).isTrue();
            });
  }

  /** What a stratum adds to the variance of the stratified estimate. */
  private static double variance(Fault fault, Stratum stratum) {
    double rate = fault.rate(stratum);
    return Math.pow(stratum.weight(), 2) * rate * (1 - rate) / stratum.draws().size();
  }

  @Test
  void theIntervalsOfSmallSamplesHoldTheRates() {
    List<Calibration.Coverage> faults = Calibration.coverage(25);
    assertThat(faults).allSatisfy(fault -> assertThat(fault.held()).isGreaterThanOrEqualTo(0.88));
    assertThat(faults.get(0).truth()).isBetween(0.4, 0.6);
  }

  @Test
  void generativeDrawsFailAtTheComputedRates() {
    assertThat(Honesty.coverage(6))
        .allSatisfy(
            fault ->
                assertThat(fault.mean()).isCloseTo(fault.truth(), within(Z_LIMIT * fault.error())))
        .map(Honesty.Coverage::fairness)
        .contains(Fairness.EXACT, Fairness.REPAIRED);
  }
}
