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

  /**
   * The oracle that judges the runs of a tract to which this one applies. It may keep what is
   * fixed.
   */
  default Oracle preparedFor(Tract tract) {
    return this;
  }

  /** Whether it would still find such a failure, so that its absence means that it is mended. */
  default boolean looksFor(Tract tract, KnownFailure failure) {
    return false;
  }

  /**
   * Whether a search must send each model to a worker for its sake. One that runs ATL in its own
   * JVM only suspects what that has in memory: crashes, violations, and differences from a
   * reference.
   */
  default boolean needsWorker() {
    return true;
  }
}
