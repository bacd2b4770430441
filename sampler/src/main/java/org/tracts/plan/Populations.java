package org.tracts.plan;

import org.tracts.population.Population;
import org.tracts.population.uniform.UniformPopulation;

/** The populations that a suite can be drawn from. */
public final class Populations {
  public static final Population.Factory UNIFORM = UniformPopulation::new;

  private Populations() {}
}
