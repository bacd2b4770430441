package org.tracts.population.uniform;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import org.tracts.circuit.SatSolver;
import org.tracts.counts.CountSampler;
import org.tracts.counts.CountSpace;
import org.tracts.counts.Counts;
import org.tracts.counts.ImpossibleClasses;
import org.tracts.population.DrawGroup;
import org.tracts.population.Seeds;
import org.tracts.population.StratumSampler;
import org.tracts.population.uniform.components.Component;
import org.tracts.population.uniform.components.Witnesses;
import org.tracts.population.uniform.components.WorkBudget;
import org.tracts.sampling.SampleValidator;
import org.tracts.sampling.SamplingContext;
import org.tracts.scope.Range;
import org.tracts.strata.Classifier;
import org.tracts.strata.FixedCountProblem;
import org.tracts.suite.Fairness;
import org.tracts.suite.Status;
import org.tracts.tract.TermValue;
import org.tracts.universe.ModelDecoder;

/** The models of one stratum, by their object counts. Threads share it. */
final class UniformStratum implements StratumSampler, CountSampler.Feasibility {
  private static final int TOTALS_TRIED = 12;

  /** How many draws the filters may turn down before some counts are given up on. */
  private static final int PROBES = 300;

  private static final int PILOT_COUNTS = 6;
  private static final int PILOT_CONFLICTS = 100;

  private record Finding(CountSampler.Verdict verdict, List<Witnesses.Witness> witnesses) {}

  private final UniformPopulation population;
  private final SamplingContext context;
  private final Classifier.Strata solved;
  private final String id;
  private final List<TermValue> values;
  private final CircuitCache problems;
  private final Map<Counts, Finding> findings = new ConcurrentHashMap<>();
  private final Set<String> starving = new ConcurrentSkipListSet<>();

  private CountSpace space;
  private volatile boolean ranOutOfBudget;
  private volatile boolean outOfTime;

  /** {@code solved} is what the solver has said of all strata. */
  UniformStratum(
      UniformPopulation population,
      CircuitCache problems,
      Classifier.Strata solved,
      List<TermValue> values,
      String id) {
    this.population = population;
    this.context = population.context();
    this.problems = problems;
    this.solved = solved;
    this.id = id;
    this.values = values;
  }

  UniformPopulation population() {
    return population;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public List<TermValue> values() {
    return values;
  }

  @Override
  public Status decide() {
    Optional<Status> status = context.limit().attempt(this::search);
    outOfTime = status.isEmpty();
    return status.orElse(Status.UNKNOWN);
  }

  private Status search() {
    Classifier.Search search = solved.found().get(values);
    if (search == null) {
      Status drawn = solved.complete() ? Status.INFEASIBLE : tryDrawing();
      if (drawn != Status.UNKNOWN) {
        return drawn;
      }
      search = context.classifier().search(values, OptionalInt.empty());
    }
    if (search.solution().isEmpty()) {
      return search.answer() == SatSolver.Answer.UNSATISFIABLE ? Status.INFEASIBLE : Status.UNKNOWN;
    }
    SampleValidator.Validation validation =
        context.validator().validate(search.solution().get().roots(), values);
    if (validation.objections().isEmpty()) {
      return Status.FEASIBLE;
    }
    if (search.certain()) {
      throw validation.disagreement();
    }
    return solved.found().containsKey(values) ? tryDrawing() : Status.UNKNOWN;
  }

  /**
   * Looks for a model at a few totals; if those are all, none is a proof. Terms are met sooner by
   * large models, so it starts with those where they are cheap.
   */
  private Status tryDrawing() {
    Range totals = space().totals();
    int span = totals.max() - totals.min();
    int tries = Math.min(span + 1, TOTALS_TRIED);
    boolean largestFirst = totals.max() <= UniformPopulation.SMALL_SCOPE && !values.isEmpty();
    boolean proved = tries == span + 1;
    for (int i = 0; i < tries; i++) {
      int step = i * span / Math.max(1, tries - 1);
      CountSampler draws = counts(largestFirst ? totals.max() - step : totals.min() + step);
      Optional<Counts> counts = draws.next();
      if (counts.isPresent()) {
        confirm(counts.get());
        return Status.FEASIBLE;
      }
      proved &= draws.fairness() == Fairness.EXACT;
    }
    return proved || totals.isEmpty() ? Status.INFEASIBLE : Status.UNKNOWN;
  }

  @Override
  public String whyUndecided() {
    if (outOfTime) {
      return OUT_OF_TIME;
    }
    return starving.isEmpty()
        ? "the solver ran out of budget. Raise --solver-budget, or narrow the scope."
        : String.join(" and ", starving)
            + " turned down every draw. Choose scope.values that it accepts, or restate it.";
  }

  @Override
  public Optional<String> note() {
    List<String> names =
        space().ruledOut().stream().map(context.tract().source().metamodel()::name).toList();
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(ImpossibleClasses.note(names, "the invariants rule it out in this scope"));
  }

  @Override
  public Schedule schedule(int draws, int threads) {
    CountAssignments counts = new CountAssignments(this, draws, threads);
    List<DrawGroup> groups = counts.groups();
    return new Schedule(
        groups,
        counts.fairness(),
        groups.isEmpty()
            ? undecidedNote()
            : "Stratum " + id + " is unconfirmed: " + whyUnconfirmed(counts.fairness()));
  }

  /** {@code counts} is the fairness of the first two steps of the draws. */
  private String whyUnconfirmed(Fairness counts) {
    if (!starving.isEmpty()) {
      return "some object counts were given up on, because "
          + String.join(" and ", starving)
          + " turned down every draw.";
    }
    if (ranOutOfBudget) {
      return "the solver could not decide some object counts. Raise --solver-budget, or narrow the scope.";
    }
    return counts == Fairness.UNCONFIRMED
        ? "so few object counts have a model that they could only be approximated. In scope.objects, give 0 to the classes that do not matter."
        : "some random walks did not pass the test of convergence. Fewer objects or values would help.";
  }

  /**
   * The counts worth trying. Where a pilot finds most of them hard to rule out one by one, the
   * solver is first asked how many objects of each class the stratum allows at all.
   */
  synchronized CountSpace space() {
    if (space == null) {
      space =
          isMostlyEmpty()
              ? new CountSpace(context.tract().scope(), population.bounds(values))
              : population.space;
    }
    return space;
  }

  private boolean isMostlyEmpty() {
    Range totals = population.space.totals();
    if (totals.isEmpty()
        || totals.max() > UniformPopulation.SMALL_SCOPE
        || values.isEmpty() && context.tract().source().all().isEmpty()) {
      return false;
    }
    SplittableRandom random = new SplittableRandom(0);
    Witnesses glance = new Witnesses(PILOT_CONFLICTS);
    int misses = 0;
    for (int i = 1; i <= PILOT_COUNTS && misses >= i - 3; i++) {
      int total = totals.min() + i * (totals.max() - totals.min()) / (PILOT_COUNTS + 1);
      boolean hasModel =
          population
              .space
              .grow(total, random)
              .map(Counts::new)
              .flatMap(counts -> Component.split(problems.get(counts), values))
              .filter(
                  parts ->
                      parts.stream()
                          .allMatch(
                              part -> glance.of(part).answer() == SatSolver.Answer.SATISFIABLE))
              .isPresent();
      misses += hasModel ? 0 : 1;
    }
    return misses >= PILOT_COUNTS - 2;
  }

  CountSampler counts(int total) {
    return new CountSampler(
        space(), total, this, Seeds.of(context.options().seed(), id, Seeds.Purpose.COUNTS, total));
  }

  /** The {@code index}th supply of models with counts that {@link #admits} said yes to. */
  FixedCountSampler batch(Counts counts, int index, WorkBudget budget) {
    return batch(
        counts,
        findings.get(counts).witnesses(),
        budget,
        Seeds.of(context.options().seed(), id, Seeds.Purpose.MODELS, counts.digest(), index));
  }

  /** Shows the judge a model with counts that {@link #admits} said yes to, if no probe has. */
  private void confirm(Counts counts) {
    FixedCountProblem problem = problems.get(counts);
    if (!problem.filters().isEmpty()) {
      return;
    }
    int[] assignment = problem.layout().draw(new SplittableRandom(0));
    Iterator<Witnesses.Witness> witnesses = findings.get(counts).witnesses().iterator();
    Component.split(problem, values)
        .orElseThrow()
        .forEach(component -> component.write(witnesses.next().state(), assignment));
    SampleValidator.Validation validation =
        context
            .validator()
            .validate(
                ModelDecoder.assemble(problem.layout(), assignment, new SplittableRandom(0)),
                values);
    if (!validation.objections().isEmpty()) {
      throw validation.disagreement();
    }
  }

  private FixedCountSampler batch(
      Counts counts,
      List<Witnesses.Witness> witnesses,
      WorkBudget budget,
      SplittableRandom random) {
    return new FixedCountSampler(
        problems.get(counts), values, witnesses, context.validator(), random, budget);
  }

  @Override
  public CountSampler.Verdict admits(Counts counts) {
    if (!findings.containsKey(counts)) {
      findings.put(counts, examine(counts));
    }
    return findings.get(counts).verdict();
  }

  private Finding examine(Counts counts) {
    FixedCountProblem problem = problems.get(counts);
    Optional<List<Component>> components = Component.split(problem, values);
    if (components.isEmpty()) {
      return new Finding(CountSampler.Verdict.NO, List.of());
    }
    SplittableRandom random = Seeds.of(0, id, Seeds.Purpose.WITNESS, counts.digest());
    List<Witnesses.Witness> witnesses = new ArrayList<>();
    for (Component component : components.get()) {
      witnesses.add(population.witnesses.of(component));
      if (witnesses.get(witnesses.size() - 1).answer() == SatSolver.Answer.UNSATISFIABLE) {
        return new Finding(CountSampler.Verdict.NO, List.of());
      }
    }
    if (witnesses.stream()
        .anyMatch(witness -> witness.answer() == SatSolver.Answer.OUT_OF_BUDGET)) {
      ranOutOfBudget = true;
      return new Finding(CountSampler.Verdict.DOUBT, List.of());
    }
    if (!problem.filters().isEmpty()) {
      FixedCountSampler probe = batch(counts, witnesses, WorkBudget.APPROXIMATE, random);
      if (probe.next(PROBES).isEmpty()) {
        starving.add(probe.strictestFilter());
        return new Finding(CountSampler.Verdict.DOUBT, List.of());
      }
    }
    return new Finding(CountSampler.Verdict.YES, witnesses);
  }

  @Override
  public Classifier.Search search(int total) {
    return context.classifier().search(values, OptionalInt.of(total));
  }
}
