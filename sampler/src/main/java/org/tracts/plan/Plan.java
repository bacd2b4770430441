package org.tracts.plan;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.tracts.concurrent.LargeStack;
import org.tracts.input.BadInputException;
import org.tracts.population.Population;
import org.tracts.population.StratumSampler;
import org.tracts.progress.Progress;
import org.tracts.sampling.SamplingContext;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.tract.PopulationName;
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
    return of(SamplingContext.of(tract, options, Progress.SILENT));
  }

  public static Plan of(SamplingContext context) {
    Population.Factory named = Populations.named(context.tract().population());
    // The solver's first solutions come from the scope that the solver can cover.
    return of(
        context,
        context.options().method().drawsIndependently()
            ? named
            : Populations.named(PopulationName.UNIFORM));
  }

  /** The same in a given population. */
  public static Plan of(SamplingContext context, Population.Factory population) {
    return LargeStack.WORKER.call(
        "planner",
        () ->
            context.options().invalid()
                ? new NegativePlanner(context, population).plan()
                : new Planner(population.open(context)).plan());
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
