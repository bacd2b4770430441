/**
 * The controller's side of running user code: {@link org.tracts.execution.WorkerPool} starts, lends
 * and replaces workers.
 */
package org.tracts.execution;
