package org.tracts.estimate;

import java.util.BitSet;
import java.util.Set;

/**
 * A valid model's XMI, with the ids of its failures.
 *
 * @param ended whether it neither crashed nor timed out
 */
public record LabelledModel(byte[] source, Set<String> failures, boolean ended, BitSet coverage) {}
