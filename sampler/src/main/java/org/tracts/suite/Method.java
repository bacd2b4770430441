package org.tracts.suite;

/** How the models of a suite are chosen. */
public enum Method {
  /** Independent draws from the population. */
  RANDOM,
  /** The solver's first solutions, which are no sample; a baseline to compare with. */
  ENUMERATE,
  /** One model of each isomorphism class, which gives counts and no estimate. */
  EXHAUSTIVE;

  /** Whether the draws are independent, as an interval assumes. */
  public boolean drawsIndependently() {
    return this == RANDOM;
  }

  /** Whether a stratum may get fewer models than planned, because the solver has no more. */
  public boolean mayFallShort() {
    return this == ENUMERATE;
  }

  /** Whether each model stands for one isomorphism class, and the weights count classes. */
  public boolean listsClasses() {
    return this == EXHAUSTIVE;
  }

  /** Whether a run gives a failure rate with an interval, and not only counts. */
  public boolean givesEstimate() {
    return drawsIndependently();
  }
}
