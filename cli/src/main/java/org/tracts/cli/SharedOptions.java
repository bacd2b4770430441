package org.tracts.cli;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.tracts.pipeline.Pipeline;
import org.tracts.progress.Progress;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Method;
import org.tracts.tract.TractReader;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that takes a tract. */
final class SharedOptions {
  private static final String DEFAULT = " Default: ${DEFAULT-VALUE}.";

  @Option(names = "--confidence", paramLabel = "P", description = "Of the intervals." + DEFAULT)
  private BigDecimal confidence = SampleSize.DEFAULT.confidence();

  @Option(
      names = "--precision",
      paramLabel = "D",
      description = "The half-width of the interval to size the sample for." + DEFAULT)
  private BigDecimal precision = SampleSize.DEFAULT.precision();

  @Option(
      names = "--failure-rate",
      paramLabel = "P",
      description = "The failure rate to size the sample for." + DEFAULT)
  private BigDecimal failureRate = SampleSize.DEFAULT.failureRate();

  @Option(
      names = "--z",
      paramLabel = "Z",
      description = "The critical value to size the sample with, in place of the confidence's.")
  private BigDecimal z;

  @Option(names = "--size", paramLabel = "N", description = "The sample size, given outright.")
  private Integer size;

  @Option(
      names = "--allocation",
      paramLabel = "HOW",
      description = "Of draws to strata: proportional (the default) or equal.")
  private SampleSize.Allocation allocation = SampleSize.DEFAULT.allocation();

  @Option(
      names = "--method",
      paramLabel = "HOW",
      description =
          "random (the default), enumerate for the solver's first solutions, or exhaustive.")
  private Method method = Method.RANDOM;

  @Option(names = "--seed", paramLabel = "N", description = "One seed gives one suite." + DEFAULT)
  private long seed;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Changes the time taken, never the results. Default: one for each core.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--population",
      paramLabel = "NAME",
      description = "generative or uniform. Replaces the tract's.")
  private String population;

  @Option(
      names = "--examples",
      paramLabel = "PATH",
      description =
          "A real source model, or a folder of them. Replaces the tract's. May be repeated.")
  private List<Path> examples = new ArrayList<>();

  @Option(
      names = "--objects",
      paramLabel = "Class=MIN..MAX",
      description = "Replaces an entry of scope.objects. May be repeated.")
  private List<String> objects = new ArrayList<>();

  @Option(
      names = "--solver-budget",
      paramLabel = "N",
      description = "The conflicts that the solver may spend on one question." + DEFAULT)
  private long solverBudget = SamplingOptions.DEFAULT_SOLVER_BUDGET;

  @Option(
      names = "--planning-budget",
      paramLabel = "SECONDS",
      description = "The time that the solver may take to decide the strata." + DEFAULT)
  private int planningBudget = SamplingOptions.DEFAULT_PLANNING_SECONDS;

  @Option(
      names = "--shrink-budget",
      paramLabel = "SECONDS",
      description = "The time that shrinking may take on each failure; 0 turns it off." + DEFAULT)
  private int shrinkBudget = Pipeline.DEFAULT_SHRINK_SECONDS;

  @Mixin private OutOption out;

  Path out() {
    return out.path();
  }

  TractReader.Overrides overrides() {
    return new TractReader.Overrides(
        objects,
        Optional.ofNullable(population),
        examples.stream().map(path -> path.toAbsolutePath().normalize()).toList());
  }

  Pipeline pipeline(Progress progress) {
    SampleSize sizing =
        new SampleSize(
            confidence,
            precision,
            failureRate,
            Optional.ofNullable(z),
            size == null ? OptionalInt.empty() : OptionalInt.of(size),
            allocation);
    return new Pipeline(
        new SamplingOptions(sizing, method, seed, threads, solverBudget)
            .planningFor(Duration.ofSeconds(planningBudget)),
        out.path(),
        progress,
        Duration.ofSeconds(shrinkBudget));
  }
}
