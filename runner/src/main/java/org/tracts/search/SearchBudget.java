package org.tracts.search;

/**
 * How long a search may go on. It is counted in runs and in work, never in seconds, so that one
 * seed gives one result.
 *
 * @param thrifty whether it ends early once it reaches nothing new, or where its models are large
 */
public record SearchBudget(int runs, boolean thrifty) {
  private static final int LEAST_PATIENCE = 1_500;
  private static final int OPEN_PATIENCE = 4;

  /** In objects read and made, as {@link Trial#work} counts them. */
  private static final long WORK_PER_RUN = 45;

  /**
   * Whether it is time to stop, if the last new goal was reached after {@code lastNews} runs.
   *
   * @param open whether a point is left that the solver could neither reach nor prove dead
   */
  boolean isStale(int done, int lastNews, long work, boolean open) {
    int patience = Math.max(Math.min(LEAST_PATIENCE, runs / 4), lastNews / 2);
    return thrifty && (done - lastNews > (open ? OPEN_PATIENCE : 1) * patience || work > work());
  }

  /** The work that its edits may take. */
  public long work() {
    return thrifty ? WORK_PER_RUN * runs : Long.MAX_VALUE;
  }
}
