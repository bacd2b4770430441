package org.tracts.precondition;

import java.util.function.Function;
import java.util.HashSet;
import java.util.HashMap;
import java.util.TreeSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.tracts.collect.Lists;
import org.tracts.model.Model;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.print.Implication;
import org.tracts.search.ConstrainedSearch;
import org.tracts.search.SearchBudget;
import org.tracts.tract.Tract;

/**
 * Finds the precondition of one cause after another. It picks the best invariants that fit the
 * models so far, and has a search look for a model that keeps them and still fails. Such a model
 * joins the others, and it picks again. It is for one thread.
 */
public final class PreconditionSynthesizer {
  /** It tries nothing new once its searches have cost as much as so many full ones. */
 private static final int SEARCHES = 16;

 private static final int ATTEMPTS = 10;
  private static final int REJECTIONS = 2;
  private static final int INVARIANTS = 3;
  private static final int MAX_INVARIANTS = 8;
  private static final int FAILING_SEEDS = 8;
 private static final int SEED_OBJECTS = 300;

  /**
   * Of the points that only failing models reach, it may shut out so many: the way to the failure.
   */
  private static final int EXPENDABLE_POINTS = 3;

  /**
   * A valid model that has been run.
   *
   * @param failures their ids
   * @param ended whether it neither crashed nor timed out
   */
  public record Observed(Model model, Set<String> failures, boolean ended, boolean example) {}

  private enum Check {
    VERIFIED,
    REFUTED,
    SHUTS_OUT_CODE,
    UNDECIDED
  }

  private final Tract tract;
  private final ConstrainedSearch search;
  private final SearchBudget budget;
  private final SplittableRandom seeds;
  private final ConditionParser parser;
  private final Function<Model, List<Template>> templates;
  private final Map<Specimen, Observed> observed = new LinkedHashMap<>();

  /** All models so far, for the points that they show to be within reach. */
  private final List<Specimen> witnesses = new ArrayList<>();

  private final List<Candidate> accepted = new ArrayList<>();

/** By failure, the first accepted invariants that were seen to avoid it on the way. */
 private final Map<String, List<Candidate>> avoidedToo = new HashMap<>();
 private final Set<String> known = new TreeSet<>();

  private final BitSet givenUp = new BitSet();
  private long work;

  /**
   * @param code the transformation's text, as far as it is known
 * @param models each failure's shrunk model comes before its others
   * @param budget of one search
   */
  public PreconditionSynthesizer(
      Tract tract, List<String> code, ConstrainedSearch search,
      List<Observed> models,
      SearchBudget budget,
      long seed) {
    this.tract = tract;
    this.search = search;
    this.budget = budget;
    seeds = new SplittableRandom(seed);
    parser = new ConditionParser(tract);
    Templates all = new Templates(tract.scope(), Lists.map(Lists.filter(models, Observed::example), Observed::model));
 Vocabulary read = new Vocabulary(Lists.concat(code, Lists.map(tract.checks(), check -> check.body().words())));
 templates = model -> Lists.filter(all.about(model), one -> code.isEmpty() || read.has(one.subject()));
 models.forEach(one -> known.addAll(one.failures()));
    List<BitSet> reached = search.reach(Lists.map(models, Observed::model));
    for (int i = 0; i < models.size(); i++) {
      observed.put(specimen(models.get(i).model(), reached.get(i)), models.get(i));
    }
    witnesses.addAll(observed.keySet());
  }

  private Specimen specimen(Model model, BitSet reached) {
    return new Specimen(model, reached, tract.definitions());
  }

  

  /**
   * Invariants that together avoid these failures; none if it could verify none. They also leave
   * the code within reach beside all that it gave before, which it reuses where it can.
   */
  public List<Implication> avoid(Set<String> failures, List<Implication> suggested) {
    Predicate<Observed> shows = one -> !Collections.disjoint(one.failures(), failures);
    List<Specimen> failing = new ArrayList<>(where(shows));
    List<Specimen> healthy = where(shows.negate().and(Observed::ended));
    List<Specimen> kept = where(shows.negate().and(Observed::example));
    Attempt attempt = new Attempt(failures, failing, healthy);
    if (avoidedToo.keySet().containsAll(failures)) {
      return failures.stream().sorted().flatMap(id -> avoidedToo.get(id).stream()).map(Candidate::implication).distinct().toList();
    }
    CandidateSelector selector =
        new CandidateSelector(new CandidateSpace(parser, templates, suggested, kept), healthy);
    int most = Math.min(MAX_INVARIANTS, INVARIANTS + failures.size() - 1);
    int rejections = 0;
    for (int i = 0; i < ATTEMPTS && rejections < REJECTIONS && work < SEARCHES * budget.work(); i++) {
      List<Candidate> chosen = selector.cover(failing, most).orElse(List.of());
      Check found = chosen.isEmpty() ? Check.UNDECIDED : attempt.verify(chosen);
      if (System.getenv("DBG") != null)
        System.err.println(
            "  "
                + failures.iterator().next()
                + " "
                + found
                + " "
                + work
                + " t="
                + System.nanoTime() / 100000000 % 10000
                + " "
                + Lists.map(
                    chosen,
                    c -> c.implication().context().getName() + ": " + c.implication().body()));
      if (found == Check.VERIFIED) {
        accepted.addAll(chosen);
 attempt.alsoAvoided.forEach(id -> avoidedToo.putIfAbsent(id, chosen));
        return Lists.map(chosen, Candidate::implication);
      } else if (found == Check.UNDECIDED) {
        break;
      } else if (found == Check.SHUTS_OUT_CODE) {
        selector.reject(chosen);
        rejections++;
      }
    }
    return List.of();
  }

  private List<Specimen> where(Predicate<Observed> test) {
    return Lists.filter(observed.keySet(), one -> test.test(observed.get(one)));
  }

  private static BitSet reach(List<Specimen> models) {
    BitSet all = new BitSet();
    models.forEach(one -> all.or(one.reached));
    return all;
  }

  /** At most so many, and after the first no more than a search can afford to start from. */
  private static List<Specimen> smallest(List<Specimen> models, int most) {
    List<Specimen> chosen = new ArrayList<>();
    int objects = 0;
    for (Specimen one : models.stream().sorted(Comparator.comparingInt(Specimen::size)).toList()) {
      objects += one.size();
      if (chosen.isEmpty() || chosen.size() < most && objects <= SEED_OBJECTS) { chosen.add(one); }
    }
    return chosen;
  }

  /** For each of these points, the smallest of the models that reach it. */
  private static List<Specimen> covering(List<Specimen> models, BitSet points) {
    BitSet open = (BitSet) points.clone();
    List<Specimen> cover = new ArrayList<>();
    for (Specimen one : models.stream().sorted(Comparator.comparingInt(Specimen::size)).toList()) {
      if (one.reached.intersects(open)) { cover.add(one); open.andNot(one.reached); }
    }
    return cover;
  }

  /** The tests of the candidates for one cause. Counterexamples join {@code failing}. */
  private final class Attempt {
    private final Set<String> failures;
    private final List<Specimen> failing;
    private final List<Specimen> healthy;

/** The other failures that the last candidates avoid as well. */
 private Set<String> alsoAvoided = Set.of();

    Attempt(Set<String> failures, List<Specimen> failing, List<Specimen> healthy) {
      this.failures = failures;
      this.failing = failing;
      this.healthy = healthy;
    }

    Check verify(List<Candidate> chosen) {
      Check found = refute(chosen);
      return found == Check.VERIFIED ? keepsCode(chosen) : found;
    }

    /** Under these alone, since the user may assume no others. */
    Check refute(List<Candidate> chosen) {
      List<Specimen> from = new ArrayList<>(smallest(failing, FAILING_SEEDS));
      Set<String> watched = new HashSet<>(failures);
      for (String id : known) {
        List<Specimen> showing = where(one -> one.failures().contains(id));
        if (showing.stream().noneMatch(one -> Candidate.admit(chosen, one)) && watched.add(id)) {
          from.addAll(smallest(showing, 1));
        }
      }
      List<Specimen> admitted = Lists.filter(witnesses, one -> Candidate.admit(chosen, one));
      from.addAll(smallest(covering(admitted, reach(failing)), FAILING_SEEDS));
      Set<String> ignored = Set.copyOf(Lists.filter(known, id -> !watched.contains(id)));
      Optional<ConstrainedSearch.Outcome> outcome = search(chosen, from, new ConstrainedSearch.Aim(failures, ignored, new BitSet()));
      outcome.ifPresent(done -> watched.removeAll(done.seen()));
      alsoAvoided = watched;
      Optional<Model> counterexample = outcome.flatMap(ConstrainedSearch.Outcome::counterexample);
      counterexample.ifPresent(model -> failing.add(specimen(model, new BitSet())));
      return counterexample.isPresent()
          ? Check.REFUTED
          : outcome.filter(ConstrainedSearch.Outcome::finished).isPresent()
              ? Check.VERIFIED
              : Check.UNDECIDED;
    }

    private Check keepsCode(List<Candidate> chosen) {
      List<Candidate> all = Lists.concat(accepted, chosen);
      BitSet lost = lost(all);
      if (!lost.isEmpty()) {
        search(all, covering(witnesses, lost), new ConstrainedSearch.Aim(Set.of(), known, lost));
        lost = lost(all);
      }
      if (System.getenv("DBG") != null)
        System.err.println("     lost " + lost + " hard " + lost.intersects(reach(healthy)));
      if (!isBearable(lost)) {
        return Check.SHUTS_OUT_CODE;
      }
      givenUp.or(lost);
      return Check.VERIFIED;
    }

    private boolean isBearable(BitSet lost) {
      return !lost.intersects(reach(healthy)) && lost.cardinality() <= EXPENDABLE_POINTS;
    }

    private BitSet lost(List<Candidate> assumed) {
      BitSet lost = reach(List.copyOf(observed.keySet()));
      lost.andNot(givenUp);
      lost.andNot(reach(Lists.filter(witnesses, one -> Candidate.admit(assumed, one))));
      return lost;
    }

    /** Empty if OCL refuses one of the invariants as a whole. */
    private Optional<ConstrainedSearch.Outcome> search(
        List<Candidate> assumed, List<Specimen> from, ConstrainedSearch.Aim aim) {
      List<Invariant> invariants =
          assumed.stream().flatMap(one -> parser.invariant(one.implication()).stream()).toList();
      if (invariants.size() < assumed.size()) {
        return Optional.empty();
      }
      ConstrainedSearch.Outcome outcome =
          search.run(
              invariants,
              Lists.map(from, one -> one.model),
              aim, budget,
              seeds.nextLong());
      work += outcome.work();
      outcome.witnesses().forEach(one -> witnesses.add(specimen(one.model(), one.reached())));
      return Optional.of(outcome);
    }
  }
}
