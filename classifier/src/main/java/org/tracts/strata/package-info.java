/**
 * Finds the satisfiable combinations of term values, and explains those that are not. Start at
 * {@link org.tracts.strata.Classifier}.
 */
package org.tracts.strata;
