package org.tracts.feedback;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.random.RandomGenerator;
import org.tracts.edit.Hint;

/**
 * The least distance of one run to each goal that it came near. A goal is a small number that
 * stands for a point of the code or for one outcome of an expression. One thread fills it again for
 * each run.
 */
public final class Feedback {
  /** How much effort an open point deserves. Other goals are means to reach points and faults. */
  public static final float POINT = 1;

  /** One goal, in a form that a worker can send. */
  public record Goal(int id, double distance, float weight, List<Hint> hints)
      implements Serializable {}

  /**
   * All of one run, in that form.
   *
   * @param reads edits of what the run read
   * @param escapes edits that may avoid its crash
   */
  public record Report(List<Goal> goals, List<Hint> reads, List<Hint> escapes)
      implements Serializable {
    public static final Report NONE = new Report(List.of(), List.of(), List.of());
  }

  /** A goal that a run came to, and did not reach. */
  public record Miss(int id, BranchDistance distance) {}

  private BranchDistance[] distances = new BranchDistance[0];
  private float[] weights = new float[0];
  private int[] touched = new int[0];
  private int count;

  public void clear() {
    for (int i = 0; i < count; i++) {
      distances[touched[i]] = null;
    }
    count = 0;
  }

  public void reach(int goal, float weight) {
    offer(goal, BranchDistance.REACHED, weight);
  }

  void offer(int goal, BranchDistance distance, float weight) {
    if (goal >= distances.length) {
      int length = Math.max(goal + 1, 2 * distances.length);
      distances = Arrays.copyOf(distances, length);
      weights = Arrays.copyOf(weights, length);
      touched = Arrays.copyOf(touched, length);
    }
    BranchDistance known = distances[goal];
    if (known == null) {
      touched[count++] = goal;
      weights[goal] = weight;
    }
    if (known == null || distance.value() < known.value()) {
      distances[goal] = distance;
    }
  }

  /** Adds what a worker sent, with its goals numbered from {@code first}. */
  public void add(Report report, int first) {
    report
        .goals()
        .forEach(
            goal ->
                offer(
                    first + goal.id(),
                    BranchDistance.of(goal.distance(), goal.hints()),
                    goal.weight()));
  }

  /** Passes each goal and its distance to the test, and gives those that pass. */
  public List<Goal> goals(GoalTest test) {
    List<Goal> goals = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int id = touched[i];
      if (test.passes(id, distances[id].value())) {
        goals.add(new Goal(id, distances[id].value(), weights[id], distances[id].hints()));
      }
    }
    return goals;
  }

  /** At most so many of the goals that were missed, of at least a condition's weight. */
  public List<Miss> misses(int most, RandomGenerator random) {
    List<Miss> misses = new ArrayList<>();
    int first = random.nextInt(Math.max(1, count));
    for (int i = 0; i < count && misses.size() < most; i++) {
      int id = touched[(first + i) % count];
      if (weights[id] >= Site.PART && !distances[id].isReached()) {
        misses.add(new Miss(id, distances[id]));
      }
    }
    return misses;
  }

  /** The goals that were reached. */
  public BitSet reached() {
    BitSet reached = new BitSet();
    for (int i = 0; i < count; i++) {
      reached.set(touched[i], distances[touched[i]].isReached());
    }
    return reached;
  }

  /** Tells the goals worth keeping. */
  public interface GoalTest {
    boolean passes(int goal, double distance);
  }
}
