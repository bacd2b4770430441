/**
 * Holds the stored results of two runs against each other. {@link
 * org.tracts.history.RunComparison#between} is the entry point.
 */
package org.tracts.history;
