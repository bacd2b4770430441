/** Programs that read and write XMI files. See {@link org.tracts.engine.command.CommandEngine}. */
package org.tracts.engine.command;
