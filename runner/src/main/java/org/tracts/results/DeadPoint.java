package org.tracts.results;

/**
 * Why no valid model reaches a point.
 *
 * @param bounds within which that was proved
 */
public record DeadPoint(String reason, String bounds) {}
