/**
 * Crashes, time-outs and malformed targets: {@link
 * org.tracts.oracle.conformance.ConformanceOracle}.
 */
package org.tracts.oracle.conformance;
