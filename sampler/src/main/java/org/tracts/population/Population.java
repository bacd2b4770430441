package org.tracts.population;

import java.util.List;
import java.util.Optional;
import org.tracts.sampling.SamplingContext;
import org.tracts.tract.TermValue;

/**
 * A probability distribution over a tract's valid models, with a way to draw from each stratum. An
 * interval is sound for any population whose draws are independent.
 */
public interface Population {
  /** Sets a population up for one tract. */
  interface Factory {
    Population open(SamplingContext context);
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

  /**
   * The invariants, terms and bounds that together rule out a stratum that was found infeasible.
   * Empty if the proof turns out to hold only for a part of the scope. For one thread.
   */
  Optional<List<String>> conflict(List<TermValue> stratum);

  /** What the suite's reader should know of the population, once its strata are decided. */
  List<String> notes();
}
