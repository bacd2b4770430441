package org.tracts.precondition;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.ocl.Invariant;
import org.tracts.search.ConstrainedSearch;
import org.tracts.search.ConstrainedSearch.Aim;
import org.tracts.search.ConstrainedSearch.Outcome;
import org.tracts.search.SearchBudget;
import org.tracts.tract.Tract;

/**
 * Tests candidates by searches under them: whether they avoid failures, and what code they shut
 * out.
 */
final class CandidateVerifier {
  /** It is exhausted once its searches have cost as much as so many full ones. */
  private static final int SEARCHES = 16;

  /** What was not read off the code is searched so many times longer. */
  private static final int GUESS_FACTOR = 2;

  /** A search that had no start, or could afford fewer runs, has shown nothing. */
  private static final int LEAST_RUNS = 100;

  private static final int FEW_POINTS = 6;
  private static final int WALKS = 2;
  private static final int SEEDS = 8;
  private static final int WITNESS_OBJECTS = 60;

  /** What came of looking for a model that keeps the candidates and still fails. */
  sealed interface Challenge {
    record Refuted(Specimen counterexample) implements Challenge {}

    /**
     * {@code avoided} are the failures that were looked for and not found, also of other causes.
     */
    record Withstood(Set<String> avoided) implements Challenge {}

    /** The search could not get far under them. */
    record Untested() implements Challenge {}

    /** No further search would fare better. */
    record Prevented() implements Challenge {}
  }

  private final Tract tract;
  private final ConstrainedSearch search;
  private final ConditionParser parser;
  private final Specimens specimens;
  private final Function<String, Stream<Model>> draws;
  private final SearchBudget budget;
  private final SplittableRandom seeds;
  private final Map<String, Optional<String>> signs = new HashMap<>();

  /** All models so far, for the points that they show to be within reach. */
  private final List<Specimen> witnesses;

  private long work;

  CandidateVerifier(
      Tract tract,
      ConstrainedSearch search,
      ConditionParser parser,
      Specimens specimens,
      Function<String, Stream<Model>> draws,
      SearchBudget budget,
      long seed) {
    this.tract = tract;
    this.search = search;
    this.parser = parser;
    this.specimens = specimens;
    this.draws = draws;
    this.budget = budget;
    seeds = new SplittableRandom(seed);
    witnesses = new ArrayList<>(specimens.all());
  }

  boolean isExhausted() {
    return work >= SEARCHES * budget.work();
  }

  /**
   * Whether a search would notice each of these failures, so that not finding them says something.
   */
  boolean notices(Set<String> failures) {
    return failures.stream().allMatch(id -> sign(id).isPresent());
  }

  private Optional<String> sign(String failure) {
    return signs.computeIfAbsent(
        failure, id -> search.sign(Specimens.smallest(specimens.showing(id), 1).get(0).model, id));
  }

  private Set<String> signs(Set<String> failures) {
    return failures.stream().flatMap(id -> sign(id).stream()).collect(Collectors.toSet());
  }

  /** A smaller model that shows one of the failures, if a quick cut finds one. */
  Optional<Specimen> reduce(Specimen failing, Set<String> failures) {
    return Optional.of(search.reduce(failing.model, signs(failures), List.of()))
        .filter(smaller -> smaller != failing.model)
        .map(this::specimen);
  }

  private Specimen specimen(Model failing) {
    return new Specimen(failing, new BitSet(), tract.definitions());
  }

  /**
   * Searches under these alone, since the user may assume no others.
   *
   * @param explanation what the code says of the failures; the solver is asked for a seed that
   *     breaks it and keeps a guess
   */
  Challenge challenge(
      List<Candidate> chosen,
      Set<String> failures,
      List<Specimen> failing,
      Optional<Candidate> explanation) {
    List<Invariant> assumed = invariants(chosen);
    if (assumed.size() < chosen.size()) {
      return new Challenge.Untested();
    }
    boolean guessed = !chosen.stream().allMatch(Candidate::followsCode);
    Set<String> ignored =
        specimens.failures(Lists.filter(specimens.all(), one -> Candidate.admit(chosen, one)));
    Set<String> watched = specimens.failures();
    watched.removeAll(ignored);

    List<Specimen> from = new ArrayList<>();
    explanation
        .filter(any -> guessed)
        .flatMap(exact -> parser.invariant(exact.implication()))
        .flatMap(
            exact ->
                search.solve(
                    Lists.concat(assumed, List.of(exact.negation())),
                    Specimens.smallest(failing, 1).get(0).model))
        .ifPresent(model -> from.add(specimen(model)));
    Specimens.smallest(failing, WALKS).stream()
        .filter(any -> guessed)
        .flatMap(one -> search.walk(one.model, signs(failures), assumed, seeds.nextLong()).stream())
        .limit(1)
        .forEach(model -> from.add(specimen(model)));
    from.addAll(Specimens.smallest(failing, SEEDS));
    Lists.filter(watched, id -> !failures.contains(id))
        .forEach(id -> from.addAll(Specimens.smallest(specimens.showing(id), 1)));
    List<Specimen> admitted =
        Lists.filter(
            witnesses, one -> one.size() <= WITNESS_OBJECTS && Candidate.admit(chosen, one));
    from.addAll(Specimens.smallest(Specimens.covering(admitted, Specimens.reach(failing)), SEEDS));

    Outcome outcome =
        search(
            assumed,
            from,
            new Aim(signs(failures), ignored, new BitSet()),
            guessed ? GUESS_FACTOR : 1);
    if (outcome.prevented()) {
      return new Challenge.Prevented();
    }
    Optional<Model> counterexample =
        outcome.counterexample().or(() -> drawKeeping(assumed, failures));
    if (counterexample.isPresent()) {
      return new Challenge.Refuted(specimen(counterexample.get()));
    }
    watched.removeIf(
        id ->
            !failures.contains(id)
                && (sign(id).map(outcome.seen()::contains).orElse(true)
                    || drawKeeping(assumed, Set.of(id)).isPresent()));
    return outcome.runs() < LEAST_RUNS
        ? new Challenge.Untested()
        : new Challenge.Withstood(watched);
  }

  /** A draw that showed one of these failures, though it keeps the invariants. */
  private Optional<Model> drawKeeping(List<Invariant> assumed, Set<String> failures) {
    Judge judge = new Judge(tract.holding(assumed));
    return failures.stream().sorted().flatMap(draws).filter(judge::admits).findFirst();
  }

  /** Those of the wanted points that no model which keeps the candidates was found to reach. */
  BitSet lost(List<Candidate> assumed, BitSet wanted) {
    BitSet lost = unwitnessed(assumed, wanted);
    // A few that are left may have been missed by chance.
    for (int round = 0;
        !lost.isEmpty() && (round == 0 || round == 1 && lost.cardinality() <= FEW_POINTS);
        round++) {
      search(
          invariants(assumed),
          Specimens.covering(witnesses, lost),
          new Aim(Set.of(), specimens.failures(), lost),
          1);
      lost = unwitnessed(assumed, wanted);
    }
    return lost;
  }

  private BitSet unwitnessed(List<Candidate> assumed, BitSet wanted) {
    BitSet lost = (BitSet) wanted.clone();
    lost.andNot(Specimens.reach(Lists.filter(witnesses, one -> Candidate.admit(assumed, one))));
    return lost;
  }

  /** Without those that OCL refuses as a whole. */
  private List<Invariant> invariants(List<Candidate> all) {
    return all.stream().flatMap(one -> parser.invariant(one.implication()).stream()).toList();
  }

  private Outcome search(List<Invariant> assumed, List<Specimen> from, Aim aim, int budgets) {
    Outcome outcome =
        search.run(
            assumed,
            Lists.map(from, one -> one.model),
            aim,
            new SearchBudget(budgets * budget.runs(), budget.thrifty()),
            seeds.nextLong());
    work += outcome.work();
    outcome
        .witnesses()
        .forEach(
            one -> witnesses.add(new Specimen(one.model(), one.reached(), tract.definitions())));
    return outcome;
  }
}
