package org.tracts.input;

import java.util.Optional;

/** Something the user can put right. The message is complete: it names the place and the cause. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Position position;

  public BadInputException(String message) {
    super(message);
    this.position = null;
  }

  public BadInputException(Position position, String message) {
    super(position + ": " + message);
    this.position = position;
  }

  /** The place that the message starts with, if it is about one. */
  public Optional<Position> position() {
    return Optional.ofNullable(position);
  }
}
