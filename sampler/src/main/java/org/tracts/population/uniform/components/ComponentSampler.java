package org.tracts.population.uniform.components;

import java.util.SplittableRandom;

/** Independent draws of one component, by rejection sampling. */
public final class ComponentSampler {
  /** The steps for the first draw, each about one gate input. */
  static final long BUDGET = 100_000_000;

  /** What each valid draw adds to that. */
  private static final long EARNED = 8_000_000;

  /** After so many times the component's cost, it is worth putting the checks in order. */
  private static final long UNSORTED = 30;

  private final SplittableRandom random;
  private BitParallelState lanes;
  private boolean sorted;
  private long ready;
  private long allowance = BUDGET;

  public ComponentSampler(Component component, SplittableRandom random) {
    this.random = random;
    this.lanes = new BitParallelState(component, random);
  }

  /** Writes the next draw into its slots of an assignment. False if the budget ran out first. */
  public boolean next(int[] assignment) {
    if (ready == 0 && !sorted) {
      ready = lanes.attemptUntil(Math.min(allowance, UNSORTED * lanes.component.cost()));
      allowance += Long.bitCount(ready) * EARNED;
      sorted = ready == 0;
      lanes = sorted ? new BitParallelState(lanes.component.withStrictestFirst(), random) : lanes;
    }
    if (ready == 0) {
      ready = lanes.attemptUntil(allowance);
      allowance += Long.bitCount(ready) * EARNED;
    }
    if (ready == 0) {
      return false;
    }
    int lane = Long.numberOfTrailingZeros(ready);
    ready &= ready - 1;
    lanes.component.write(lanes.state(lane), assignment);
    return true;
  }
}
