/**
 * Writes output folders atomically, and reads and writes JSON files. Start at {@link
 * org.tracts.store.OutputFolder}.
 */
package org.tracts.store;
