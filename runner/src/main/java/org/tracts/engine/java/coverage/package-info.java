/**
 * Line and branch coverage of a user's Java classes from JaCoCo's probes, and the operands of their
 * comparisons for the search. The controller makes an {@link
 * org.tracts.engine.java.coverage.Instrumentation} with {@link
 * org.tracts.engine.java.coverage.JavaCoverage}, and a worker runs it under a {@link
 * org.tracts.engine.java.coverage.CoverageMeter}.
 */
package org.tracts.engine.java.coverage;
