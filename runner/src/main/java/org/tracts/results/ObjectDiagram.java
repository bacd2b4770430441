package org.tracts.results;

import java.util.List;

/**
 * What an object diagram shows of a model.
 *
 * @param omitted the objects that were left out of a large model
 */
public record ObjectDiagram(List<Box> boxes, List<Line> lines, int omitted) {
  /** An object's part in a failure. */
  public enum Role {
    VIOLATING,
    INVOLVED,
    NONE
  }

  /**
   * An object.
   *
   * @param path as messages give it
   * @param values as in {@code name = 'Ada'}
   */
  public record Box(String type, String path, List<String> values, Role role) {}

  /** A link, between the boxes with these indexes. */
  public record Line(int from, int to, String label, boolean containment) {}
}
