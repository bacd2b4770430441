/**
 * Draws the independent parts of a circuit, 64 assignments at a time. {@link
 * org.tracts.population.uniform.components.Component} splits a problem, and {@link
 * org.tracts.population.uniform.components.ComponentSampler} draws one part.
 */
package org.tracts.population.uniform.components;
