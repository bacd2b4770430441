package org.tracts.sampler;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.tracts.concurrent.Parallel;
import org.tracts.input.BadInputException;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.tract.Tract;

/** A tract's strata with their weights and sizes, ready to be drawn from. */
public final class Plan {
  private final SamplingContext bench;
  private final Suite suite;
  private final Map<String, StratumSpace> populations;

  Plan(SamplingContext bench, Suite suite, List<StratumSpace> populations) {
    this.bench = bench;
    this.suite = suite;
    this.populations =
        populations.stream().collect(Collectors.toMap(StratumSpace::id, population -> population));
  }

  /**
   * Finds the strata and sizes them.
   *
   * @throws BadInputException if no valid model is in scope
   */
  public static Plan of(Tract tract, SamplingOptions sampling) {
    return Parallel.map(
            1,
            List.of(tract),
            t ->
                sampling.invalid()
                    ? new NegativePlanner(tract, sampling).plan()
                    : new Planner(SamplingContext.of(tract, sampling)).plan())
        .get(0);
  }

  /** The suite, with no draws yet. */
  public Suite suite() {
    return suite;
  }

  SamplingContext bench() {
    return bench;
  }

  StratumSpace population(Stratum stratum) {
    return populations.get(stratum.id());
  }
}
