package org.tracts.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.tracts.benchmarks.Calibration.Fault;
import org.tracts.benchmarks.Calibration.Sample;
import org.tracts.collect.Lists;
import org.tracts.plan.Plan;
import org.tracts.results.Estimate;
import org.tracts.suite.Fairness;
import org.tracts.suite.Method;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;

class CalibrationTest {
  /** Some 60 models show each rare fault, so an estimate of none or of twice as many fails. */
  private static final int DRAWS = 10_000;

  private static final double Z_LIMIT = 4;

  private static final int SMALL = 73;

  private static Sample sample;

  @BeforeAll
  static void draw() {
    sample = Sample.draw(Benchmarks.uniformBibtex(""), Method.RANDOM, DRAWS, 0);
  }

  @Test
  void aLargeSampleEstimatesEvenTheRareFaults() {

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

  /** The draws are independent, so the large sample holds many small ones. */
  @Test
  void theIntervalsOfSmallSamplesHoldTheRates() {
    Suite plan =
        Plan.of(Benchmarks.uniformBibtex(""), Benchmarks.sampling(Method.RANDOM, SMALL, 0)).suite();
    int count =
        plan.strata().stream()
            .mapToInt(small -> sample.suite().stratum(small.id()).draws().size() / small.planned())
            .min()
            .orElseThrow();
    List<Sample> parts = Lists.tabulate(count, index -> part(plan, index));

    assertThat(parts).hasSizeGreaterThan(50);
    for (Fault fault : Calibration.FAULTS) {
      double truth = fault.rate(plan);
      assertThat(Lists.map(parts, part -> part.estimate(fault)))
          .filteredOn(estimate -> estimate.low() <= truth && truth <= estimate.high())
          .as(fault.name())
          .hasSizeGreaterThan((int) (0.92 * count));
    }
    assertThat(Calibration.coverage(1).get(0).truth()).isBetween(0.4, 0.6);
  }

  private static Sample part(Suite plan, int index) {
    UnaryOperator<Stratum> cut =
        small -> {
          Stratum large = sample.suite().stratum(small.id());
          int first = index * small.planned();
          return small.drawn(
              large.draws().subList(first, first + small.planned()), large.fairness());
        };
    return new Sample(plan.with(Lists.map(plan.strata(), cut), List.of()), sample.models());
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
