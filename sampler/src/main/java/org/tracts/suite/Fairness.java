package org.tracts.suite;

/** What is known of how well a stratum's draws follow its population, from best to worst. */
public enum Fairness {
  /** Independent draws, none of which needed the solver. */
  EXACT,
  /** Independent draws, of which the solver repaired some. */
  REPAIRED,
  /** From a Markov chain that passed a convergence test, which is evidence and no guarantee. */
  CHECKED,
  /** An approximation, or some object counts were given up on. */
  UNCONFIRMED;

  /** Whether the draws are independent, which is all that an interval needs. */
  public boolean isGuaranteed() {
    return compareTo(REPAIRED) <= 0;
  }

  public Fairness worse(Fairness other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
