package org.tracts.feedback;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.tracts.edit.Hint;

/**
 * How far one evaluation was from another outcome, as in Korel's and Tracey's search-based testing,
 * with the edits that would close the gap. The hints form a tree, so that joining two is cheap.
 */
public record BranchDistance(double value, Hint hint, BranchDistance left, BranchDistance right) {
  public static final BranchDistance REACHED = of(0, List.of());

  /** Of an outcome that nothing is known about. */
  static final BranchDistance UNKNOWN = of(1, List.of());

  /** Of the other outcome of a constant. */
  static final BranchDistance NEVER = of(1e6, List.of());

  private static final int MAX_HINTS = 12;
  private static final int MAX_VISITED = 80;

  static BranchDistance of(double value, Hint hint) {
    return new BranchDistance(value, hint, null, null);
  }

  static BranchDistance of(double value, List<Hint> hints) {
    BranchDistance all = of(value, (Hint) null);
    for (Hint hint : hints) {
      all = all.or(hint);
    }
    return all;
  }

  /** Brings any distance under 1, and keeps far ones apart. */
  static double normalised(double distance) {
    return 1 - 1 / (1 + StrictMath.log1p(distance));
  }

  boolean isReached() {
    return value == 0;
  }

  /** Both gaps are to be closed. */
  BranchDistance plus(BranchDistance other) {
    return other.isReached()
        ? this
        : isReached() ? other : new BranchDistance(value + other.value, null, this, other);
  }

  /** Either is to be closed. */
  BranchDistance min(BranchDistance other) {
    return other == null || value < other.value || isReached()
        ? this
        : value > other.value ? other : or(other);
  }

  /** The same distance, which other edits may close too. */
  BranchDistance or(BranchDistance other) {
    return new BranchDistance(value, null, this, other);
  }

  BranchDistance or(Hint other) {
    return other == null ? this : new BranchDistance(value, other, this, null);
  }

  /** This gap as the next of several steps, after which so many whole ones are left. */
  BranchDistance before(double steps) {
    return new BranchDistance(steps + value / (1 + value), null, this, null);
  }

  /** The first few, breadth first. */
  public List<Hint> hints() {
    Set<Hint> hints = new LinkedHashSet<>();
    Deque<BranchDistance> open = new ArrayDeque<>(List.of(this));
    for (int i = 0; i < MAX_VISITED && !open.isEmpty() && hints.size() < MAX_HINTS; i++) {
      BranchDistance next = open.remove();
      if (next.hint != null) {
        hints.add(next.hint);
      }
      if (next.left != null) {
        open.add(next.left);
      }
      if (next.right != null) {
        open.add(next.right);
      }
    }
    return List.copyOf(hints);
  }
}
