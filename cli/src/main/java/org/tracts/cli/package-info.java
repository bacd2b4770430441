/**
 * The {@code tracts} command, with one class for each subcommand. Start at {@link
 * org.tracts.cli.Main}.
 */
package org.tracts.cli;
