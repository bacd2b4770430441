package org.tracts.plan;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.tracts.concurrent.LargeStack;
import org.tracts.input.BadInputException;
import org.tracts.population.Population;
import org.tracts.population.StratumSampler;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.tract.Tract;

/** A tract's strata with their weights and sizes, ready to be drawn from. */
public final class Plan {
  /** A stratum's sampler, and the population of which it is a part. */
  record Source(Population population, StratumSampler sampler) {}

  private final Suite suite;
  private final SamplingOptions options;
  private final Map<String, Source> sources;

  Plan(Suite suite, SamplingOptions options, List<Source> sources) {
    this.suite = suite;
    this.options = options;
    this.sources =
        sources.stream()
            .collect(Collectors.toMap(source -> source.sampler().id(), source -> source));
  }

  /**
   * Finds the strata and sizes them.
   *
   * @throws BadInputException if no valid model is in scope
   */
  public static Plan of(Tract tract, SamplingOptions options) {
    return of(tract, options, Populations.UNIFORM);
  }

  /** The same in a given population. */
  public static Plan of(Tract tract, SamplingOptions options, Population.Factory population) {
    return LargeStack.WORKER.call(
        "planner",
        () ->
            options.invalid()
                ? new NegativePlanner(tract, options, population).plan()
                : new Planner(population.open(tract, options)).plan());
  }

  /** The suite, with no draws yet. */
  public Suite suite() {
    return suite;
  }

  SamplingOptions options() {
    return options;
  }

  Source source(Stratum stratum) {
    return sources.get(stratum.id());
  }
}
