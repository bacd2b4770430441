package org.tracts.machines.term;

/**
 * The type of a variable that holds several values.
 *
 * @param upper the most elements that the model allows; negative for any number
 * @param bound the most elements that a test lets it have
 */
public record CollectionSort(
    Sort element, boolean ordered, boolean unique, int lower, int upper, int bound) {
  /** Whether the test's bound is tighter than the model's. */
  public boolean isCut() {
    return upper < 0 || upper > bound;
  }

  /** A spare slot keeps the bound from settling a value that a postcondition leaves open. */
  public int slots() {
    return isCut() ? bound + 1 : upper;
  }
}
