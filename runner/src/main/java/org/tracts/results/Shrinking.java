package org.tracts.results;

/**
 * How a failure's model was made smaller.
 *
 * @param from the objects of the smallest failing draw
 * @param to the objects of the model that is kept
 */
public record Shrinking(Outcome outcome, int from, int to) {
  public enum Outcome {
    /** Nothing that was left to try gave a smaller failing model. */
    FINISHED,
    OUT_OF_TIME,
    /** Some smaller models could not be run. */
    PREVENTED,
    /** The draw did not fail in the same way when it was run again, alone. */
    UNREPEATABLE,
    /** The draw fails alone, and the smaller model did so only after others had run. */
    STATEFUL,
    SKIPPED
  }

  /** Whether one model gave different results. */
  public boolean showsState() {
    return outcome == Outcome.UNREPEATABLE || outcome == Outcome.STATEFUL;
  }
}
