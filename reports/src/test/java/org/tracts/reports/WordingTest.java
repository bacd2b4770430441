package org.tracts.reports;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.results.Run;
import org.tracts.suite.Fairness;
import org.tracts.suite.Status;

final class WordingTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0.003451, 0% to 0.35%",
    "0.66999, 0.72501, 66.9% to 72.6%",
    "0.00000000001, 0.00000000002, 0% to 0.000001%",
    "0.99999, 0.999991, 99.9% to 100%",
    "0.25, 1, 25% to 100%"
  })
  void boundsAreRoundedOutward(double low, double high, String shown) {
    assertThat(NumberFormats.interval(low, high)).isEqualTo(shown);
  }

  @Test
  void neitherARateNorAConfidenceIsRoundedUpToCertainty() {
    assertThat(NumberFormats.percent(0.99999)).isEqualTo("99.9%");
    assertThat(NumberFormats.confidence(0.99999)).isEqualTo("99.999%");
  }

  @Test
  void drawsFromAMarkovChainAreNotGuaranteed() {
    Run run = Runs.of("t", 0, Fairness.CHECKED, Status.INFEASIBLE);
    assertThat(run.results().estimate().guaranteed()).isFalse();
    assertThat(Wording.conclusion(run)).contains("not guaranteed");
  }

  @Test
  void theVerdictNamesItsPopulation() {
    Run run = Runs.of("t", 0, Fairness.EXACT, Status.INFEASIBLE);
    assertThat(TextReport.run(run, Path.of("out")))
        .containsSubsequence(
            "Passed: 0 of 100 models failed. With 95% confidence at most 3.7% of models made this way would.",
            "Population: generative, with these weights and this scope. 100 draws: 0 repaired, 90 different models.");
  }

  @Test
  void theTerminalSaysWhatIsUndecidedAndWhatIsNotGuaranteed() {
    Run run = Runs.of("t", 0, Fairness.UNCONFIRMED, Status.UNKNOWN);

    assertThat(String.join("\n", TextReport.run(run, Path.of("out"))))
        .contains(
            "failure rate (not guaranteed)",
            "Inconclusive: 0 of 100 models failed. With 95% confidence at most 23%",
            "The intervals are not guaranteed",
            "Undecided: 1 stratum, with 20% of the weight",
            "Never exercised",
            "Report: " + Path.of("out", "report.html"));
  }
}
