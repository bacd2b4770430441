package org.tracts.machines.flat;

/** Abandons a path through a step that no test may take. */
final class PrunedPath extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean truncated;

  PrunedPath() {
    this(false);
  }

  /** {@code truncated} says that the machine could have gone on. */
  PrunedPath(boolean truncated) {
    super(null, null, false, false);
    this.truncated = truncated;
  }

  boolean truncated() {
    return truncated;
  }
}
