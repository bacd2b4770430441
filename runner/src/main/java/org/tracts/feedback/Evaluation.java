package org.tracts.feedback;

import org.tracts.edit.Hint;

/** What is known of the last evaluation of one site. */
final class Evaluation {
  final Site site;

  /** Those of the site's operands. */
  Evaluation[] operands;

  /** The loop whose condition this is, or null. */
  Evaluation loop;

  /** Null if it is undefined. */
  Object value;

  /** When it ended, by a clock that all sites share. */
  long time;

  /** The feature of the source that the value is, or was made from; null if none is known. */
  Hint.Slot origin;

  /** To true, to one more element, or to being defined; and the reverse. */
  BranchDistance up = BranchDistance.UNKNOWN;

  BranchDistance down = BranchDistance.UNKNOWN;

  /** Whether the value is the size of a collection, whose distances it has. */
  boolean counts;

  /** For a loop, the elements so far that failed its condition, and how near the nearest came. */
  int failed;

  BranchDistance nearestFailed;

  int passed;
  BranchDistance nearestPassed;

  Evaluation(Site site) {
    this.site = site;
  }

  void set(BranchDistance toUp, BranchDistance toDown) {
    up = toUp;
    down = toDown;
  }

  /** Stands for another, whose value it has. */
  void inherit(Evaluation other) {
    origin = other.origin;
    counts = other.counts;
    set(other.up, other.down);
  }

  void addElement(Evaluation condition) {
    if (Boolean.TRUE.equals(condition.value)) {
      passed++;
      nearestPassed = nearer(nearestPassed, condition.down);
    } else {
      failed++;
      nearestFailed = nearer(nearestFailed, condition.up);
    }
  }

  private static BranchDistance nearer(BranchDistance known, BranchDistance other) {
    return known == null || other.value() < known.value() ? other : known;
  }

  /** As if it had never been evaluated, so that no run depends on an earlier one. */
  void forget() {
    value = null;
    time = 0;
    origin = null;
    counts = false;
    set(BranchDistance.UNKNOWN, BranchDistance.UNKNOWN);
    if (loop != null) {
      loop.forgetElements();
    }
  }

  /** Strings and numbers go by their content, since it is chance which are one object. */
  boolean has(Object other) {
    return value == other
        || (value instanceof String || value instanceof Number) && value.equals(other);
  }

  void forgetElements() {
    failed = 0;
    passed = 0;
    nearestFailed = null;
    nearestPassed = null;
  }

  Hint vary() {
    return origin == null ? null : new Hint.Vary(origin);
  }
}
