package org.tracts.fairness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tracts.input.BadInputException;
import org.tracts.model.Model;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Fairness;
import org.tracts.suite.Method;
import org.tracts.suite.Stratum;
import org.tracts.testing.Drawn;

/**
 * Draws from uniform populations whose truth is known. The system property {@code draws} raises the
 * sample size.
 */
class FairnessTest {
  private static final int DRAWS = Integer.getInteger("draws", 256);

  /** With the limit on z, this shows a bias of a sixteenth of a standard deviation. */
  private static final int EXACT_DRAWS = Math.max(DRAWS, 4_096);

  private static final double Z_LIMIT = 4;

  static Stream<KnownPopulation> withinReachOfRejectionSampling() {
    return Stream.of(
        KnownPopulation.trees(),
        KnownPopulation.binaryTrees(5),
        KnownPopulation.acyclicGraphs(4),
        KnownPopulation.connectedGraphs(3),
        KnownPopulation.pairings(4),
        KnownPopulation.shares(),
        KnownPopulation.copies(),
        KnownPopulation.sortedLists(4),
        KnownPopulation.sums(4),
        KnownPopulation.subclasses(5, 12),
        KnownPopulation.bibtex(1));
  }

  static Stream<KnownPopulation> beyondRejectionSampling() {
    return Stream.of(
        KnownPopulation.acyclicGraphs(14),
        KnownPopulation.sortedLists(16),
        KnownPopulation.subclasses(30, 24));
  }

  @ParameterizedTest
  @MethodSource("withinReachOfRejectionSampling")
  void exactDrawsMatchTheTruthAndAreLabelledExact(
      KnownPopulation population, @TempDir Path folder) {
    Drawn drawn = Drawn.of(population.sketch().read(folder), EXACT_DRAWS);
    assertThat(faults(population, drawn)).isEmpty();
    assertThat(drawn.suite().strata()).extracting(Stratum::fairness).containsOnly(Fairness.EXACT);
    assertThat(drawn.suite().isFair()).isTrue();
  }

  @ParameterizedTest
  @MethodSource("beyondRejectionSampling")
  void whatCannotBeDrawnExactlyIsRefused(KnownPopulation population, @TempDir Path folder) {
    assertThatThrownBy(() -> Drawn.of(population.sketch().read(folder), DRAWS))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(
            "tract.yaml:4:8: the uniform population cannot draw stratum",
            "population: generative",
            "--population generative");
  }

  @Test
  void theSolversFirstModelsAreNoSample(@TempDir Path folder) {
    KnownPopulation population = KnownPopulation.bibtex(1);
    Drawn drawn =
        Drawn.of(
            population.sketch().read(folder),
            new SamplingOptions(
                SampleSize.of(DRAWS),
                Method.ENUMERATE,
                0,
                1,
                SamplingOptions.DEFAULT_SOLVER_BUDGET));
    assertThat(faults(population, drawn)).isNotEmpty();
    assertThat(drawn.suite().isFair()).isFalse();
  }

  /** The measures whose mean is off, or which carry over from one draw to the next. */
  private static List<String> faults(KnownPopulation population, Drawn drawn) {
    List<Model> models = drawn.models();
    List<String> faults = new ArrayList<>();
    for (KnownPopulation.Measure measure : population.measures()) {
      double[] values = models.stream().mapToDouble(measure.of()).toArray();
      DescriptiveStatistics sample = new DescriptiveStatistics(values);
      double mean = sample.getMean();
      double z = (mean - measure.truth()) / Math.sqrt(sample.getVariance() / values.length);
      double lag =
          IntStream.range(1, values.length)
                  .mapToDouble(i -> (values[i - 1] - mean) * (values[i] - mean))
                  .sum()
              / (sample.getVariance() * Math.sqrt(values.length));
      String line =
          String.format(
              Locale.ROOT,
              "%s (%s), %s: %.4f for a true %.4f, z = %.1f, lag z = %.1f",
              population,
              drawn.suite().strata().get(0).fairness(),
              measure.name(),
              mean,
              measure.truth(),
              z,
              lag);
      System.out.println(line);
      if (!(Math.abs(z) < Z_LIMIT && Math.abs(lag) < Z_LIMIT)) {
        faults.add(line);
      }
    }
    return faults;
  }
}
