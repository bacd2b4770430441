package org.tracts.results;

import java.util.List;

/**
 * The failures that one change would mend, as far as that can be told.
 *
 * @param id that of one of its failures or, for conflicts, made from the rule that they share
 * @param failures their ids; the first is the one to show
 * @param count the draws that showed any of them
 * @param precondition OCL invariants on the source that were verified to avoid all of them, each on
 *     lines of its own; null if none was
 */
public record Cause(
    String id,
    String title,
    List<String> failures,
    int count,
    Nearness nearness,
    String precondition) {}
