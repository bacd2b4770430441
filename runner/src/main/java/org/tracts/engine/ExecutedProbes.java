package org.tracts.engine;

import java.io.Serializable;
import java.util.BitSet;

/**
 * The JaCoCo probes of one class that a worker has hit.
 *
 * @param id JaCoCo's, of the original class file
 * @param name internal
 */
public record ExecutedProbes(long id, String name, int count, BitSet hit) implements Serializable {}
