package org.tracts.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.engine.Finding;
import org.tracts.suite.Fairness;
import org.tracts.suite.Method;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;

final class EstimateTest {
  private static Stratum stratum(String id, double weight, int draws, Status status) {
    return new Stratum(
        id,
        Map.of(),
        weight,
        draws,
        Collections.nCopies(draws, "m"),
        status,
        List.of(),
        Fairness.EXACT,
        0);
  }

  private static Suite suite(Method method, Stratum... strata) {
    return new Suite(
        1,
        "t",
        0,
        method,
        "generative",
        0.95,
        0.03,
        "",
        TextNode.valueOf(""),
        List.of(),
        List.of(strata),
        Map.of(),
        Optional.empty());
  }

  @Test
  void theEndsOfAnIntervalLeaveOutTheRightBinomialTails() {
    Interval interval = Interval.of(7, 40, 0.95);

    assertThat(new BinomialDistribution(40, interval.high()).cumulativeProbability(7))
        .isCloseTo(0.025, within(1e-9));
    assertThat(new BinomialDistribution(40, interval.low()).cumulativeProbability(6))
        .isCloseTo(0.975, within(1e-9));
    assertThat(Interval.of(0, 0, 0.95)).isEqualTo(new Interval(0, 1));
  }

  @Test
  void theThinnestStratumSetsTheTrialsAndWeightsSetTheRate() {
    Suite suite =
        suite(
            Method.RANDOM,
            stratum("a", 0.9, 90, Status.FEASIBLE),
            stratum("b", 0.1, 90, Status.FEASIBLE),
            stratum("weightless", 0, 1, Status.FEASIBLE),
            stratum("empty", 0, 0, Status.INFEASIBLE));

    assertThat(Estimate.of(suite, s -> 0).high())
        .isCloseTo(1 - Math.pow(0.025, 1.0 / 100), within(1e-9));
    assertThat(Estimate.of(suite, s -> s.id().equals("b") ? 45 : 0).rate())
        .isCloseTo(0.05, within(1e-12));
    assertThat(Estimate.of(suite, s -> s.draws().size()))
        .extracting(Estimate::rate, Estimate::high)
        .containsExactly(1.0, 1.0);
  }

  @Test
  void anUnknownStratumAddsItsWeightToTheUpperBoundAlone() {
    Suite suite =
        suite(
            Method.ENUMERATE,
            stratum("a", 0.75, 75, Status.FEASIBLE),
            stratum("b", 0.25, 0, Status.UNKNOWN));
    Estimate estimate = Estimate.of(suite, s -> 0);

    assertThat(estimate.rate()).isZero();
    assertThat(estimate.high()).isCloseTo(0.25 + Interval.of(0, 100, 0.95).high(), within(1e-12));
    assertThat(estimate.guaranteed()).isFalse();
    assertThat(Verdict.of(suite)).isEqualTo(Verdict.INCONCLUSIVE);
  }

  @ParameterizedTest
  @CsvSource({"0.02, 0.02", "0.3, 0.3", "0.1, 0", "0, 0.5"})
  void theIntervalCoversTheTrueRateAsOftenAsItClaims(double heavy, double light) {
    Suite suite =
        suite(
            Method.RANDOM,
            stratum("heavy", 0.9, 50, Status.FEASIBLE),
            stratum("light", 0.1, 50, Status.FEASIBLE));
    double truth = 0.9 * heavy + 0.1 * light;
    double covered = 0;
    for (int a = 0; a <= 50; a++) {
      for (int b = 0; b <= 50; b++) {
        Map<String, Integer> failed = Map.of("heavy", a, "light", b);
        Estimate estimate = Estimate.of(suite, s -> failed.get(s.id()));
        if (estimate.low() <= truth && truth <= estimate.high()) {
          covered +=
              new BinomialDistribution(null, 50, heavy).probability(a)
                  * new BinomialDistribution(null, 50, light).probability(b);
        }
      }
    }
    assertThat(covered).isGreaterThanOrEqualTo(0.95);
  }

  @Test
  void failureIdsAreFileNamesAndTellPlacesApart() {
    List<String> ids =
        Stream.of("a b", "a-b", "a/b", "../é", "..", "x".repeat(300))
            .map(place -> Failure.idOf(new Finding(Finding.Kind.CRASH, place, "")))
            .toList();

    assertThat(ids).doesNotHaveDuplicates().allMatch(id -> id.matches("crash-[\\w.-]{0,100}\\w"));
  }
}
