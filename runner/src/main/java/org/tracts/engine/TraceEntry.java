package org.tracts.engine;

import java.io.Serializable;
import java.util.List;

/**
 * One entry of a trace. Objects go by their URI fragments in the source and target.
 *
 * @param feature the one that was set; empty where the object was made
 */
public record TraceEntry(String target, String feature, CodeLocation site, List<String> sources)
    implements Serializable {}
