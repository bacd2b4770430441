package org.tracts.precondition;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.ocl.print.Implication;
import org.tracts.precondition.Candidate.Origin;

/**
 * Chooses invariants that exclude all the failing models, by greedy set cover. It prefers those
 * that are short, that exclude few healthy models, and that leave each point a healthy model.
 */
final class CandidateSelector {
  private static final double DOUBT = 0.88;
  private static final double PER_OBJECT_SHARE = 2;

  private static final double PER_LOST_POINT = 0.25;
  private static final double PER_INVARIANT = 3;
  private static final double MAX_COST = 90;

  /** Among thousands of guesses, some fit a few models by chance, and some pass any test. */
  enum Guessing {
    FREELY,
    /** One invariant with no premise, about a feature that the failing code reads. */
    PLAINLY,
    NOT
  }

  /** The shares of the healthy models and of their objects that break a candidate, and its loss. */
  private record Harm(double share, double objectShare, int lostPoints) {}

  private record Bid(Candidate candidate, double covered) {
    double price(double cost) {
      return cost / covered / covered;
    }
  }

  private final CandidateSpace space;
  private final List<Specimen> healthy;
  private final List<List<Specimen>> others;
  private final Map<Candidate, Double> discounted = new HashMap<>();
  private final Map<Candidate, Harm> harms = new HashMap<>();
  private final Set<Implication> banned;
  private boolean cautious;

  /**
   * @param healthy the models that ran to the end and do not show the cause
   * @param others the models of each other failure
   * @param banned those that were rejected, for this cause or an earlier one
   */
  CandidateSelector(
      CandidateSpace space,
      List<Specimen> healthy,
      List<List<Specimen>> others,
      Set<Implication> banned) {
    this.banned = banned;
    this.others = others;
    this.space = space;
    this.healthy = healthy;
  }

  /**
   * At most so many, the first of which the first model breaks. Empty if no such are known.
   *
   * @param guessing how far it may go beyond what the code suggests
   */
  Optional<List<Candidate>> cover(List<Specimen> failing, int most, Guessing guessing) {
    // Beside an explanation, an elaborate guess is more likely to be wrong than simpler.
    boolean free = guessing == Guessing.FREELY && explanation(failing).isEmpty();
    Predicate<Candidate> plain =
        one -> guessing != Guessing.NOT && one.isUnconditional() && one.origin != Origin.FAR;
    return Stream.of(
            best(failing, 1, one -> one.followsCode() || free || plain.test(one)).map(List::of),
            several(failing, most, one -> one.followsCode() || free && one.origin == Origin.COMMON))
        .flatMap(Optional::stream)
        .min(
            Comparator.comparingDouble(
                all -> all.stream().mapToDouble(one -> PER_INVARIANT + cost(one)).sum()));
  }

  /** An invariant from the code that all the failing models break, and no healthy one. */
  Optional<Candidate> explanation(List<Specimen> failing) {
    return best(failing, 1, one -> one.followsCode() && harm(one).share() == 0);
  }

  private Optional<List<Candidate>> several(
      List<Specimen> failing, int most, Predicate<Candidate> allowed) {
    List<Candidate> chosen = new ArrayList<>();
    List<Specimen> open = failing;
    while (!open.isEmpty()) {
      Optional<Candidate> best = chosen.size() < most ? best(open, 0, allowed) : Optional.empty();
      if (best.isEmpty()) {
        return Optional.empty();
      }
      chosen.add(best.get());
      open = Lists.filter(open, one -> !best.get().excludes(one));
    }
    for (Candidate one : List.copyOf(chosen)) {
      List<Candidate> others = Lists.filter(chosen, other -> other != one);
      if (failing.stream().noneMatch(model -> Candidate.admit(others, model))) {
        chosen.remove(one);
      }
    }
    return Optional.of(chosen);
  }

  /** These shut out code, so the most harmful goes, and with it all that are known to lose some. */
  void reject(List<Candidate> tried) {
    cautious = true;
    tried.stream()
        .max(
            Comparator.<Candidate>comparingInt(one -> harm(one).lostPoints())
                .thenComparingDouble(one -> harm(one).share()))
        .ifPresent(worst -> banned.add(worst.implication()));
  }

  /** Among those that exclude at least this share of the models. */
  private Optional<Candidate> best(
      List<Specimen> open, double least, Predicate<Candidate> allowed) {
    List<Bid> bids = new ArrayList<>();
    for (Candidate one : space.against(open.get(0))) {
      if (one.cost <= MAX_COST) {
        bids.add(new Bid(one, (double) Lists.filter(open, one::excludes).size() / open.size()));
      }
    }
    bids.removeIf(bid -> bid.covered() < least);
    bids.sort(Comparator.comparingDouble(bid -> bid.price(leastCost(bid.candidate()))));
    Candidate best = null;
    double lowest = Double.POSITIVE_INFINITY;
    for (Bid bid : bids) {
      Candidate one = bid.candidate();
      if (bid.price(leastCost(one)) >= lowest) {
        break;
      }
      double price = allowed.test(one) ? bid.price(cost(one)) : lowest;
      if (price < lowest
          && isWarranted(one)
          && !(cautious && harm(one).lostPoints() > 0)
          && !banned.contains(one.implication())) {
        best = one;
        lowest = price;
      }
    }
    return Optional.ofNullable(best);
  }

  /** A guessed premise must be seen to make a difference. */
  private boolean isWarranted(Candidate one) {
    return one.followsCode() || one.isUnconditional() || healthy.stream().anyMatch(one::spares);
  }

  /** A common assumption that avoids other failures too makes one cause of them all. */
  private double leastCost(Candidate one) {
    return one.origin != Origin.COMMON
        ? one.cost
        : discounted.computeIfAbsent(
            one,
            key ->
                one.cost
                    / Math.sqrt(
                        1
                            + others.stream()
                                .filter(models -> models.stream().allMatch(one::excludes))
                                .count()));
  }

  private double cost(Candidate one) {
    Harm harm = harm(one);
    // What nearly every model breaks is broken by the failing ones by chance.
    double doubt = 1 / (1 - DOUBT * harm.share());
    return leastCost(one) * doubt * (1 + PER_OBJECT_SHARE * harm.objectShare())
        + PER_LOST_POINT * harm.lostPoints();
  }

  private Harm harm(Candidate candidate) {
    return harms.computeIfAbsent(
        candidate,
        key -> {
          BitSet lost = new BitSet();
          List<Specimen> excluded = Lists.filter(healthy, candidate::excludes);
          excluded.forEach(one -> lost.or(one.reached));
          Lists.filter(healthy, one -> !candidate.excludes(one))
              .forEach(one -> lost.andNot(one.reached));
          double objects = excluded.stream().mapToDouble(candidate::breachedShare).sum();
          return new Harm(
              excluded.size() / (1.0 + healthy.size()),
              objects / (1 + healthy.size()),
              lost.cardinality());
        });
  }
}
