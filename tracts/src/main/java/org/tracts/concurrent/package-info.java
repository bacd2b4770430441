/**
 * Threads for code that recurses over the user's input. {@link org.tracts.concurrent.Parallel} maps
 * a list on several threads; {@link org.tracts.concurrent.LargeStack} gives single threads.
 */
package org.tracts.concurrent;
