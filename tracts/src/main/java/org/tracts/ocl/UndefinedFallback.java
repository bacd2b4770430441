package org.tracts.ocl;

/**
 * What a node gives in place of null and invalid. USE has one undefined value, so each of its nodes
 * falls back on null, whose logic is then the same as in Pivot OCL.
 */
public enum UndefinedFallback {
  NULL(null),
  FALSE(false),
  ZERO(0);

  private final Object value;

  UndefinedFallback(Object value) {
    this.value = value;
  }

  public Object value() {
    return value;
  }
}
