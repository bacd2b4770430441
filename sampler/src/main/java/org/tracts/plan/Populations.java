package org.tracts.plan;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.tracts.population.Population;
import org.tracts.population.generative.GenerativePopulation;
import org.tracts.population.uniform.UniformPopulation;
import org.tracts.tract.PopulationName;

/** The populations that a suite can be drawn from. */
public final class Populations {
  private static final Map<String, Supplier<Population.Factory>> BY_NAME =
      new TreeMap<>(
          Map.of(
              PopulationName.GENERATIVE.name(),
              GenerativePopulation::factory,
              PopulationName.UNIFORM.name(),
              () -> UniformPopulation::new));

  private Populations() {}

  /** A factory for one plan, whose populations may share what they learn. */
  public static Population.Factory named(PopulationName population) {
    if (!BY_NAME.containsKey(population.name())) {
      throw population
          .error()
          .apply(
              "unknown population '"
                  + population.name()
                  + "'; there are "
                  + String.join(" and ", BY_NAME.keySet()));
    }
    return BY_NAME.get(population.name()).get();
  }
}
