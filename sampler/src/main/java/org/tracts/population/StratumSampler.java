package org.tracts.population;

import java.util.List;
import java.util.Optional;
import org.tracts.suite.Status;
import org.tracts.tract.TermValue;

/** Draws the models of one stratum of a {@link Population}. Threads share it. */
public interface StratumSampler {
  String id();

  List<TermValue> values();

  /** A quick first look, which all strata get before {@link #decide} spends time on any. */
  default void probe() {}

  /** Looks for a model that the judge accepts, or for a proof that there is none. */
  Status decide();

  /** What it says of a stratum that the time limit left undecided. */
  String OUT_OF_TIME = "planning ran out of time. Raise --planning-budget, or narrow the scope.";

  /** Why it could not be decided, and what might help, to follow "is undecided: ". */
  String whyUndecided();

  /** What more is known of a decided stratum that holds all the models. */
  default Optional<String> note() {
    return Optional.empty();
  }

  /**
   * Splits a feasible stratum's draws into groups, the same for every shard and number of threads.
   * A population that cannot draw them independently refuses, here or in a group.
   */
  List<DrawGroup> schedule(int draws, int threads);

  /** A judged model, and whether the solver changed it. */
  record Draw(byte[] xmi, boolean repaired) {}

  /**
   * One more draw of a feasible stratum, for rejection sampling. It depends on the seed and the key
   * alone, and is independent of the scheduled draws and of those with other keys.
   */
  Draw drawAnother(long key);

  default String undecidedNote() {
    return "Stratum " + id() + " is undecided: " + whyUndecided();
  }
}
