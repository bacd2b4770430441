package org.tracts.results;

import java.util.List;

/**
 * The ids of a run's failures and of its baseline's, sorted by which of the two saw them.
 *
 * @param fixed in the baseline, and gone where this run would have shown it
 * @param unchecked in the baseline, and not seen by a run that could have missed it
 */
public record Changes(
    List<String> added, List<String> kept, List<String> fixed, List<String> unchecked) {}
