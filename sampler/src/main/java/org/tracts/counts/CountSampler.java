package org.tracts.counts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.tracts.circuit.SatSolver;
import org.tracts.strata.Classifier;
import org.tracts.strata.Solution;
import org.tracts.suite.Fairness;

/**
 * Draws object counts with one total, each as likely as any other among those that admit a model.
 * Candidates that pass the counting rules come from a list, from rejection sampling or from a walk,
 * by how many there are; the {@link Feasibility} then throws out those without a model.
 */
public final class CountSampler {
  private static final int MAX_LISTED = 30_000;
  private static final int PILOT_DRAWS = 8_000;
  private static final int PILOT_HITS = 8;
  private static final int MISSES_BEFORE_SOLVER = 50;
  private static final int MISSES_BEFORE_WALK = 400;
  private static final int MAX_DOUBTS_IN_A_ROW = 8;
  private static final int WANDER_STEPS = 200;

  /** Whether there is a model; in doubt where a budget ran out. */
  public enum Verdict {
    YES,
    NO,
    DOUBT
  }

  /** Knows the models of one stratum. The same question always gets the same answer. */
  public interface Feasibility {
    Verdict admits(Counts counts);

    Classifier.Search search(int total);
  }

  private final CountSpace space;
  private final CountRules rules;
  private final int total;
  private final Feasibility feasibility;
  private final SplittableRandom random;
  private List<Counts> listed;
  private CountWalk walk;
  private Classifier.Search searched;
  private Counts last;
  private boolean wandering;
  private Fairness fairness = Fairness.EXACT;

  public CountSampler(
      CountSpace space, int total, Feasibility feasibility, SplittableRandom random) {
    this.space = space;
    this.rules = new CountRules(space.graph);
    this.total = total;
    this.feasibility = feasibility;
    this.random = random;
    if (space.size(total) <= MAX_LISTED) {
      listed = new ArrayList<>();
      space.forEach(
          total,
          counts -> {
            if (rules.allows(counts)) {
              listed.add(new Counts(counts));
            }
          });
    } else if (IntStream.range(0, PILOT_DRAWS)
            .filter(i -> rules.allows(space.draw(total, random)))
            .limit(PILOT_HITS)
            .count()
        < PILOT_HITS) {
      walk = new CountWalk(space, total, () -> search().solution().map(Solution::counts), random);
      fairness =
          walk.isEmpty() ? fairness : walk.hasConverged() ? Fairness.CHECKED : Fairness.UNCONFIRMED;
    }
  }

  /** What is known of the draws so far, and of an empty answer. */
  public Fairness fairness() {
    return fairness;
  }

  /**
   * The next draw; empty the first time, and never later, if this total has no model or is given
   * up.
   */
  public Optional<Counts> next() {
    int doubts = 0;
    for (int misses = 0; !wandering; misses++) {
      if (listed != null && listed.isEmpty()) {
        return Optional.empty();
      }
      boolean exhausted =
          walk != null && walk.isEmpty()
              || listed == null && misses == MISSES_BEFORE_WALK
              || doubts == MAX_DOUBTS_IN_A_ROW;
      if (last == null && (exhausted || misses == MISSES_BEFORE_SOLVER)) {
        if (search().answer() == SatSolver.Answer.UNSATISFIABLE) {
          fairness = Fairness.EXACT;
          return Optional.empty();
        }
        last =
            search()
                .solution()
                .map(found -> new Counts(found.counts()))
                .filter(counts -> feasibility.admits(counts) == Verdict.YES)
                .orElse(null);
      }
      if (exhausted) {
        fairness = Fairness.UNCONFIRMED;
        wandering = true;
        break;
      }
      int index = listed == null ? -1 : random.nextInt(listed.size());
      Counts counts = listed == null ? new Counts(candidate()) : listed.get(index);
      Verdict verdict = feasibility.admits(counts);
      if (verdict == Verdict.YES) {
        last = counts;
        return Optional.of(counts);
      }
      if (verdict == Verdict.DOUBT) {
        fairness = Fairness.UNCONFIRMED;
        doubts++;
      }
      if (listed != null) {
        Collections.swap(listed, index, listed.size() - 1);
        listed.remove(listed.size() - 1);
      }
    }
    if (last != null) {
      last =
          new Counts(
              CountWalk.wander(
                  space,
                  last.toArray(),
                  WANDER_STEPS,
                  next -> feasibility.admits(new Counts(next)) == Verdict.YES,
                  random));
    }
    return Optional.ofNullable(last);
  }

  private int[] candidate() {
    if (walk != null) {
      return walk.next();
    }
    int[] counts = space.draw(total, random);
    while (!rules.allows(counts)) {
      counts = space.draw(total, random);
    }
    return counts;
  }

  private Classifier.Search search() {
    searched = searched == null ? feasibility.search(total) : searched;
    return searched;
  }
}
