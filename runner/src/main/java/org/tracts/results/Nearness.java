package org.tracts.results;

import java.util.Comparator;
import java.util.List;

/**
 * How near a failure lies to a real model, and so how likely it is to be real.
 *
 * @param example its file's name; empty if none is near
 * @param edits in words, what makes the example fail; none if it fails as it is
 */
public record Nearness(String example, List<String> edits) {
  public static final Nearness FAR = new Nearness("", List.of());

  public static final Comparator<Nearness> NEAREST_FIRST =
      Comparator.comparing(Nearness::far).thenComparingInt(near -> near.edits().size());

  public boolean far() {
    return example.isEmpty();
  }

  /** Whether the example fails as it is. */
  public boolean failsUnedited() {
    return !far() && edits.isEmpty();
  }
}
