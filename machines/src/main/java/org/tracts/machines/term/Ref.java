package org.tracts.machines.term;

/**
 * One version of a variable, as in static single assignment. In the model's own conditions, version
 * 0 is the present value and version 1 the value after an effect.
 */
public record Ref(DataVariable variable, int version) implements SmtTerm {
  @Override
  public Sort sort() {
    return variable.sort();
  }
}
