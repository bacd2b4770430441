/**
 * The messages between controller and worker, on a {@link org.tracts.execution.protocol.Channel}.
 */
package org.tracts.execution.protocol;
