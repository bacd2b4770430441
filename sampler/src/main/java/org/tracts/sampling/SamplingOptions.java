package org.tracts.sampling;

import java.time.Duration;
import org.tracts.input.BadInputException;
import org.tracts.suite.Method;

/**
 * How to plan and draw a suite.
 *
 * @param threads changes the time it takes, and never the suite
 * @param solverBudget the conflicts that the solver may spend on one question
 * @param invalid whether the suite is of models that break exactly one invariant each
 */
public record SamplingOptions(
    SampleSize sizing,
    Method method,
    long seed,
    int threads,
    long solverBudget,
    Duration planningBudget,
    boolean invalid,
    EnumerationOptions enumerating) {
  public static final long DEFAULT_SOLVER_BUDGET = 100_000;
  public static final int DEFAULT_PLANNING_SECONDS = 60;
  private static final int MAX_THREADS = 1_024;

  public SamplingOptions {
    if (threads < 1 || threads > MAX_THREADS) {
      throw new BadInputException("--threads must lie between 1 and " + MAX_THREADS);
    }
    if (planningBudget.isZero() || planningBudget.isNegative()) {
      throw new BadInputException("--planning-budget must be at least 1");
    }
    if (solverBudget < 1) {
      throw new BadInputException("--solver-budget must be at least 1");
    }
  }

  /** For a suite of valid models. */
  public SamplingOptions(
      SampleSize sizing, Method method, long seed, int threads, long solverBudget) {
    this(
        sizing,
        method,
        seed,
        threads,
        solverBudget,
        Duration.ofSeconds(DEFAULT_PLANNING_SECONDS),
        false,
        EnumerationOptions.DEFAULT);
  }

  /** The same for another kind of suite. */
  public SamplingOptions with(Method other, boolean negative, EnumerationOptions listing) {
    return new SamplingOptions(
        sizing, other, seed, threads, solverBudget, planningBudget, negative, listing);
  }

  public SamplingOptions planningFor(Duration time) {
    return new SamplingOptions(
        sizing, method, seed, threads, solverBudget, time, invalid, enumerating);
  }

  /** Fair draws on every core. */
  public static SamplingOptions of(SampleSize sizing, long seed) {
    return new SamplingOptions(
        sizing,
        Method.RANDOM,
        seed,
        Runtime.getRuntime().availableProcessors(),
        DEFAULT_SOLVER_BUDGET);
  }
}
