/**
 * Counts the outcomes of a suite, and turns the counts into an estimate and a verdict. {@link
 * org.tracts.estimate.ResultAccumulator} does so for one process, and {@link
 * org.tracts.estimate.RunMerger} for the shards of a run.
 */
package org.tracts.estimate;
