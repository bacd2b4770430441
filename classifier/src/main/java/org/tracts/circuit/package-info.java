/**
 * Boolean circuits over finite-domain variables, with bit-vector arithmetic and SAT solving. Start
 * at {@link org.tracts.circuit.Circuit} and {@link org.tracts.circuit.SatSolver}.
 */
package org.tracts.circuit;
