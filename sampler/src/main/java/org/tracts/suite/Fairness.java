package org.tracts.suite;

/** What is known of how well a stratum's draws follow its population, from best to worst. */
public enum Fairness {
  /** Independent draws, none of which needed the solver. */
  EXACT,
  /** Independent draws, of which the solver repaired some. */
  REPAIRED,
  /** Only in files of release 1: from a Markov chain that passed a test, which is no guarantee. */
  CHECKED,
  /**
   * No sample: the solver's first solutions, draws that were edited, or release 1's approximations.
   */
  UNCONFIRMED;

  /** Whether the draws are independent, which is all that an interval needs. */
  public boolean isGuaranteed() {
    return compareTo(REPAIRED) <= 0;
  }

  public Fairness worse(Fairness other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
