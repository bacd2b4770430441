package org.tracts.counts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.tracts.circuit.SatSolver;
import org.tracts.concurrent.TimeLimit;
import org.tracts.strata.Classifier;
import org.tracts.strata.Solution;

/**
 * Draws object counts with one total, each as likely as any other among those that admit a model.
 * Candidates that pass the counting rules come from a list, or from rejection sampling if they are
 * many; the {@link Feasibility} then throws out those without a model.
 */
public final class CountSampler {
  private static final int MAX_LISTED = 30_000;
  private static final int PILOT_DRAWS = 8_000;
  private static final int PILOT_HITS = 8;
  private static final int MISSES_BEFORE_SOLVER = 50;
  private static final int MAX_MISSES = 400;

  /** A miss leaves the list for good, so more of them are worth the time. */
  private static final int MAX_LISTED_MISSES = 4_000;

  private static final int MAX_DOUBTS = 8;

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

  /**
   * The outcome of one draw.
   *
   * @param verdict whether the total has a model
   * @param counts those with a model, or those in doubt; empty in doubt if too few have one
   */
  public record Draw(Verdict verdict, Optional<Counts> counts) {}

  private final CountSpace space;
  private final CountRules rules;
  private final int total;
  private final Feasibility feasibility;
  private final SplittableRandom random;

  /** Whether too few counts pass the rules for rejection sampling. */
  private final boolean sparse;

  private List<Counts> listed;
  private Classifier.Search searched;
  private boolean hasModel;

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
    }
    sparse =
        listed == null
            && IntStream.range(0, PILOT_DRAWS)
                    .filter(i -> rules.allows(space.draw(total, random)))
                    .limit(PILOT_HITS)
                    .count()
                < PILOT_HITS;
  }

  /** A fair draw. After one in doubt, the later ones are not fair. */
  public Draw next() {
    Draw draw = sparse ? new Draw(Verdict.DOUBT, Optional.empty()) : reject();
    return draw.verdict() == Verdict.DOUBT && grown().isEmpty() && isProvedEmpty() ? none() : draw;
  }

  /** Some counts with a model, not drawn fairly, so that a few in doubt can be passed over. */
  public Draw any() {
    Draw draw = sparse ? new Draw(Verdict.DOUBT, Optional.empty()) : reject();
    for (int doubts = 1;
        doubts < MAX_DOUBTS && draw.verdict() == Verdict.DOUBT && draw.counts().isPresent();
        doubts++) {
      Draw other = reject();
      if (other.verdict() == Verdict.NO) {
        break;
      }
      draw = other;
    }
    if (draw.verdict() != Verdict.DOUBT) {
      return draw;
    }
    Optional<Counts> found =
        grown().or(() -> search().solution().map(Solution::counts).flatMap(this::admitted));
    return found.isPresent() ? new Draw(Verdict.YES, found) : isProvedEmpty() ? none() : draw;
  }

  private Draw reject() {
    for (int misses = 0; misses < (listed == null ? MAX_MISSES : MAX_LISTED_MISSES); misses++) {
      TimeLimit.checkInterrupt();
      if (listed != null && listed.isEmpty() || misses == MISSES_BEFORE_SOLVER && isProvedEmpty()) {
        return none();
      }
      int index = listed == null ? -1 : random.nextInt(listed.size());
      Counts counts = listed == null ? new Counts(candidate()) : listed.get(index);
      Verdict verdict = feasibility.admits(counts);
      hasModel |= verdict == Verdict.YES;
      if (listed != null && verdict != Verdict.YES) {
        Collections.swap(listed, index, listed.size() - 1);
        listed.remove(listed.size() - 1);
      }
      if (verdict != Verdict.NO) {
        return new Draw(verdict, Optional.of(counts));
      }
    }
    return new Draw(Verdict.DOUBT, Optional.empty());
  }

  private static Draw none() {
    return new Draw(Verdict.NO, Optional.empty());
  }

  private int[] candidate() {
    int[] counts = space.draw(total, random);
    while (!rules.allows(counts)) {
      counts = space.draw(total, random);
    }
    return counts;
  }

  /** Sparse counts mean many classes, where this finds a model far sooner than the solver. */
  private Optional<Counts> grown() {
    return sparse ? space.grow(total, random).flatMap(this::admitted) : Optional.empty();
  }

  private Optional<Counts> admitted(int[] numbers) {
    return Optional.of(new Counts(numbers))
        .filter(counts -> feasibility.admits(counts) == Verdict.YES);
  }

  private boolean isProvedEmpty() {
    return !hasModel && search().answer() == SatSolver.Answer.UNSATISFIABLE;
  }

  private Classifier.Search search() {
    searched = searched == null ? feasibility.search(total) : searched;
    return searched;
  }
}
