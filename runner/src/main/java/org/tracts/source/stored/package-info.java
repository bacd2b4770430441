/**
 * Checks and replays a suite that an earlier command wrote: {@link
 * org.tracts.source.stored.StoredSource}.
 */
package org.tracts.source.stored;
