package org.tracts.population.uniform;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tracts.collect.Lists;
import org.tracts.counts.CountSpace;
import org.tracts.encoding.Encoding;
import org.tracts.population.Population;
import org.tracts.population.StratumSampler;
import org.tracts.population.TermGrid;
import org.tracts.population.TimedExplainer;
import org.tracts.population.uniform.components.Witnesses;
import org.tracts.sampling.SamplingContext;
import org.tracts.scope.Range;
import org.tracts.strata.Classifier;
import org.tracts.tract.Term;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/** The population in which every total, and then every count and model, is as likely as another. */
public final class UniformPopulation implements Population {
  /** Past this many objects, a solver over the whole scope is slower than trying some counts. */
  static final int SMALL_SCOPE = 60;

  private static final int FEW_STRATA = 16;

  /** Counts are many, and one that is hard to decide must not hold up the rest. */
  private static final int SHARE_OF_BUDGET = 5;

  private static final int QUICK_BUDGET = 30;
  private static final Classifier.Strata UNSOLVED = new Classifier.Strata(Map.of(), false);

  final CountSpace space;
  final Witnesses witnesses;
  private final SamplingContext context;
  private final Tract tract;
  private final TimedExplainer conflicts;

  public UniformPopulation(SamplingContext whole) {
    tract = whole.tract().uniform();
    context = whole.with(tract);
    space = new CountSpace(tract.scope());
    conflicts = new TimedExplainer(context);
    witnesses = Witnesses.thorough(Math.max(1, context.options().solverBudget() / SHARE_OF_BUDGET));
  }

  @Override
  public SamplingContext context() {
    return context;
  }

  @Override
  public Survey survey(TermGrid grid) {
    Classifier classifier = context.classifier();
    boolean open = tract.terms().stream().anyMatch(Term::isOpen);
    boolean solveFirst =
        open
            || !tract.terms().isEmpty()
                && space.totals().max() <= SMALL_SCOPE
                && !(context.isWide() && grid.strata().size() <= FEW_STRATA);
    if (solveFirst && !open && grid.strata().size() <= FEW_STRATA && mayBeUndefined().isEmpty()) {
      // Where a pilot draws a model of every stratum, the solver has nothing to add.
      List<UniformStratum> strata = strata(grid, UNSOLVED);
      if (context
          .limit()
          .attempt(() -> strata.stream().allMatch(UniformStratum::isShownByPilot))
          .orElse(false)) {
        return new Survey(List.copyOf(strata), true, true);
      }
    }
    Classifier.Strata solved =
        solveFirst ? context.limit().attempt(classifier::strata).orElse(UNSOLVED) : UNSOLVED;
    solved.found().keySet().forEach(grid::add);
    if (!solveFirst) {
      mayBeUndefined().forEach(grid::allowUndefined);
    }
    return new Survey(
        List.copyOf(strata(grid, solved)),
        !open || solved.complete(),
        !solveFirst || solved.complete() || mayBeUndefined().isEmpty());
  }

  private List<UniformStratum> strata(TermGrid grid, Classifier.Strata solved) {
    CircuitCache circuits = new CircuitCache(tract, context.encodings(), grid.values());
    return Lists.map(
        grid.strata(),
        values -> new UniformStratum(this, circuits, solved, values, TermGrid.id(values)));
  }

  private List<Term> mayBeUndefined() {
    return context
        .limit()
        .attempt(context.classifier()::termsThatMayBeUndefined)
        .orElse(tract.terms());
  }

  @Override
  public StratumSampler whole(String id) {
    CircuitCache circuits = new CircuitCache(tract, context.encodings(), List.of());
    return new UniformStratum(this, circuits, UNSOLVED, List.of(), id);
  }

  @Override
  public Optional<List<String>> conflict(List<TermValue> stratum) {
    return Optional.of(conflicts.explain(stratum).orElse(List.of("scope")));
  }

  @Override
  public List<String> notes() {
    // Drawing names the filters too, so nothing is lost if the time is up.
    List<String> notes =
        new ArrayList<>(
            filterNotes(context.limit().attempt(context.classifier()::filters).orElse(Map.of()))
                .values());
    if (!tract.scope().declared().shares().isEmpty()) {
      notes.add("scope.shares has no effect here: only the generative population follows it.");
    }
    return notes;
  }

  Map<String, String> filterNotes(Map<String, Encoding.Doubt> filters) {
    Map<String, String> notes = new LinkedHashMap<>();
    filters.forEach(
        (name, doubt) ->
            notes.put(
                name,
                "%s works as a filter on drawn models where the solver cannot tell (%s: %s)."
                    .formatted(
                        name,
                        doubt.position().get().from(tract.file().getParent()),
                        doubt.cause())));
    return notes;
  }

  /**
   * What the solver can say of a stratum's counts. It only saves tries, so it may give up early.
   */
  List<Range> bounds(List<TermValue> stratum) {
    long budget = context.options().solverBudget();
    return new Classifier(
            tract, context.encodings(), context.isWide() ? Math.min(budget, QUICK_BUDGET) : budget)
        .bounds(stratum);
  }
}
