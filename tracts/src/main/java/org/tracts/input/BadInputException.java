package org.tracts.input;

import java.util.List;
import java.util.Optional;

/** Something the user can put right. The message is complete: it names the place and the cause. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Position position;
  private final transient List<Position> places;

  public BadInputException(String message) {
    this(message, List.of());
  }

  /** Several errors as one, whose message names each of the places. */
  public BadInputException(String message, List<Position> places) {
    super(message);
    this.position = null;
    this.places = List.copyOf(places);
  }

  public BadInputException(Position position, String message) {
    super(position + ": " + message);
    this.position = position;
    this.places = List.of(position);
  }

  /** The place that the message starts with, if it is about one. */
  public Optional<Position> position() {
    return Optional.ofNullable(position);
  }

  /** All the places that it is about, as far as they are known. */
  public List<Position> places() {
    return places;
  }
}
