package org.tracts.sampler;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.tracts.circuit.SatSolver;
import org.tracts.counts.CountDraws;
import org.tracts.counts.CountSpace;
import org.tracts.counts.Counts;
import org.tracts.lanes.Component;
import org.tracts.lanes.Witnesses;
import org.tracts.lanes.WorkBudget;
import org.tracts.scope.Range;
import org.tracts.strata.Classifier;
import org.tracts.strata.FixedCountProblem;
import org.tracts.tract.TermValue;
import org.tracts.universe.ModelDecoder;

/** The models of one stratum, by their object counts. Threads share it. */
final class StratumSpace implements CountDraws.Oracle {
  /** How many draws the filters may turn down before some counts are given up on. */
  private static final int PROBES = 300;

  private static final int PILOT_COUNTS = 6;
  private static final int PILOT_CONFLICTS = 100;

  private record Finding(CountDraws.Verdict verdict, List<Witnesses.Witness> witnesses) {}

  private final SamplingContext bench;
  private final String id;
  private final List<TermValue> values;
  private final CircuitCache problems;
  private final Map<Counts, Finding> findings = new ConcurrentHashMap<>();
  private final Set<String> starving = new java.util.concurrent.ConcurrentSkipListSet<>();

  private CountSpace space;
  private volatile boolean ranOutOfBudget;

  StratumSpace(SamplingContext bench, CircuitCache problems, List<TermValue> values) {
    this(bench, problems, values, idOf(values));
  }

  StratumSpace(SamplingContext bench, CircuitCache problems, List<TermValue> values, String id) {
    this.bench = bench;
    this.problems = problems;
    this.id = id;
    this.values = values;
  }

  static String idOf(List<TermValue> values) {
    return values.isEmpty()
        ? "all"
        : values.stream().map(TermValue::toString).collect(Collectors.joining(","));
  }

  SamplingContext bench() {
    return bench;
  }

  String id() {
    return id;
  }

  List<TermValue> values() {
    return values;
  }

  /** Whether the solver left some counts undecided. */
  boolean ranOutOfBudget() {
    return ranOutOfBudget;
  }

  /** The filters because of which some counts were given up on. */
  Set<String> starving() {
    return starving;
  }

  /**
   * The counts worth trying. Where a pilot finds most of them hard to rule out one by one, the
   * solver is first asked how many objects of each class the stratum allows at all.
   */
  synchronized CountSpace space() {
    if (space == null) {
      space =
          isMostlyEmpty()
              ? new CountSpace(bench.tract().scope(), bench.bounds(values))
              : bench.space();
    }
    return space;
  }

  private boolean isMostlyEmpty() {
    Range totals = bench.space().totals();
    if (totals.isEmpty()
        || totals.max() > Planner.SMALL_SCOPE
        || values.isEmpty() && bench.tract().source().all().isEmpty()) {
      return false;
    }
    SplittableRandom random = new SplittableRandom(0);
    Witnesses glance = new Witnesses(PILOT_CONFLICTS);
    int misses = 0;
    for (int i = 1; i <= PILOT_COUNTS && misses >= i - 3; i++) {
      int total = totals.min() + i * (totals.max() - totals.min()) / (PILOT_COUNTS + 1);
      boolean hasModel =
          bench
              .space()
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

  CountDraws counts(int total) {
    return new CountDraws(
        space(), total, this, Seeds.of(bench.sampling().seed(), id, Seeds.Purpose.COUNTS, total));
  }

  /** The {@code index}th supply of models with counts that {@link #admits} said yes to. */
  Batch batch(Counts counts, int index, WorkBudget effort) {
    return batch(
        counts,
        findings.get(counts).witnesses(),
        effort,
        Seeds.of(bench.sampling().seed(), id, Seeds.Purpose.MODELS, counts.digest(), index));
  }

  /** Shows the judge a model with counts that {@link #admits} said yes to, if no probe has. */
  void confirm(Counts counts) {
    FixedCountProblem problem = problems.get(counts);
    if (!problem.filters().isEmpty()) {
      return;
    }
    int[] assignment = problem.layout().draw(new SplittableRandom(0));
    Iterator<Witnesses.Witness> witnesses = findings.get(counts).witnesses().iterator();
    Component.split(problem, values)
        .orElseThrow()
        .forEach(component -> component.write(witnesses.next().state(), assignment));
    SampleValidator.Inspection inspection =
        bench
            .inspector()
            .inspect(
                ModelDecoder.assemble(problem.layout(), assignment, new SplittableRandom(0)),
                values);
    if (!inspection.objections().isEmpty()) {
      throw inspection.disagreement();
    }
  }

  private Batch batch(
      Counts counts,
      List<Witnesses.Witness> witnesses,
      WorkBudget effort,
      SplittableRandom random) {
    return new Batch(problems.get(counts), values, witnesses, bench.inspector(), random, effort);
  }

  @Override
  public CountDraws.Verdict admits(Counts counts) {
    if (!findings.containsKey(counts)) {
      findings.put(counts, examine(counts));
    }
    return findings.get(counts).verdict();
  }

  private Finding examine(Counts counts) {
    FixedCountProblem problem = problems.get(counts);
    Optional<List<Component>> components = Component.split(problem, values);
    if (components.isEmpty()) {
      return new Finding(CountDraws.Verdict.NO, List.of());
    }
    SplittableRandom random = Seeds.of(0, id, Seeds.Purpose.WITNESS, counts.digest());
    List<Witnesses.Witness> witnesses = new ArrayList<>();
    for (Component component : components.get()) {
      witnesses.add(bench.witnesses().of(component));
      if (witnesses.get(witnesses.size() - 1).answer() == SatSolver.Answer.UNSATISFIABLE) {
        return new Finding(CountDraws.Verdict.NO, List.of());
      }
    }
    if (witnesses.stream()
        .anyMatch(witness -> witness.answer() == SatSolver.Answer.OUT_OF_BUDGET)) {
      ranOutOfBudget = true;
      return new Finding(CountDraws.Verdict.DOUBT, List.of());
    }
    if (!problem.filters().isEmpty()) {
      Batch probe = batch(counts, witnesses, WorkBudget.APPROXIMATE, random);
      if (probe.next(PROBES).isEmpty()) {
        starving.add(probe.strictestFilter());
        return new Finding(CountDraws.Verdict.DOUBT, List.of());
      }
    }
    return new Finding(CountDraws.Verdict.YES, witnesses);
  }

  @Override
  public Classifier.Search search(int total) {
    return bench.classifier().search(values, OptionalInt.of(total));
  }
}
