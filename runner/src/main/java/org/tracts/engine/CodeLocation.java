package org.tracts.engine;

import java.io.Serializable;

/** A line of a transformation, and the rule, helper or method that holds it. */
public record CodeLocation(String rule, String file, int line) implements Serializable {
  /** As the place of a crash. */
  public String place() {
    return file + ":" + line;
  }

  @Override
  public String toString() {
    return rule + " (" + file + (line > 0 ? ":" + line : "") + ")";
  }
}
