package org.tracts.search;

/**
 * How long a search may go on. It is counted in runs and in work, never in seconds, so that one
 * seed gives one result.
 *
 * @param thrifty whether it ends early once it reaches nothing new, or where its models are large
 */
public record SearchBudget(int runs, boolean thrifty) {
  private static final int LEAST_PATIENCE = 1_500;

  /** In objects read and made, as {@link Trial#work} counts them. */
  private static final long WORK_PER_RUN = 60;

  /** Whether it is time to stop, if the last new goal was reached after {@code lastNews} runs. */
  boolean isStale(int done, int lastNews, long work) {
    return thrifty
        && (done - lastNews > Math.max(Math.min(LEAST_PATIENCE, runs / 4), lastNews / 2)
            || work > WORK_PER_RUN * runs);
  }
}
