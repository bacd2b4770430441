package org.tracts.population.uniform.components;

import java.util.SplittableRandom;
import org.tracts.suite.Fairness;

/**
 * An endless supply of independent draws of one component. They are fresh draws that happen to be
 * valid, which is exact; where too few are, they come from a walk.
 */
public final class ComponentSampler {

  private final Component component;
  private final BitParallelState lanes;
  private final WorkBudget effort;
  private final int[] known;
  private long ready;
  private long allowance;
  private Walk walk;

  public ComponentSampler(
      Component component, Witnesses.Witness witness, SplittableRandom random, WorkBudget effort) {
    this.component = component;
    this.known = witness.state();
    this.lanes = new BitParallelState(component, random);
    this.effort = effort;
    this.allowance = effort.rejection();
  }

  /** Writes the next draw into the component's slots of an assignment. */
  public void next(int[] assignment) {
    while (ready == 0 && walk == null && lanes.work < allowance) {
      ready = lanes.attempt();
      allowance += Long.bitCount(ready) * (effort.rejection() / 2);
    }
    if (ready == 0) {
      walk = walk == null ? new Walk(lanes, known, effort) : walk;
      walk.advance();
      ready = BitParallelState.ALL;
    }
    int lane = Long.numberOfTrailingZeros(ready);
    ready &= ready - 1;
    component.write(lanes.state(lane), assignment);
  }

  /** What is known of the draws so far. */
  public Fairness fairness() {
    return walk == null
        ? Fairness.EXACT
        : walk.hasConverged() ? Fairness.CHECKED : Fairness.UNCONFIRMED;
  }
}
