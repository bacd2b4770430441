/**
 * What all ways of making a suite share: their options, and the check of each model. {@link
 * org.tracts.sampling.SamplingOptions} is what a caller sets, and {@link
 * org.tracts.sampling.SamplingContext} holds the rest.
 */
package org.tracts.sampling;
