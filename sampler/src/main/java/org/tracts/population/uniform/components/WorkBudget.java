package org.tracts.population.uniform.components;

/**
 * How much work a supply of draws may take, in steps of about one gate input each. Being counted
 * and not timed, it gives the same draws on any machine.
 *
 * @param rejection for fresh draws, before a walk takes over; each success earns half as much again
 * @param walk for the walks to pass their test
 * @param overtime in its place, for walks that are close to passing
 * @param conflicts for each of the solver's attempts to find a start unlike the others
 */
public record WorkBudget(long rejection, long walk, long overtime, long conflicts) {
  public static final WorkBudget FULL = new WorkBudget(8_000_000, 250_000_000, 500_000_000, 2_000);

  /** For a walk whose cost many draws share. */
  public static final WorkBudget SHARED =
      new WorkBudget(8_000_000, 1_000_000_000, 4_000_000_000L, 2_000);

  /** For draws that cannot be called fair whatever is spent on them. */
  public static final WorkBudget APPROXIMATE = new WorkBudget(1_000_000, 12_000_000, 12_000_000, 0);
}
