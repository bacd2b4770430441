/**
 * Turns an edited model back into a valid one. {@link org.tracts.edit.ModelRepairer} is the entry
 * point.
 */
package org.tracts.edit;
