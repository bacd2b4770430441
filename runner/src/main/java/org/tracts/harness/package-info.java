/**
 * Runs single models and judges the runs with every oracle. It knows no suite and counts nothing.
 * Start at {@link org.tracts.harness.TestExecutor}.
 */
package org.tracts.harness;
