package org.tracts.engine;

import java.io.Serializable;
import java.util.List;

/**
 * One entry of a trace. Objects go by their URI fragments in the source and target.
 *
 * @param target empty for a rejection, and for an object that is not in the target
 * @param name of the class that was made, or of the feature that was set
 * @param sources what the rule matched, or the one object that the guard rejected
 */
public record TraceEntry(
    Kind kind, String target, String name, CodeLocation site, List<String> sources)
    implements Serializable {
  public enum Kind {
    MADE,
    SET,
    REJECTED
  }
}
