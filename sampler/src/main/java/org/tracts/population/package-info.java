/**
 * The seam between a plan and a way of drawing models. A new kind implements {@link
 * org.tracts.population.Population}.
 */
package org.tracts.population;
