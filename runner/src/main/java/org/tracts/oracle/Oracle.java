package org.tracts.oracle;

import java.util.List;
import org.tracts.tract.Tract;

/** One way to tell that a run went wrong. Threads share an oracle, so it keeps no state. */
@FunctionalInterface
public interface Oracle {
  /** The sources of a tract that breaks an invariant are invalid, and promise no target. */
  default boolean appliesTo(Tract tract) {
    return tract.broken().isEmpty();
  }

  /**
   * One assessment for each observation, in order. They come together since a command may take many
   * models in one start.
   */
  List<Assessment> assess(Tract tract, List<Observation> batch, TransformationRunner runner);
}
