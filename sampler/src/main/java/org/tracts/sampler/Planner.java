package org.tracts.sampler;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.fraction.BigFraction;
import org.tracts.circuit.SatSolver;
import org.tracts.concurrent.Parallel;
import org.tracts.counts.CountDraws;
import org.tracts.counts.Counts;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.scope.Range;
import org.tracts.strata.Classifier;
import org.tracts.strata.ConflictExplainer;
import org.tracts.suite.Fairness;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.tract.Term;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/** Decides which strata have models, and why the others have none. */
final class Planner {
  private static final int TOTALS_TRIED = 12;
  private static final int FEW_STRATA = 16;

  /** Past this many objects, a solver over the whole scope is slower than trying some counts. */
  static final int SMALL_SCOPE = 60;

  /** The id of the stratum that stands for all those which the solver may have missed. */
  static final String UNLISTED = "unlisted";

  private final SamplingContext bench;
  private final Tract tract;
  private final List<String> notes = new ArrayList<>();

  Planner(SamplingContext bench) {
    this.bench = bench;
    this.tract = bench.tract();
  }

  Plan plan() {
    Optional<Corpus> corpus = Corpus.of(tract, bench.sampling().threads());
    boolean open = tract.terms().stream().anyMatch(Term::isOpen);
    TermGrid grid = new TermGrid(tract);
    boolean solveFirst =
        open
            || !tract.terms().isEmpty()
                && bench.space().totals().max() <= SMALL_SCOPE
                && !(bench.isWide() && grid.strata().size() <= FEW_STRATA);
    Classifier.Strata solved =
        solveFirst ? bench.classifier().strata() : new Classifier.Strata(Map.of(), false);
    solved.found().keySet().forEach(grid::add);
    if (!solveFirst) {
      bench.classifier().termsThatMayBeUndefined().forEach(grid::allowUndefined);
    }
    CircuitCache problems = new CircuitCache(tract, bench.library(), grid.values());
    List<StratumSpace> populations =
        grid.strata().stream().map(values -> new StratumSpace(bench, problems, values)).toList();
    List<Status> decided =
        Parallel.map(
            bench.sampling().threads(), populations, population -> decide(population, solved));
    Map<StratumSpace, Status> statuses = new LinkedHashMap<>();
    populations.forEach(population -> statuses.put(population, decided.get(statuses.size())));
    // An undefined value is listed only where it has models.
    Predicate<StratumSpace> unseen =
        population ->
            population.values().contains(TermValue.UNDEFINED)
                && statuses.get(population) != Status.FEASIBLE;
    if (populations.stream().filter(unseen).map(statuses::get).anyMatch(Status.UNKNOWN::equals)
        || solveFirst
            && !solved.complete()
            && !bench.classifier().termsThatMayBeUndefined().isEmpty()) {
      notes.add(
          "The solver could not rule out every model on which a term is undefined. It found none outside the strata listed, and none is drawn.");
    }
    statuses.keySet().removeAll(populations.stream().filter(unseen).toList());
    boolean unlisted = open && !solved.complete();
    if (!unlisted && statuses.values().stream().allMatch(Status.INFEASIBLE::equals)) {
      throw noModel();
    }
    return new Plan(bench, suite(grid, statuses, unlisted, corpus), populations);
  }

  /** Whether a tract without terms has any model. */
  Status decide(StratumSpace all) {
    return decide(all, new Classifier.Strata(Map.of(), false));
  }

  private Status decide(StratumSpace population, Classifier.Strata solved) {
    Classifier.Search search = solved.found().get(population.values());
    if (search == null) {
      if (solved.complete()) {
        return Status.INFEASIBLE;
      }
      Status drawn = tryDrawing(population);
      if (drawn != Status.UNKNOWN) {
        return drawn;
      }
      search = bench.classifier().search(population.values(), OptionalInt.empty());
    }
    if (search.solution().isEmpty()) {
      return search.answer() == SatSolver.Answer.UNSATISFIABLE ? Status.INFEASIBLE : Status.UNKNOWN;
    }
    SampleValidator.Inspection inspection =
        bench.inspector().inspect(search.solution().get().roots(), population.values());
    if (inspection.objections().isEmpty()) {
      return Status.FEASIBLE;
    }
    if (search.certain()) {
      throw inspection.disagreement();
    }
    return solved.found().containsKey(population.values())
        ? tryDrawing(population)
        : Status.UNKNOWN;
  }

  /**
   * Looks for a model at a few totals; if those are all, none is a proof. Terms are met sooner by
   * large models, so it starts with those where they are cheap.
   */
  private Status tryDrawing(StratumSpace population) {
    Range totals = population.space().totals();
    int span = totals.max() - totals.min();
    int tries = Math.min(span + 1, TOTALS_TRIED);
    boolean largestFirst = totals.max() <= SMALL_SCOPE && !tract.terms().isEmpty();
    boolean proved = tries == span + 1;
    for (int i = 0; i < tries; i++) {
      int step = i * span / Math.max(1, tries - 1);
      CountDraws draws =
          population.counts(largestFirst ? totals.max() - step : totals.min() + step);
      Optional<Counts> counts = draws.next();
      if (counts.isPresent()) {
        population.confirm(counts.get());
        return Status.FEASIBLE;
      }
      proved &= draws.fairness() == Fairness.EXACT;
    }
    return proved || totals.isEmpty() ? Status.INFEASIBLE : Status.UNKNOWN;
  }

  BadInputException noModel() {
    List<String> conflict = conflicts().explain(List.of());
    return new BadInputException(
        tract.scope().declared().position(),
        "no valid model is in scope"
            + (conflict.isEmpty() ? "" : "; these cannot all hold: " + String.join(", ", conflict))
            + Stream.concat(
                    SuiteNotes.defaultValues(tract, conflict).stream(),
                    SuiteNotes.impossibleClasses(bench).stream())
                .map(note -> "\n" + note)
                .collect(Collectors.joining()));
  }

  ConflictExplainer conflicts() {
    return new ConflictExplainer(tract, bench.library(), bench.sampling().solverBudget());
  }

  private Suite suite(
      TermGrid grid,
      Map<StratumSpace, Status> statuses,
      boolean unlisted,
      Optional<Corpus> corpus) {
    Map<StratumSpace, BigFraction> weights = new LinkedHashMap<>();
    statuses.forEach(
        (population, status) ->
            weights.put(
                population,
                status == Status.INFEASIBLE ? BigFraction.ZERO : grid.weight(population.values())));
    // Values that the solver may have missed count as much as the heaviest stratum.
    BigFraction missed =
        unlisted
            ? weights.values().stream().max(Comparator.naturalOrder()).orElse(BigFraction.ONE)
            : BigFraction.ZERO;
    Optional<Suite.CorpusWeights> counted = Optional.empty();
    if (corpus.isPresent()) {
      Set<String> open = new HashSet<>(unlisted ? Set.of(UNLISTED) : Set.of());
      statuses.keySet().stream()
          .filter(population -> statuses.get(population) != Status.INFEASIBLE)
          .forEach(population -> open.add(population.id()));
      Corpus.Census census = corpus.get().census(open);
      weights.replaceAll((population, given) -> census.weight(population.id()));
      missed = census.weight(UNLISTED);
      notes.addAll(census.notes());
      counted = Optional.of(census.source());
    }
    BigFraction sum = weights.values().stream().reduce(missed, BigFraction::add);
    if (sum.equals(BigFraction.ZERO)) {
      throw new BadInputException(
          Position.of(tract.file()),
          "the terms' probabilities give weight 0 to every stratum that has models");
    }
    int feasible = Collections.frequency(statuses.values(), Status.FEASIBLE);
    ConflictExplainer conflicts = statuses.containsValue(Status.INFEASIBLE) ? conflicts() : null;
    SamplingOptions sampling = bench.sampling();
    List<Stratum> strata = new ArrayList<>();
    notes.addAll(0, SuiteNotes.of(bench));
    statuses.forEach(
        (population, status) -> {
          BigFraction weight = weights.get(population).divide(sum);
          strata.add(
              new Stratum(
                  population.id(),
                  grid.labels(population.values()),
                  weight.doubleValue(),
                  status == Status.FEASIBLE ? sampling.sizing().draws(weight, feasible) : 0,
                  List.of(),
                  status,
                  status == Status.INFEASIBLE ? conflicts.explain(population.values()) : List.of(),
                  Fairness.UNCONFIRMED));
          if (status == Status.UNKNOWN) {
            notes.add(SuiteNotes.undecided(population));
          } else if (tract.terms().isEmpty()) {
            SuiteNotes.ruledOut(bench, population).ifPresent(notes::add);
          }
        });
    SuiteNotes.defaultValues(
            tract, strata.stream().flatMap(stratum -> stratum.conflict().stream()).toList())
        .ifPresent(notes::add);
    if (unlisted) {
      strata.add(
          new Stratum(
              UNLISTED,
              grid.unknownLabels(),
              missed.divide(sum).doubleValue(),
              0,
              List.of(),
              Status.UNKNOWN,
              List.of(),
              Fairness.UNCONFIRMED));
      notes.add(
          "The solver ran out of budget before it had found every value of the integer terms; give them bins, or raise --solver-budget.");
    }
    Suite suite = bench.suite(notes, strata);
    return counted.map(suite::with).orElse(suite);
  }
}
