package org.tracts.graph;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;

/**
 * What is left of a graph once the numbering of its vertices is taken away.
 *
 * @param digest of the graph in its canonical numbering: the same for isomorphic graphs, on every
 *     machine
 * @param automorphisms how many renumberings leave the graph as it is
 */
public record CanonicalForm(UUID digest, BigInteger automorphisms) {
  static CanonicalForm of(BigInteger automorphisms, long[]... parts) {
    int words = Arrays.stream(parts).mapToInt(part -> part.length + 1).sum();
    ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * words);
    for (long[] part : parts) {
      bytes.putLong(part.length);
      bytes.asLongBuffer().put(part);
      bytes.position(bytes.position() + Long.BYTES * part.length);
    }
    return new CanonicalForm(UUID.nameUUIDFromBytes(bytes.array()), automorphisms);
  }
}
