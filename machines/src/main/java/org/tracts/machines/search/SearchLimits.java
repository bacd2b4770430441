package org.tracts.machines.search;

import org.tracts.input.BadInputException;

/**
 * How far the search goes. Nothing here depends on the clock.
 *
 * @param depth the most steps before a goal begins, the start included
 * @param paths how often the search goes on from a flat state that it has been in
 * @param bound of the size of the numbers that a test puts in
 * @param solverBudget in Z3's resource units, for each query
 */
public record SearchLimits(int depth, int paths, long bound, int solverBudget) {
  static final long MAX_EXACT = 1L << 53;
  private static final int MAX_DEPTH = 200;

  public SearchLimits {
    require("--depth", depth, MAX_DEPTH);
    require("--paths", paths, Integer.MAX_VALUE);
    require("--bound", bound, MAX_EXACT);
    require("--solver-budget", solverBudget, Integer.MAX_VALUE);
  }

  private static void require(String option, long value, long max) {
    if (value < 1 || value > max) {
      throw new BadInputException(option + " must lie between 1 and " + max);
    }
  }
}
