/**
 * Finds feasible paths, test data and expected results for coverage goals: {@link
 * org.tracts.machines.search.TestSuite#generate}.
 */
package org.tracts.machines.search;
