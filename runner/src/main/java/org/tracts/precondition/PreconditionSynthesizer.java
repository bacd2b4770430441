package org.tracts.precondition;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.model.Model;
import org.tracts.ocl.print.Implication;
import org.tracts.precondition.CandidateSelector.Guessing;
import org.tracts.precondition.CandidateVerifier.Challenge;
import org.tracts.search.ConstrainedSearch;
import org.tracts.search.SearchBudget;
import org.tracts.tract.Tract;

/**
 * Finds the precondition of one cause after another. It picks the best invariants that fit the
 * models so far, and has a search look for a model that keeps them and still fails. Such a model
 * joins the others, and it picks again. It is for one thread.
 */
public final class PreconditionSynthesizer {
  private static final int ATTEMPTS = 10;
  private static final int GUESSES = 4;

  /** So many of the run's own models must show a cause before it is guessed at freely. */
  private static final int EVIDENCE = 5;

  private static final int REJECTIONS = 2;
  private static final int INVARIANTS = 3;
  private static final int MAX_INVARIANTS = 8;

  /**
   * Of the points that only crashing models reach, it may shut out so many: the way to the crash.
   */
  private static final int EXPENDABLE_POINTS = 3;

  /**
   * Invariants under which a search did not find a cause.
   *
   * @param avoided the failures that it looked for, and did not find
   * @param lost the points that are no longer known to be within reach
   */
  private record Verified(List<Candidate> invariants, Set<String> avoided, BitSet lost) {}

  private final ConditionParser parser;
  private final Function<Model, List<Template>> templates;
  private final Specimens specimens;
  private final CandidateVerifier verifier;
  private final List<Candidate> accepted = new ArrayList<>();
  private final Set<Implication> banned = new HashSet<>();

  /**
   * The points that are within reach under all that was accepted, since the user may assume all.
   */
  private final BitSet reachable;

  /** By failure, the simplest accepted invariants that were seen to avoid it. */
  private final Map<String, List<Candidate>> avoiding = new HashMap<>();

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
    parser = new ConditionParser(tract);
    Templates all =
        new Templates(
            tract.scope(), Lists.map(Lists.filter(models, Observed::example), Observed::model));
    Vocabulary read =
        new Vocabulary(
            Lists.concat(code, Lists.map(tract.checks(), check -> check.body().words())));
    templates =
        model -> Lists.filter(all.about(model), one -> code.isEmpty() || read.has(one.subject()));
    specimens = new Specimens(models, search::reach, tract.definitions());
    verifier = new CandidateVerifier(tract, search, parser, specimens, draws, budget, seed);
    reachable = Specimens.reach(specimens.all());
  }

  /**
   * Looks for invariants that avoid these failures, unless an example shows one or some are known.
   * They also leave the code within reach beside all that it found before.
   */
  public void avoid(Set<String> failures, List<Implication> suggested) {
    List<Specimen> examples = specimens.where(Observed::example);
    if (!avoiding.keySet().containsAll(failures)
        && !verifier.isExhausted()
        && specimens.failures().containsAll(failures)
        && Collections.disjoint(specimens.failures(examples), failures)
        && verifier.notices(failures)) {
      synthesize(failures, new CandidateSpace(parser, templates, suggested, examples))
          .ifPresent(found -> accept(found, failures));
    }
  }

  /** Invariants that together avoid these failures; none if none were verified. */
  public List<Implication> precondition(Set<String> failures) {
    return avoiding.keySet().containsAll(failures)
        ? failures.stream()
            .sorted()
            .flatMap(id -> avoiding.get(id).stream())
            .map(Candidate::implication)
            .distinct()
            .toList()
        : List.of();
  }

  private void accept(Verified found, Set<String> failures) {
    accepted.addAll(found.invariants());
    reachable.andNot(found.lost());
    failures.forEach(id -> avoiding.put(id, found.invariants()));
    Comparator<List<Candidate>> simplest =
        Comparator.comparingDouble(all -> all.stream().mapToDouble(one -> one.cost).sum());
    found
        .avoided()
        .forEach(id -> avoiding.merge(id, found.invariants(), BinaryOperator.minBy(simplest)));
  }

  /** The first that loses no point, or else the one that loses least of what it may. */
  private Optional<Verified> synthesize(Set<String> failures, CandidateSpace space) {
    Predicate<Observed> shows = one -> !Collections.disjoint(one.failures(), failures);
    List<Specimen> failing = new ArrayList<>(specimens.where(shows));
    verifier.reduce(failing.get(0), failures).ifPresent(smaller -> failing.add(0, smaller));
    List<Specimen> healthy = specimens.where(shows.negate().and(Observed::ended));
    List<String> others =
        Lists.filter(
            specimens.failures(), id -> !failures.contains(id) && !avoiding.containsKey(id));
    CandidateSelector selector =
        new CandidateSelector(space, healthy, Lists.map(others, specimens::showing), banned);

    int most = Math.min(MAX_INVARIANTS, INVARIANTS + failures.size() - 1);
    Guessing atFirst =
        specimens.where(shows).size() >= EVIDENCE ? Guessing.FREELY : Guessing.PLAINLY;
    int guesses = 0;
    List<Verified> lossy = new ArrayList<>();
    for (int i = 0; i < ATTEMPTS && lossy.size() < REJECTIONS && !verifier.isExhausted(); i++) {
      List<Candidate> chosen =
          selector
              .cover(failing, most, guesses >= GUESSES ? Guessing.NOT : atFirst)
              .orElse(List.of());
      guesses += chosen.stream().allMatch(Candidate::followsCode) ? 0 : 1;
      Challenge result =
          chosen.isEmpty()
              ? new Challenge.Prevented()
              : verifier.challenge(chosen, failures, failing, selector.explanation(failing));
      if (result instanceof Challenge.Prevented) {
        break;
      } else if (result instanceof Challenge.Refuted refuted) {
        failing.add(refuted.counterexample());
        continue;
      } else if (result instanceof Challenge.Withstood passed) {
        Verified verified =
            new Verified(
                chosen, passed.avoided(), verifier.lost(Lists.concat(accepted, chosen), reachable));
        if (verified.lost().isEmpty()) {
          return Optional.of(verified);
        }
        lossy.add(verified);
      }
      selector.reject(chosen);
    }
    // A guess may seem to avoid the cause only because the search could not meet it.
    return lossy.stream()
        .filter(one -> one.invariants().stream().allMatch(Candidate::followsCode))
        .filter(
            one ->
                !one.lost().intersects(Specimens.reach(specimens.where(Observed::ended)))
                    && one.lost().cardinality() <= EXPENDABLE_POINTS)
        .min(Comparator.comparingInt(one -> one.lost().cardinality()));
  }
}
