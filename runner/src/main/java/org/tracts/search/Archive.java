package org.tracts.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.tracts.edit.Hint;
import org.tracts.feedback.Feedback;
import org.tracts.population.generative.Snapshot;

/**
 * For each goal, the valid model that came nearest to it: of equally near ones the healthiest, and
 * then the smallest. Threads may read it while none changes it.
 */
final class Archive {
  /**
   * A valid model, and what its run showed.
   *
   * @param reached those of its goals that a regression suite is to cover
   * @param misses goals that it came to, and that an edit may make it reach as well
   */
  record Entry(
      Snapshot model,
      Trial.Health health,
      long work,
      BitSet reached,
      List<Hint> reads,
      List<Hint> escapes,
      List<Feedback.Miss> misses) {}

  /** One goal, with its best model. */
  static final class Target {
    Feedback.Goal goal;
    Entry entry;

    /** How many edits were made for it since it last came nearer. */
    int tries;

    /** How many of the models that were offered have reached it. */
    int hits;

    /** Whether it is still to be reached, or to be reached without a crash. */
    boolean isOpen() {
      return goal.distance() > 0 || entry.health() == Trial.Health.CRASHED;
    }
  }

  private Target[] byGoal = new Target[0];
  private final List<Target> targets = new ArrayList<>();

  /** In the order in which they were first met. */
  List<Target> targets() {
    return targets;
  }

  /** Each model that is the best for some goal. */
  List<Entry> entries() {
    Set<Entry> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    return targets.stream().map(target -> target.entry).filter(seen::add).toList();
  }

  /** How much a goal deserves to be tried on other models: 0 until one reaches it. */
  double rarity(int goal) {
    Target known = goal < byGoal.length ? byGoal[goal] : null;
    return known == null || known.hits == 0 ? 0 : known.goal.weight() / known.hits;
  }

  /** Notes all the goals that a model reached, once it has been offered. */
  void count(BitSet reached) {
    reached.stream().forEach(goal -> byGoal[goal].hits++);
  }

  boolean improves(int goal, double distance, Trial.Health health, int size) {
    Target known = goal < byGoal.length ? byGoal[goal] : null;
    if (known == null || distance != known.goal.distance()) {
      return known == null || distance < known.goal.distance();
    }
    return health == known.entry.health()
        ? size < known.entry.model().size()
        : health.compareTo(known.entry.health()) < 0;
  }

  /**
   * Keeps the entry for each of these goals that it improves. Returns whether one is newly reached.
   */
  boolean offer(Entry entry, List<Feedback.Goal> goals) {
    boolean news = false;
    for (Feedback.Goal goal : goals) {
      if (!improves(goal.id(), goal.distance(), entry.health(), entry.model().size())) {
        continue;
      }
      if (goal.id() >= byGoal.length) {
        byGoal = Arrays.copyOf(byGoal, Math.max(goal.id() + 1, 2 * byGoal.length));
      }
      Target target = byGoal[goal.id()];
      boolean nearer = target == null || goal.distance() < target.goal.distance();
      if (target == null) {
        target = new Target();
        byGoal[goal.id()] = target;
        targets.add(target);
      }
      news |= nearer && goal.distance() == 0;
      target.tries = nearer ? 0 : target.tries;
      target.goal = goal;
      target.entry = entry;
    }
    return news;
  }

  /** Moves a goal to another model that is as near, so that edits do not always start from one. */
  void drift(Entry entry, Feedback.Goal goal) {
    Target target = byGoal[goal.id()];
    if (target.goal.distance() == goal.distance()) {
      target.goal = goal;
      target.entry = entry;
    }
  }
}
