/**
 * Encodes OCL as circuits, by symbolic evaluation over a bounded universe. Start at {@link
 * org.tracts.encoding.Encoding}.
 */
package org.tracts.encoding;
