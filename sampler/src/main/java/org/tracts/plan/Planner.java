package org.tracts.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.math3.fraction.BigFraction;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.population.Population;
import org.tracts.population.StratumSampler;
import org.tracts.population.TermGrid;
import org.tracts.progress.Progress;
import org.tracts.sampling.SamplingContext;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/** Has a population decide which strata have models, and gives each its weight and size. */
final class Planner {
  private final Population population;
  private final Tract tract;
  private final SamplingOptions options;
  private final TermGrid grid;
  private final Map<StratumSampler, Status> statuses = new LinkedHashMap<>();
  private final Map<StratumSampler, List<String>> conflicts = new HashMap<>();
  private final List<String> notes = new ArrayList<>();

  Planner(Population population) {

    this.tract = population.context().tract();
    this.options = population.context().options();
    this.grid = new TermGrid(tract);
    this.population = JavaTermPopulation.around(population, grid);
  }

  Plan plan() {
    Optional<Corpus> corpus = Corpus.of(tract, options.threads());
    Population.Survey survey =
        population
            .context()
            .progress()
            .phase("Finding strata", Progress.UNKNOWN, () -> population.survey(grid));
    decide(survey);
    if (survey.complete() && statuses.values().stream().allMatch(Status.INFEASIBLE::equals)) {
      throw SuiteNotes.noModel(population);
    }
    List<String> open = new ArrayList<>(survey.complete() ? List.of() : List.of(TermGrid.UNLISTED));
    statuses.forEach(
        (stratum, status) -> {
          if (status != Status.INFEASIBLE) {
            open.add(stratum.id());
          }
        });
    Optional<Corpus.Census> census = corpus.map(models -> models.census(Set.copyOf(open)));
    census.ifPresent(counted -> notes.addAll(counted.notes()));
    Map<String, BigFraction> weights = new HashMap<>();
    open.forEach(id -> weights.put(id, BigFraction.ZERO));
    if (census.isPresent()) {
      weights.replaceAll((id, none) -> census.get().weight(id));
    } else if (!tract.termNames().isEmpty()
        && !tract.scope().examples().isEmpty()
        && tract.terms().stream().allMatch(term -> term.probabilities().isEmpty())) {
      addLearnt(weights);
    } else {
      addDeclared(weights);
    }
    Suite suite = suite(normalised(weights));
    return new Plan(
        census.map(counted -> suite.with(counted.source())).orElse(suite),
        options,
        survey.strata().stream().map(stratum -> new Plan.Source(population, stratum)).toList());
  }

  static List<Status> decide(List<StratumSampler> strata, SamplingContext context) {
    int threads = context.options().threads();
    context
        .progress()
        .map(
            "Planning",
            threads,
            strata,
            stratum -> {
              stratum.probe();
              return stratum;
            });
    return context.progress().map("Solving", threads, strata, StratumSampler::decide);
  }

  private void decide(Population.Survey survey) {
    List<Status> decided = decide(survey.strata(), population.context());
    boolean undefinedListed = survey.undefinedListed();
    for (int i = 0; i < decided.size(); i++) {
      StratumSampler stratum = survey.strata().get(i);
      // An undefined value is listed only where it has models.
      if (decided.get(i) == Status.FEASIBLE || !stratum.values().contains(TermValue.UNDEFINED)) {
        statuses.put(stratum, decided.get(i));
      } else {
        undefinedListed &= decided.get(i) == Status.INFEASIBLE;
      }
    }
    List<StratumSampler> empty =
        Lists.filter(survey.strata(), stratum -> statuses.get(stratum) == Status.INFEASIBLE);
    List<Optional<List<String>>> causes =
        population
            .context()
            .progress()
            .map("Explaining", 1, empty, stratum -> population.conflict(stratum.values()));
    for (int i = 0; i < empty.size(); i++) {
      if (causes.get(i).isPresent()) {
        conflicts.put(empty.get(i), causes.get(i).get());
      } else {
        statuses.put(empty.get(i), Status.UNKNOWN);
      }
    }
    if (!undefinedListed) {
      notes.add(
          "The solver could not rule out every model on which a term is undefined. It found none outside the strata listed, and none is drawn.");
    }
  }

  /** Each stratum's share of the examples, with one more example that is spread over all. */
  private void addLearnt(Map<String, BigFraction> weights) {
    Judge judge = new Judge(tract);
    weights.replaceAll((id, none) -> new BigFraction(1, weights.size()));
    int outside = 0;
    for (Model example : tract.scope().examples().models()) {
      // A term in Java need not cope with an invalid model.
      if (!tract.code().terms().isEmpty() && !judge.source(example).violations().isEmpty()) {
        continue;
      }
      String id = TermGrid.id(judge.stratum(example));
      boolean listed = statuses.keySet().stream().anyMatch(stratum -> stratum.id().equals(id));
      if (weights.computeIfPresent(listed ? id : TermGrid.UNLISTED, (key, weight) -> weight.add(1))
          == null) {
        outside++;
      }
    }
    notes.add(
        "The weights are the strata's shares of the examples, smoothed so that none is 0."
            + (outside == 0
                ? ""
                : String.format(
                    Locale.ROOT,
                    " They leave out %,d of the %,d, whose strata have no model in scope.",
                    outside,
                    tract.scope().examples().all().size())));
  }

  /** Values that the solver may have missed count as much as the heaviest stratum. */
  private void addDeclared(Map<String, BigFraction> weights) {
    statuses
        .keySet()
        .forEach(
            stratum ->
                weights.computeIfPresent(
                    stratum.id(), (id, none) -> grid.weight(stratum.values())));
    BigFraction heaviest =
        statuses.isEmpty()
            ? BigFraction.ONE
            : weights.values().stream().max(Comparator.naturalOrder()).orElseThrow();
    weights.replace(TermGrid.UNLISTED, heaviest);
  }

  private Map<String, BigFraction> normalised(Map<String, BigFraction> weights) {
    BigFraction sum = weights.values().stream().reduce(BigFraction.ZERO, BigFraction::add);
    if (sum.equals(BigFraction.ZERO)) {
      throw new BadInputException(
          Position.of(tract.file()),
          "the terms' probabilities give weight 0 to every stratum that has models");
    }
    weights.replaceAll((id, weight) -> weight.divide(sum));
    return weights;
  }

  private Suite suite(Map<String, BigFraction> weights) {
    int feasible = Collections.frequency(statuses.values(), Status.FEASIBLE);
    List<Stratum> strata = new ArrayList<>();
    statuses.forEach(
        (stratum, status) -> {
          BigFraction weight = weights.getOrDefault(stratum.id(), BigFraction.ZERO);
          strata.add(
              Stratum.planned(
                  stratum.id(),
                  grid.labels(stratum.values()),
                  weight.doubleValue(),
                  status == Status.FEASIBLE ? options.sizing().draws(weight, feasible) : 0,
                  status,
                  conflicts.getOrDefault(stratum, List.of())));
          if (status != Status.UNKNOWN && tract.termNames().isEmpty()) {
            stratum.note().ifPresent(notes::add);
          }
        });
    notes.addAll(
        SuiteNotes.undecided(
            statuses.keySet().stream()
                .filter(stratum -> statuses.get(stratum) == Status.UNKNOWN)
                .toList()));
    notes.addAll(0, SuiteNotes.of(population));
    SuiteNotes.defaultValues(
            tract, strata.stream().flatMap(stratum -> stratum.conflict().stream()).toList())
        .ifPresent(notes::add);
    if (weights.containsKey(TermGrid.UNLISTED)) {
      strata.add(
          Stratum.planned(
              TermGrid.UNLISTED,
              grid.unknownLabels(),
              weights.get(TermGrid.UNLISTED).doubleValue(),
              0,
              Status.UNKNOWN,
              List.of()));
      notes.add(
          "The solver ran out of budget before it had found every value of the integer terms; give them bins, or raise --solver-budget.");
    }
    return population.context().suite(notes, strata);
  }
}
