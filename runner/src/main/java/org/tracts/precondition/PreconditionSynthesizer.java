package org.tracts.precondition;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.judge.Judge;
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

  /** What was not read off the code is searched so many times longer. */
  private static final int GUESS_FACTOR = 2;

  /** A search that had no start, or could afford fewer runs, has shown nothing. */
  private static final int LEAST_RUNS = 100;

  private static final int ATTEMPTS = 14;
  private static final int REJECTIONS = 2;
  private static final int INVARIANTS = 3;
  private static final int MAX_INVARIANTS = 8;
  private static final int FAILING_SEEDS = 8;
  private static final int SEED_OBJECTS = 200;
  private static final int WITNESS_OBJECTS = 60;

  /**
   * Of the points that only failing models reach, it may shut out so many: the way to the failure.
   */
  private static final int EXPENDABLE_POINTS = 3;

  /**
   * A valid model that has been run.
   *
   * @param failures their ids
   * @param ended whether it neither crashed nor timed out
   * @param points those that it reached, if they were measured
   */
  public record Observed(
      Model model, Set<String> failures, boolean ended, boolean example, Optional<BitSet> points) {}

  /**
   * Invariants under which a search did not find a cause.
   *
   * @param avoided the failures that it looked for, and did not find
   * @param lost the points that are no longer known to be within reach
   */
  private record Verified(List<Candidate> invariants, Set<String> avoided, BitSet lost) {}

  private final Tract tract;
  private final ConstrainedSearch search;
  private final Function<String, Stream<Model>> draws;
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

  private final Map<String, Optional<String>> signs = new HashMap<>();
  private final Set<Implication> banned = new HashSet<>();
  private final BitSet givenUp = new BitSet();
  private long work;

  /**
   * @param code the transformation's text, as far as it is known
   * @param models each failure's shrunk model comes before its others
   * @param draws by a failure's id, more models that showed it, which only test what was chosen
   * @param budget of one search
   */
  public PreconditionSynthesizer(
      Tract tract,
      List<String> code,
      ConstrainedSearch search,
      List<Observed> models,
      Function<String, Stream<Model>> draws,
      SearchBudget budget,
      long seed) {
    this.tract = tract;
    this.search = search;
    this.draws = draws;
    this.budget = budget;
    seeds = new SplittableRandom(seed);
    parser = new ConditionParser(tract);
    Templates all =
        new Templates(
            tract.scope(), Lists.map(Lists.filter(models, Observed::example), Observed::model));
    Vocabulary read =
        new Vocabulary(
            Lists.concat(code, Lists.map(tract.checks(), check -> check.body().words())));
    templates =
        model -> Lists.filter(all.about(model), one -> code.isEmpty() || read.has(one.subject()));
    models.forEach(one -> known.addAll(one.failures()));
    for (Observed one : models) {
      observed.put(
          specimen(one.model(), one.points().orElseGet(() -> search.reach(one.model()))), one);
    }
    witnesses.addAll(observed.keySet());
  }

  private Specimen specimen(Model model, BitSet reached) {
    return new Specimen(model, reached, tract.definitions());
  }

  /**
   * Invariants that together avoid these failures; none if it could verify none, or if an example
   * shows one. They also leave the code within reach beside all that it gave before, which it
   * reuses where it can.
   */
  public List<Implication> avoid(Set<String> failures, List<Implication> suggested) {
    Predicate<Observed> shows = one -> !Collections.disjoint(one.failures(), failures);
    List<Specimen> failing = new ArrayList<>(where(shows));
    List<Specimen> healthy = where(shows.negate().and(Observed::ended));
    List<Specimen> kept = where(Observed::example);
    if (!Collections.disjoint(failing, kept)) {
      return List.of();
    }

    if (avoidedToo.keySet().containsAll(failures)) {
      return failures.stream()
          .sorted()
          .flatMap(id -> avoidedToo.get(id).stream())
          .map(Candidate::implication)
          .distinct()
          .toList();
    }
    if (work >= SEARCHES * budget.work() || failures.stream().anyMatch(id -> sign(id).isEmpty())) {
      return List.of();
    }
    Specimen shrunk = failing.get(0);
    Model smaller = search.reduce(shrunk.model, signs(failures), List.of());
    if (smaller != shrunk.model) {
      failing.add(0, specimen(smaller, new BitSet()));
    }
    CandidateSelector selector =
        new CandidateSelector(
            new CandidateSpace(parser, templates, suggested, kept),
            healthy,
            Lists.map(
                Lists.filter(known, id -> !failures.contains(id) && !avoidedToo.containsKey(id)),
                this::showing),
            banned);
    Optional<Verified> best = new Attempt(failures, failing, healthy).best(selector);
    best.ifPresent(
        found -> {
          accepted.addAll(found.invariants());
          givenUp.or(found.lost());
          found.avoided().forEach(id -> avoidedToo.putIfAbsent(id, found.invariants()));
        });
    return Lists.map(best.map(Verified::invariants).orElse(List.of()), Candidate::implication);
  }

  private Optional<String> sign(String failure) {
    return signs.computeIfAbsent(
        failure,
        id ->
            smallest(showing(id), 1).stream()
                .findFirst()
                .flatMap(one -> search.sign(one.model, id)));
  }

  private Set<String> signs(Set<String> failures) {
    return failures.stream().flatMap(id -> sign(id).stream()).collect(Collectors.toSet());
  }

  private List<Specimen> showing(String failure) {
    return where(one -> one.failures().contains(failure));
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
      if (chosen.isEmpty() || chosen.size() < most && objects <= SEED_OBJECTS) {
        chosen.add(one);
      }
    }
    return chosen;
  }

  /** For each of these points, the smallest of the models that reach it. */
  private static List<Specimen> covering(List<Specimen> models, BitSet points) {
    BitSet open = (BitSet) points.clone();
    List<Specimen> cover = new ArrayList<>();
    for (Specimen one : models.stream().sorted(Comparator.comparingInt(Specimen::size)).toList()) {
      if (one.reached.intersects(open)) {
        cover.add(one);
        open.andNot(one.reached);
      }
    }
    return cover;
  }

  /** The tests of the candidates for one cause. Counterexamples join {@code failing}. */
  private final class Attempt {
    private final Set<String> failures;
    private final List<Specimen> failing;
    private final BitSet indispensable;

    Attempt(Set<String> failures, List<Specimen> failing, List<Specimen> healthy) {
      this.failures = failures;
      this.failing = failing;
      indispensable = reach(healthy);
    }

    /** The first that loses no point, or else the first that loses only what it may. */
    Optional<Verified> best(CandidateSelector selector) {
      int most = Math.min(MAX_INVARIANTS, INVARIANTS + failures.size() - 1);
      List<Verified> lossy = new ArrayList<>();
      for (int i = 0;
          i < ATTEMPTS && lossy.size() < REJECTIONS && work < SEARCHES * budget.work();
          i++) {
        List<Candidate> chosen = selector.cover(failing, most).orElse(List.of());
        Set<String> watched = watched(chosen);
        Optional<ConstrainedSearch.Outcome> outcome =
            chosen.isEmpty() ? Optional.empty() : challenge(chosen, watched, selector);
        if (outcome.isEmpty() || outcome.get().prevented()) {
          break;
        }
        Optional<Model> counterexample =
            outcome.get().counterexample().or(() -> drawKeeping(chosen, failures));
        if (counterexample.isPresent()) {
          failing.add(specimen(counterexample.get(), new BitSet()));
          continue;
        } else if (outcome.get().runs() < LEAST_RUNS) {
          selector.reject(chosen);
          continue;
        }
        watched.removeIf(
            id -> !failures.contains(id) && drawKeeping(chosen, Set.of(id)).isPresent());
        watched.removeIf(id -> sign(id).map(outcome.get().seen()::contains).orElse(true));
        Verified verified = new Verified(chosen, watched, lostPoints(chosen));
        if (verified.lost().isEmpty()) {
          return Optional.of(verified);
        }
        lossy.add(verified);
        selector.reject(chosen);
      }
      // A guess may seem to avoid the cause only because the search could not meet it.
      return lossy.stream()
          .filter(one -> one.invariants().stream().allMatch(Candidate::followsCode))
          .filter(
              one ->
                  !one.lost().intersects(indispensable)
                      && one.lost().cardinality() <= EXPENDABLE_POINTS)
          .min(Comparator.comparingInt(one -> one.lost().cardinality()));
    }

    /** The cause's failures, and the others of which these exclude every model. */
    private Set<String> watched(List<Candidate> chosen) {
      Set<String> watched = new TreeSet<>(known);
      for (Specimen one : Lists.filter(observed.keySet(), any -> Candidate.admit(chosen, any))) {
        watched.removeAll(observed.get(one).failures());
      }
      return watched;
    }

    /**
     * Searches under these alone, since the user may assume no others. Where the code explains the
     * failure in another way, the solver is asked for a seed on which the two disagree.
     */
    private Optional<ConstrainedSearch.Outcome> challenge(
        List<Candidate> chosen, Set<String> watched, CandidateSelector selector) {
      List<Specimen> from = new ArrayList<>(smallest(failing, FAILING_SEEDS));
      for (String id : Lists.filter(watched, other -> !failures.contains(other))) {
        from.addAll(smallest(showing(id), 1));
      }
      if (chosen.stream().anyMatch(one -> !one.followsCode())) {
        Model like = smallest(failing, 1).get(0).model;
        selector
            .explanation(failing)
            .flatMap(exact -> parser.invariant(exact.implication()))
            .flatMap(
                exact ->
                    search.solve(Lists.concat(invariants(chosen), List.of(exact.negation())), like))
            .ifPresent(model -> from.add(0, specimen(model, new BitSet())));
      }
      List<Specimen> admitted =
          Lists.filter(
              witnesses, one -> one.size() <= WITNESS_OBJECTS && Candidate.admit(chosen, one));
      from.addAll(smallest(covering(admitted, reach(failing)), FAILING_SEEDS));
      Set<String> ignored = Set.copyOf(Lists.filter(known, id -> !watched.contains(id)));
      return search(
          chosen, from, new ConstrainedSearch.Aim(signs(failures), ignored, new BitSet()));
    }

    /** Beside all that was accepted before, since the user may assume all. */
    private BitSet lostPoints(List<Candidate> chosen) {
      List<Candidate> all = Lists.concat(accepted, chosen);
      BitSet lost = unwitnessed(all);
      if (!lost.isEmpty()) {
        search(all, covering(witnesses, lost), new ConstrainedSearch.Aim(Set.of(), known, lost));
      }
      return unwitnessed(all);
    }
  }

  /** A draw that showed one of these failures, though it keeps the invariants. */
  private Optional<Model> drawKeeping(List<Candidate> chosen, Set<String> failures) {
    Judge judge = new Judge(tract.holding(invariants(chosen)));
    return failures.stream().sorted().flatMap(draws).filter(judge::admits).findFirst();
  }

  private BitSet unwitnessed(List<Candidate> assumed) {
    BitSet lost = reach(List.copyOf(observed.keySet()));
    lost.andNot(givenUp);
    lost.andNot(reach(Lists.filter(witnesses, one -> Candidate.admit(assumed, one))));
    return lost;
  }

  private List<Invariant> invariants(List<Candidate> all) {
    return all.stream().flatMap(one -> parser.invariant(one.implication()).stream()).toList();
  }

  /** Empty if OCL refuses one of the invariants as a whole. */
  private Optional<ConstrainedSearch.Outcome> search(
      List<Candidate> assumed, List<Specimen> from, ConstrainedSearch.Aim aim) {
    List<Invariant> invariants = invariants(assumed);
    boolean guessed =
        !aim.avoided().isEmpty() && !assumed.stream().allMatch(Candidate::followsCode);
    if (invariants.size() < assumed.size()) {
      return Optional.empty();
    }
    ConstrainedSearch.Outcome outcome =
        search.run(
            invariants,
            Lists.map(from, one -> one.model),
            aim,
            guessed ? new SearchBudget(GUESS_FACTOR * budget.runs(), budget.thrifty()) : budget,
            seeds.nextLong());
    work += outcome.work();
    outcome.witnesses().forEach(one -> witnesses.add(specimen(one.model(), one.reached())));
    return Optional.of(outcome);
  }
}
