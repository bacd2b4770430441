/**
 * Solves terms with Z3, which no other package names: {@link org.tracts.machines.solver.SmtSolver}.
 */
package org.tracts.machines.solver;
