package org.tracts.search;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.tracts.collect.Lists;
import org.tracts.feedback.Feedback;
import org.tracts.population.generative.EditedModel;
import org.tracts.population.generative.Snapshot;

/**
 * Chooses few models that together reach all that was reached, by greedy set cover, and cuts each
 * down by delta debugging to what it is there for.
 */
record SuiteReducer(SearchSpace space, Subject subject) {
  /** A model costs as much as so many objects more, so that one is preferred to several. */
  private static final int OVERHEAD = 30;

  /** A model, and the goals that the suite relies on it for. */
  record Member(Snapshot model, Trial.Health health, BitSet duty, int runs) {}

  /** Models that pass come first, and one that crashes only for what no other reaches. */
  List<Member> cover(List<Archive.Entry> candidates) {
    List<Archive.Entry> chosen = new ArrayList<>();
    BitSet covered = new BitSet();
    for (Trial.Health health : Trial.Health.values()) {
      List<Archive.Entry> left =
          new ArrayList<>(Lists.filter(candidates, entry -> entry.health() == health));
      while (true) {
        left.removeIf(entry -> minus(entry.reached(), covered).isEmpty());
        if (left.isEmpty()) {
          break;
        }
        Archive.Entry best =
            Collections.max(
                left,
                Comparator.comparingDouble(
                    entry ->
                        minus(entry.reached(), covered).cardinality()
                            / (double) (OVERHEAD + entry.model().size())));
        left.removeIf(entry -> entry == best);
        if (space.validFile(best.model()).isPresent()) {
          chosen.add(best);
          covered.or(best.reached());
        }
      }
    }
    for (int i = 0; i < chosen.size(); i++) {
      if (isRedundant(chosen.get(i), chosen)) {
        chosen.remove(i--);
      }
    }
    covered.clear();
    List<Member> members = new ArrayList<>();
    for (Archive.Entry entry : chosen) {
      members.add(new Member(entry.model(), entry.health(), minus(entry.reached(), covered), 0));
      covered.or(entry.reached());
    }
    return members;
  }

  private static boolean isRedundant(Archive.Entry entry, List<Archive.Entry> chosen) {
    BitSet own = (BitSet) entry.reached().clone();
    chosen.stream()
        .filter(other -> other != entry && other.health().compareTo(entry.health()) <= 0)
        .forEach(other -> own.andNot(other.reached()));
    return own.isEmpty();
  }

  private static BitSet minus(BitSet all, BitSet some) {
    BitSet rest = (BitSet) all.clone();
    rest.andNot(some);
    return rest;
  }

  /** Deletes ever shorter stretches of objects, in at most so many runs and about so much work. */
  Member reduce(Member member, int budget, long affordable) {
    return reduce(member, trial -> true, budget, affordable);
  }

  /** The same for a model whose runs must also pass a test. */
  Member reduce(Member member, Predicate<Trial> test, int budget, long affordable) {
    Feedback feedback = new Feedback();
    Subject.Runner runner = subject.runner(feedback);
    Snapshot best = member.model();
    int runs = 0;
    long work = 0;
    for (int stretch = Math.max(1, best.size() / 3); stretch > 0; stretch /= 2) {
      for (int from = 0; from < best.size() && runs < budget && work < affordable; ) {
        int end = Math.min(best.size(), from + stretch);
        List<Integer> objects = stretch == 1 ? List.of(from) : best.subtreesWithin(from, end);
        Optional<Snapshot> smaller =
            space
                .mutator()
                .without(best, objects, new SplittableRandom(runs))
                .map(EditedModel::snapshot)
                .filter(space::seemsValid);
        Optional<Trial> trial = smaller.flatMap(model -> run(model, runner));
        runs += trial.isPresent() ? 1 : 0;
        work += trial.map(Trial::work).orElse((long) best.size());
        if (trial.filter(test).isPresent()
            && trial.get().health().compareTo(member.health()) <= 0
            && minus(member.duty(), feedback.reached()).isEmpty()
            && space.validFile(smaller.get()).isPresent()) {
          best = smaller.get();
        } else {
          from = end;
        }
      }
    }
    return new Member(best, member.health(), member.duty(), runs);
  }

  private Optional<Trial> run(Snapshot model, Subject.Runner runner) {
    if (!subject.takesInvalid() && space.validFile(model).isEmpty()) {
      return Optional.empty();
    }
    List<Trial> trials = new ArrayList<>();
    runner.run(List.of(space.mutator().build(model).model()), (trial, index) -> trials.add(trial));
    return trials.stream().findFirst();
  }
}
