package org.tracts.population;

import java.util.List;
import org.tracts.sampling.SamplingContext;
import org.tracts.sampling.SamplingOptions;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/**
 * A probability distribution over a tract's valid models, with a way to draw from each stratum. An
 * interval is sound for any population whose draws are independent.
 */
public interface Population {
  /** Sets a population up for one tract. */
  interface Factory {
    Population open(Tract tract, SamplingOptions options);
  }

  /**
   * The strata of a grid, in its order.
   *
   * @param complete whether the values of integer terms without bins were all found
   * @param undefinedListed whether each stratum with an undefined term that may have models is here
   */
  record Survey(List<StratumSampler> strata, boolean complete, boolean undefinedListed) {}

  /** It holds the tract with the scope that this population keeps to. */
  SamplingContext context();

  /** Adds the term values that it finds to the grid, and lists the strata. */
  Survey survey(TermGrid grid);

  /** All the models of a tract without terms, as a stratum with this id. */
  StratumSampler whole(String id);

  /** The invariants, terms and bounds that together rule out an empty stratum. */
  List<String> conflict(List<TermValue> stratum);

  /** What the suite's reader should know of the population, once its strata are decided. */
  List<String> notes();
}
