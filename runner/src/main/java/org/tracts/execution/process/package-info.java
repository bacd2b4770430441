/**
 * What child processes leave: their output, their files, and {@link
 * org.tracts.execution.process.ChildProcesses} of their own.
 */
package org.tracts.execution.process;
