package org.tracts.machines.search;

import org.tracts.input.BadInputException;
import org.tracts.store.Added;

/**
 * How far the search goes. Nothing here depends on the clock.
 *
 * @param depth the most steps before a goal begins, the start included
 * @param paths how often the search goes on from a flat state that it has been in
 * @param bound of the size of the numbers that a test puts in
 * @param length the most characters of a string that a test puts in
 * @param elements the most elements that a test lets a collection have
 * @param solverBudget in Z3's resource units, for each query
 */
public record SearchLimits(
    int depth, int paths, long bound, @Added int length, @Added int elements, int solverBudget) {
  static final long MAX_EXACT = 1L << 53;
  private static final int MAX_DEPTH = 200;
  private static final int MAX_LENGTH = 1_000;
  private static final int MAX_ELEMENTS = 20;

  public SearchLimits {
    require("--depth", depth, MAX_DEPTH);
    require("--paths", paths, Integer.MAX_VALUE);
    require("--bound", bound, MAX_EXACT);
    require("--length", length, MAX_LENGTH);
    require("--elements", elements, MAX_ELEMENTS);
    require("--solver-budget", solverBudget, Integer.MAX_VALUE);
  }

  private static void require(String option, long value, long max) {
    if (value < 1 || value > max) {
      throw new BadInputException(option + " must lie between 1 and " + max);
    }
  }
}
