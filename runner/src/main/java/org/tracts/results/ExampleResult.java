package org.tracts.results;

import java.util.List;

/**
 * How one of the user's example models fared. It is no draw, so it counts in no estimate.
 *
 * @param name the path of its file, from the tract's folder
 * @param failures their ids
 * @param invalid why it is no valid source, and so was not run; else empty
 * @param obstacle why a valid one could not be run, or what an invalid one left unchecked; else
 *     empty
 */
public record ExampleResult(String name, List<String> failures, String invalid, String obstacle) {
  /** What a test report calls it. */
  public String label() {
    return label(name);
  }

  public static String label(String name) {
    return "example " + name;
  }

  public boolean hasValidSource() {
    return invalid.isEmpty();
  }

  /** The transformation is not to blame for an invalid one. */
  public Verdict verdict() {
    return !failures.isEmpty()
        ? Verdict.FAIL
        : obstacle.isEmpty() ? Verdict.PASS : Verdict.INCONCLUSIVE;
  }
}
