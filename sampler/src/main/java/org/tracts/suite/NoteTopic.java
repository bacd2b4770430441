package org.tracts.suite;

import java.util.List;
import java.util.stream.Stream;

/** What a note of a suite is about. Notes are stored as sentences, whose openings tell. */
public enum NoteTopic {
  /** What the population learnt from the examples. */
  LEARNT("Learnt ", "Draws reuse the examples"),
  /** An example that is invalid or cannot be read. */
  FAULTY_EXAMPLE("Example ", "A file among the examples "),
  OTHER("");

  /** How the note on the models that assumptions discarded begins. */
  public static final String DISCARDED_OPENING = "Assumptions in Java discarded";

  private final List<String> openings;

  NoteTopic(String... openings) {
    this.openings = List.of(openings);
  }

  public static NoteTopic of(String note) {
    return Stream.of(values())
        .filter(topic -> topic.openings.stream().anyMatch(note::startsWith))
        .findFirst()
        .orElseThrow();
  }
}
