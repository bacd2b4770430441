package org.tracts.suite;

/** What is known of how well a stratum's draws follow its population, from best to worst. */
public enum Fairness {
  /** Fair by construction. */
  EXACT,
  /** From a Markov chain that passed a convergence test, which is evidence and no guarantee. */
  CHECKED,
  /** An approximation, or some object counts were given up on. */
  UNCONFIRMED;

  public Fairness worse(Fairness other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
