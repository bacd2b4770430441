/**
 * Compares two models up to isomorphism, and words their differences. Start at {@link
 * org.tracts.compare.ModelComparison}.
 */
package org.tracts.compare;
