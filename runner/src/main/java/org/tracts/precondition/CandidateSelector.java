package org.tracts.precondition;

import java.util.stream.Stream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.tracts.collect.Lists;
import org.tracts.ocl.print.Implication;

/**
 * Chooses invariants that exclude all the failing models, by greedy set cover. It prefers those
 * that are short, that exclude few healthy models, and that leave each point a healthy model.
 */
final class CandidateSelector {
  /** To exclude every healthy model is as bad as being so many times longer. */
  private static final double PER_EXCLUDED_SHARE = 4;

  private static final double PER_LOST_POINT = 0.25;
 private static final double PER_INVARIANT = 6;
  private static final double MAX_COST = 90;

  /** What a candidate does to the healthy models. */
  private record Harm(double share, int lostPoints) {}

  private record Bid(Candidate candidate, double covered) {
    double price(double cost) {
      return cost / covered / covered;
    }
  }

  private final CandidateSpace space;
  private final List<Specimen> healthy;
  private final Map<Candidate, Harm> harms = new HashMap<>();
  private final Set<Implication> banned = new HashSet<>();
  private boolean cautious;

  /** {@code healthy} are the models that ran to the end and do not show the cause. */
  CandidateSelector(CandidateSpace space, List<Specimen> healthy) {
    this.space = space;
    this.healthy = healthy;
  }

  /** At most so many, the first of which the first model breaks. Empty if no such are known. */
  Optional<List<Candidate>> cover(List<Specimen> failing, int most) {
  return Stream.of(best(failing, 1).map(List::of), several(failing, most)).flatMap(Optional::stream)
     .min(Comparator.comparingDouble(all -> all.stream().mapToDouble(one -> PER_INVARIANT + cost(one)).sum()));
 }

 private Optional<List<Candidate>> several(List<Specimen> failing, int most) {
    List<Candidate> chosen = new ArrayList<>();
    List<Specimen> open = failing;
    while (!open.isEmpty()) {
      Optional<Candidate> best = chosen.size() < most ? best(open, 0) : Optional.empty();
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
private Optional<Candidate> best(List<Specimen> open, double least) {
    List<Bid> bids = new ArrayList<>();
    for (Candidate one : space.against(open.get(0))) {
      if (one.cost <= MAX_COST) {
        bids.add(new Bid(one, (double) Lists.filter(open, one::excludes).size() / open.size()));
      }
    }
    bids.removeIf(bid -> bid.covered() < least);
 bids.sort(Comparator.comparingDouble(bid -> bid.price(bid.candidate().cost)));
    Candidate best = null;
    double lowest = Double.POSITIVE_INFINITY;
    for (Bid bid : bids) {
      Candidate one = bid.candidate();
      if (bid.price(one.cost) >= lowest) {
        break;
      }
      double price = bid.price(cost(one));
      if (price < lowest
          && !(cautious && harm(one).lostPoints() > 0)
          && !banned.contains(one.implication())) {
        best = one;
        lowest = price;
      }
    }
    return Optional.ofNullable(best);
  }

  private double cost(Candidate one) { Harm harm = harm(one); return one.cost * (1 + PER_EXCLUDED_SHARE * harm.share()) + PER_LOST_POINT * harm.lostPoints(); }

private Harm harm(Candidate candidate) {
    return harms.computeIfAbsent(
        candidate,
        key -> {
          BitSet lost = new BitSet();
          List<Specimen> excluded = Lists.filter(healthy, candidate::excludes);
          excluded.forEach(one -> lost.or(one.reached));
          Lists.filter(healthy, one -> !candidate.excludes(one))
              .forEach(one -> lost.andNot(one.reached));
          // A large model breaks even what few of its objects break, so those count for more.
 double share = excluded.stream().mapToDouble(one -> (1 + 2 * candidate.breachedShare(one)) / 3).sum();
 return new Harm(share / (1 + healthy.size()), lost.cardinality());
        });
  }
}
