/**
 * Measures the speed, calibration and mutation figures of {@code docs/benchmarks.md}. It is not
 * shipped. {@code bin/benchmark} starts {@link org.tracts.benchmarks.Benchmarks}.
 */
package org.tracts.benchmarks;
