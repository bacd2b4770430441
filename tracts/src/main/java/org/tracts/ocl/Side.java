package org.tracts.ocl;

import java.util.Locale;

/** One of the two models of a transformation. */
public enum Side {
  SOURCE("src"),
  TARGET("trg");

  private final String prefix;

  Side(String prefix) {
    this.prefix = prefix;
  }

  /** What OCL writes before a class of this side, as in {@code src::Person}. */
  public String prefix() {
    return prefix;
  }

  /** Its key in a tract file. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
