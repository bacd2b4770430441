/** Suites drawn by the sampler: {@link org.tracts.source.sampled.SampledSource}. */
package org.tracts.source.sampled;
