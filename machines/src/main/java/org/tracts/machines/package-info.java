/**
 * The {@code tracts machine} command, whose pipeline is {@link org.tracts.machines.TestGenerator}.
 */
package org.tracts.machines;
