/**
 * The generative population: a model is grown to a drawn size, and what breaks a constraint is
 * drawn again. {@link org.tracts.population.generative.GenerativePopulation} is the entry point,
 * and {@link org.tracts.population.generative.ModelGenerator} makes one model.
 */
package org.tracts.population.generative;
