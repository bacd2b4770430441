package org.tracts.population.generative;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.tracts.circuit.SatSolver;
import org.tracts.collect.Lists;
import org.tracts.model.Features;
import org.tracts.population.TimedExplainer;
import org.tracts.sampling.SamplingContext;
import org.tracts.scope.Range;
import org.tracts.scope.Scope;
import org.tracts.strata.Classifier;
import org.tracts.strata.Solution;
import org.tracts.tract.Term;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/**
 * Asks the solver about a scope that may be too large for it. It is asked about the small models,
 * with a bound on each class, and its proof counts only if the conflict rests on neither limit.
 */
final class StratumProver {
  /** The most objects in a model, and possible objects of all classes together, to ask about. */
  private static final int LARGEST = 60;

  private static final int ATOMS = 240;

  /** The same for the question about one size, which is asked while drawing. */
  private static final int ATOMS_OF_A_SIZE = 90;

  private static final int CONFLICTS_FOR_A_SIZE = 2_000;
  private static final Classifier.Search NO_ANSWER =
      new Classifier.Search(SatSolver.Answer.OUT_OF_BUDGET, Optional.empty(), false);

  /** What the solver says of one size. {@code proof} is whether no model has that size. */
  record SizeAnswer(Optional<int[]> counts, boolean refuted, boolean proof) {}

  private final SamplingContext whole;
  private final Scope scope;
  private final SamplingContext small;
  private final TimedExplainer explainer;
  private final Map<List<TermValue>, Optional<List<String>>> conflicts = new ConcurrentHashMap<>();
  private Classifier.Strata solved = new Classifier.Strata(Map.of(), false);

  StratumProver(SamplingContext whole) {
    this.whole = whole;
    scope = whole.tract().scope();
    Range total = scope.total();
    boolean open = whole.tract().terms().stream().anyMatch(Term::isOpen);
    Range sizes =
        open || total.max() <= LARGEST
            ? total
            : new Range(total.min() <= LARGEST ? total.min() : 1, LARGEST);
    small = whole.with(within(scope.part(sizes, 0)));
    explainer = new TimedExplainer(small);
  }

  private Tract within(Scope part) {
    return whole.tract().drawnFrom(whole.tract().population(), part);
  }

  /** The keys of the bounds that are narrower in this part than in the whole scope. */
  private Set<String> narrowed(Scope part) {
    Set<String> keys = new HashSet<>();
    for (EClass type : scope.classes()) {
      if (part.objects(type).max() < Math.min(scope.objects(type).max(), part.total().max())) {
        keys.addAll(List.of(scope.objectsKey(type), "scope.objects", "scope"));
      }
    }
    return keys;
  }

  boolean coversScope() {
    return narrowed(small.tract().scope()).isEmpty()
        && small.tract().scope().total().equals(scope.total());
  }

  List<Term> termsThatMayBeUndefined() {
    Classifier tiny = new Classifier(within(scope.part(new Range(1, 8), 0)), whole.encodings(), 1);
    List<Term> terms = whole.tract().terms();
    List<Term> seen = whole.limit().attempt(tiny::termsThatMayBeUndefined).orElse(terms);
    return Lists.filter(terms, term -> seen.contains(term) || term.mayOutgrowBins());
  }

  /** Whether a model that is too large for the solver may lie outside the term's bins. */
  boolean mayBeUndefinedUnseen(Term term) {
    return term.mayOutgrowBins() && !coversScope();
  }

  /** Looks for all the strata at once, which later answers {@link #search}. */
  Classifier.Strata solveAll() {
    solved = whole.limit().attempt(small.classifier()::strata).orElse(solved);
    return solved;
  }

  /** Whether the solver has seen all strata with small models, and this is none of them. */
  boolean isRefuted(List<TermValue> stratum) {
    return solved.complete() && !solved.found().containsKey(stratum);
  }

  Classifier.Search search(List<TermValue> stratum) {
    if (isRefuted(stratum)) {
      return new Classifier.Search(SatSolver.Answer.UNSATISFIABLE, Optional.empty(), false);
    }
    return Optional.ofNullable(solved.found().get(stratum))
        .or(
            () ->
                whole
                    .limit()
                    .attempt(() -> small.classifier().search(stratum, OptionalInt.empty())))
        .orElse(NO_ANSWER);
  }

  /** Depends on nothing but the stratum and the size. */
  SizeAnswer search(List<TermValue> stratum, int size) {
    if (size > LARGEST || whole.isWide()) {
      return new SizeAnswer(Optional.empty(), false, false);
    }
    Scope part = scope.part(new Range(size, size), ATOMS_OF_A_SIZE / scope.classes().size());
    Classifier.Search search =
        new Classifier(
                within(part),
                whole.encodings(),
                Math.min(CONFLICTS_FOR_A_SIZE, whole.options().solverBudget()))
            .search(stratum, OptionalInt.empty());
    boolean refuted = search.answer() == SatSolver.Answer.UNSATISFIABLE;
    // The solver's models list no object twice, and the generator's may.
    boolean repeats =
        scope.classes().stream()
            .flatMap(type -> type.getEAllReferences().stream())
            .anyMatch(Features::mayRepeat);
    return new SizeAnswer(
        search.solution().map(Solution::counts),
        refuted,
        refuted && !repeats && narrowed(part).isEmpty());
  }

  /** For a stratum without small models. Empty if it may have larger ones. For one thread. */
  Optional<List<String>> conflict(List<TermValue> stratum) {
    return conflicts.computeIfAbsent(stratum, this::explain);
  }

  /** Whether {@link #conflict} was asked, and found that the stratum may have larger models. */
  boolean mayHaveLarger(List<TermValue> stratum) {
    return conflicts.getOrDefault(stratum, Optional.of(List.of())).isEmpty();
  }

  private Optional<List<String>> explain(List<TermValue> stratum) {
    Scope part = small.tract().scope();
    List<String> conflict = explainer.explain(stratum).orElse(List.of("scope"));
    if (!part.total().equals(scope.total())) {
      Stream<String> cut =
          scope.classes().stream()
              .filter(type -> !part.objects(type).equals(scope.objects(type)))
              .map(scope::objectsKey);
      return Optional.of(conflict)
          .filter(
              items ->
                  Stream.concat(cut, Stream.of("scope", "scope.total", "scope.objects"))
                      .noneMatch(items::contains));
    }
    Set<String> narrowed = narrowed(part);
    if (conflict.stream().noneMatch(narrowed::contains)) {
      return Optional.of(conflict);
    }
    // A second look, with the classes that the conflict names as wide as the scope has them.
    Scope wider =
        scope.part(
            part.total(),
            type ->
                conflict.contains(scope.objectsKey(type))
                    ? Range.UNBOUNDED
                    : ATOMS / scope.classes().size());
    Classifier solver =
        new Classifier(within(wider), whole.encodings(), whole.options().solverBudget());
    boolean refuted =
        conflict.stream().noneMatch(narrowed(wider)::contains)
            && whole
                    .limit()
                    .attempt(() -> solver.search(stratum, OptionalInt.empty()))
                    .orElse(NO_ANSWER)
                    .answer()
                == SatSolver.Answer.UNSATISFIABLE;
    return Optional.of(
            conflict.stream()
                .map(
                    item -> narrowed.contains(item) && !item.equals("scope") ? "scope.total" : item)
                .distinct()
                .toList())
        .filter(items -> refuted);
  }

  /** Says how far the proofs of emptiness reach, if that is not the whole scope. */
  Optional<String> note() {
    Scope part = small.tract().scope();
    int least =
        scope.classes().stream()
            .filter(type -> !part.objects(type).equals(scope.objects(type)))
            .mapToInt(type -> part.objects(type).max())
            .min()
            .orElse(part.total().max());
    String limits =
        part.total().equals(scope.total())
            ? "with at least %d objects of each class allowed. Their conflicts do not rest on that limit"
                .formatted(least)
            : "for up to %d objects, and at least %d of each class. Their conflicts rest on neither limit"
                .formatted(part.total().max(), least);
    return Optional.of(
            "The solver proved the empty strata "
                + limits
                + ", and the generator found no larger model in them.")
        .filter(
            note -> !coversScope() && conflicts.values().stream().anyMatch(Optional::isPresent));
  }
}
