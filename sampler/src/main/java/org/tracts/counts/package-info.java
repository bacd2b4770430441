/**
 * Reasons about how many objects of each class a model can have, without a solver. {@link
 * org.tracts.counts.CountSpace} is the entry point.
 */
package org.tracts.counts;
