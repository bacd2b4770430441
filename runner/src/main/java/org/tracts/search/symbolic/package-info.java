/**
 * Symbolic execution of an ATL module. Each point's path conditions go to two solvers: one refutes
 * them for models of any size and with any values, and the other looks for a small model.
 */
package org.tracts.search.symbolic;
