package org.tracts.precondition;

import java.util.BitSet;
import java.util.Optional;
import java.util.Set;
import org.tracts.model.Model;

/**
 * A valid model that has been run.
 *
 * @param failures their ids
 * @param ended whether it neither crashed nor timed out
 * @param points those that it reached, if they were measured
 */
public record Observed(
    Model model, Set<String> failures, boolean ended, boolean example, Optional<BitSet> points) {}
