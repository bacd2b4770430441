/**
 * Lists one model of each isomorphism class. {@link org.tracts.exhaustive.Enumerator} finds them,
 * and {@link org.tracts.exhaustive.ExhaustiveSuiteBuilder} makes a suite of them.
 */
package org.tracts.exhaustive;
