package org.tracts.population.uniform.components;

import java.util.SplittableRandom;

/** Independent draws of one component, by rejection sampling. */
public final class ComponentSampler {
  /** The steps for the first draw, each about one gate input. */
  static final long BUDGET = 100_000_000;

  /** What each valid draw adds to that. */
  private static final long EARNED = 8_000_000;

  private final Component component;
  private final BitParallelState lanes;
  private long ready;
  private long allowance = BUDGET;

  public ComponentSampler(Component component, SplittableRandom random) {
    this.component = component;
    this.lanes = new BitParallelState(component, random);
  }

  /** Writes the next draw into its slots of an assignment. False if the budget ran out first. */
  public boolean next(int[] assignment) {
    if (ready == 0) {
      ready = lanes.attemptUntil(allowance);
      allowance += Long.bitCount(ready) * EARNED;
    }
    if (ready == 0) {
      return false;
    }
    int lane = Long.numberOfTrailingZeros(ready);
    ready &= ready - 1;
    component.write(lanes.state(lane), assignment);
    return true;
  }
}
