package org.tracts.results;

/**
 * What an exhaustive run counted, in place of an estimate.
 *
 * @param classes those that were run
 * @param complete whether they are all that the scope has
 */
public record ExactCounts(int classes, int failed, boolean complete) {}
