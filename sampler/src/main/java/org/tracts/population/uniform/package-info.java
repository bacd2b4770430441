/**
 * The uniform population: a total, then object counts, then a model, each drawn evenly. {@link
 * org.tracts.population.uniform.UniformPopulation} is the entry point.
 */
package org.tracts.population.uniform;
