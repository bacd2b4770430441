package org.tracts.suite;

/**
 * A stored model, which is run once and counts as often as it was drawn.
 *
 * @param order its place among all of its suite, which settles ties
 */
public record DrawnModel(int order, Stratum stratum, String path, int times) {}
