/**
 * Decides which source models no OCL of a tract can tell apart, so that enumeration keeps one of
 * each class. Start at {@link org.tracts.symmetry.ModelEquivalence}.
 */
package org.tracts.symmetry;
