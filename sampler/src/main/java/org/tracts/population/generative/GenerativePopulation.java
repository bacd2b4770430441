package org.tracts.population.generative;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.tracts.counts.ClassGraph;
import org.tracts.input.BadInputException;
import org.tracts.population.Population;
import org.tracts.population.StratumSampler;
import org.tracts.population.TermGrid;
import org.tracts.sampling.SamplingContext;
import org.tracts.scope.Scope;
import org.tracts.scope.ScopeCheck;
import org.tracts.strata.Classifier;
import org.tracts.tract.Term;
import org.tracts.tract.TermValue;

/**
 * The population that a fixed procedure defines: {@link GenerativeStratum} has its steps. The
 * generator shows most strata to have models, and the solver is asked about the rest.
 */
public final class GenerativePopulation implements Population {
  /** Past this many strata, the solver finds those with models sooner than trying each does. */
  private static final int MANY_STRATA = 64;

  /** What is worked out once for a scope. */
  record Tables(TypeTable types, ExampleGrammar grammar) {}

  final Tables tables;
  final StratumProver prover;
  private final SamplingContext context;
  private final Map<List<TermValue>, GenerativeStratum> strata = new ConcurrentHashMap<>();

  private GenerativePopulation(SamplingContext context, Tables tables) {
    this.context = context;
    this.tables = tables;
    this.prover = new StratumProver(context);
  }

  /** The populations of a negative suite differ only in their invariants, and share the rest. */
  public static Factory factory() {
    Map<Scope, Tables> known = new IdentityHashMap<>();
    return context ->
        new GenerativePopulation(
            context, known.computeIfAbsent(context.tract().scope(), GenerativePopulation::tables));
  }

  private static Tables tables(Scope scope) {
    TypeTable types = new TypeTable(new ClassGraph(scope));
    Set<String> excesses =
        scope.given().map(given -> ScopeCheck.excesses(scope, given)).orElse(Set.of());
    if (!excesses.isEmpty()
        || !GivenModel.copy(scope, new DraftModel(types, new SplittableRandom(0)))) {
      throw new BadInputException(
          scope.declared().given().orElseThrow().position(),
          "no model in scope can contain this one"
              + (excesses.isEmpty()
                  ? ": it has an object that can never be completed, or a list of values that is too short"
                  : ", which by itself is outside these bounds:\n" + String.join("\n", excesses)));
    }
    return new Tables(types, new ExampleGrammar(types));
  }

  @Override
  public SamplingContext context() {
    return context;
  }

  @Override
  public Survey survey(TermGrid grid) {
    boolean open = context.tract().terms().stream().anyMatch(Term::isOpen);
    List<Term> partial = prover.termsThatMayBeUndefined();
    boolean solveFirst =
        open || grid.strata().size() > MANY_STRATA || !partial.isEmpty() && !context.isWide();
    Classifier.Strata solved =
        solveFirst ? prover.solveAll() : new Classifier.Strata(Map.of(), false);
    solved.found().keySet().forEach(grid::add);
    if (!solveFirst) {
      partial.forEach(grid::allowUndefined);
    }
    context.tract().terms().stream()
        .filter(prover::mayBeUndefinedUnseen)
        .forEach(grid::allowUndefined);
    return new Survey(
        grid.strata().stream().map(values -> stratum(TermGrid.id(values), values)).toList(),
        !open || solved.complete() && prover.coversScope(),
        !solveFirst || solved.complete() || partial.isEmpty());
  }

  @Override
  public StratumSampler whole(String id) {
    return stratum(id, List.of());
  }

  private StratumSampler stratum(String id, List<TermValue> values) {
    return strata.computeIfAbsent(values, key -> new GenerativeStratum(this, id, values));
  }

  @Override
  public Optional<List<String>> conflict(List<TermValue> stratum) {
    return tables.types().sizes().isEmpty()
        ? Optional.of(tables.types().sizeBounds())
        : prover.conflict(stratum);
  }

  @Override
  public List<String> notes() {
    return Stream.of(
            ExampleNotes.of(context.tract()).stream(),
            prover.note().stream(),
            boundsNote().stream())
        .flatMap(some -> some)
        .toList();
  }

  /** A term without bins brings a default bound on each class, which the examples may pass. */
  private Optional<String> boundsNote() {
    Scope scope = context.tract().scope();
    Predicate<EClass> passed =
        type ->
            !scope.declared().objects().containsKey(type)
                && scope.objects(type).max() < scope.total().max()
                && scope.examples().models().stream()
                    .anyMatch(
                        model ->
                            model.objects().stream().filter(each -> each.eClass() == type).count()
                                > scope.objects(type).max());
    return scope.classes().stream()
        .filter(passed)
        .findFirst()
        .map(
            type ->
                "An integer term without bins puts a bound on each class, so draws have at most %d of %s, fewer than the examples. Give the term bins, or set scope.objects."
                    .formatted(scope.objects(type).max(), scope.metamodel().name(type)));
  }
}
