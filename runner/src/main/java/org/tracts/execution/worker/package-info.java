/**
 * The worker's side: {@link org.tracts.execution.worker.TransformationHost} loads, runs and times a
 * transformation.
 */
package org.tracts.execution.worker;
