package org.tracts.population.uniform;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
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
import org.tracts.input.BadInputException;
import org.tracts.population.DrawGroup;
import org.tracts.population.Seeds;
import org.tracts.population.StratumSampler;
import org.tracts.population.uniform.components.Component;
import org.tracts.population.uniform.components.Witnesses;
import org.tracts.sampling.SampleValidator;
import org.tracts.sampling.SamplingContext;
import org.tracts.scope.Range;
import org.tracts.strata.Classifier;
import org.tracts.strata.FixedCountProblem;
import org.tracts.suite.Status;
import org.tracts.tract.TermValue;
import org.tracts.universe.ModelDecoder;

/** The models of one stratum, by their object counts. Threads share it. */
final class UniformStratum implements StratumSampler {
  private static final int TOTALS_TRIED = 12;

  /** How many draws the filters may turn down before planning passes some counts over. */
  private static final int PLANNING_PROBES = 300;

  /** The same before drawing refuses. */
  private static final int PROBES = 5_000;

  private static final String SWITCH =
      "set 'population: generative' in the tract, or pass --population generative";
  private static final String RARE = "rejection sampling finds too few valid models";

  private static final int PILOT_COUNTS = 6;
  private static final int PILOT_CONFLICTS = 100;

  /** {@code doubt} says why, if the verdict is in doubt. */
  private record Finding(CountSampler.Verdict verdict, String doubt) {}

  /**
   * What a glance at a few object counts shows.
   *
   * @param drawn counts of which it drew a model, on which no filter has a say
   */
  private record Pilot(int misses, Optional<Counts> drawn) {}

  /** Answers a {@link CountSampler}'s questions, with so many probes of the filters. */
  private final class Examiner implements CountSampler.Feasibility {
    private final int probes;

    Examiner(int probes) {
      this.probes = probes;
    }

    @Override
    public CountSampler.Verdict admits(Counts counts) {
      Finding finding = findings.get(counts);
      if (finding == null || finding.verdict() == CountSampler.Verdict.DOUBT) {
        finding = examine(counts, probes);
        findings.put(counts, finding);
      }
      return finding.verdict();
    }

    @Override
    public Classifier.Search search(int total) {
      return context.classifier().search(values, OptionalInt.of(total));
    }
  }

  private final UniformPopulation population;
  private final SamplingContext context;
  private final Classifier.Strata solved;
  private final String id;
  private final List<TermValue> values;
  private final CircuitCache problems;
  private final Map<Counts, Finding> findings = new ConcurrentHashMap<>();
  private final Set<String> starving = new ConcurrentSkipListSet<>();

  private CountSpace space;
  private volatile Pilot pilot;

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
    if (pilot != null && pilot.drawn().isPresent()) {
      confirm(pilot.drawn().get());
      return Status.FEASIBLE;
    }
    Classifier.Search search = solved.found().get(values);
    if (search == null) {
      Status drawn = solved.complete() ? Status.INFEASIBLE : byDrawing();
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
    if (search.certain() && !validation.encodable().isEmpty()) {
      throw validation.disagreement();
    }
    return solved.found().containsKey(values) ? byDrawing() : Status.UNKNOWN;
  }

  /** A suite of the solver's solutions needs no draws, so their refusal leaves it to the solver. */
  private Status byDrawing() {
    try {
      return tryDrawing();
    } catch (BadInputException refusal) {
      if (context.options().method().drawsIndependently()) {
        throw refusal;
      }
      return Status.UNKNOWN;
    }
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
      int total = largestFirst ? totals.max() - step : totals.min() + step;
      CountSampler.Draw draw = counts(total, context.seed(), PLANNING_PROBES).any();
      if (draw.verdict() == CountSampler.Verdict.YES) {
        confirm(draw.counts().orElseThrow());
        return Status.FEASIBLE;
      }
      proved &= draw.verdict() == CountSampler.Verdict.NO;
    }
    return proved || totals.isEmpty() ? Status.INFEASIBLE : Status.UNKNOWN;
  }

  @Override
  public String whyUndecided() {
    if (outOfTime) {
      return OUT_OF_TIME + " The generative population needs the solver less: " + SWITCH + ".";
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
  public List<DrawGroup> schedule(int draws, int threads) {
    return new CountAssignments(this, context.seed(), draws, threads).groups();
  }

  @Override
  public Draw drawAnother(long key) {
    long seed = Seeds.of(context.seed(), id, Seeds.Purpose.REDRAW, key).nextLong();
    List<byte[]> drawn = new ArrayList<>();
    new CountAssignments(this, seed, 1, 1)
        .groups()
        .get(0)
        .draw(Set.of(0), batch -> drawn.add(batch.get(0).xmi()));
    return new Draw(drawn.get(0), false);
  }

  /** The error for a draw of counts that ended in doubt. */
  BadInputException refusal(int total, CountSampler.Draw draw) {
    return refusal(
        total,
        draw.counts()
            .map(counts -> findings.get(counts).doubt())
            .orElse("too few combinations of object counts have a model"));
  }

  /** The error for counts whose models could not be drawn; {@code filter} turned them down. */
  BadInputException refusal(Counts counts, Optional<String> filter) {
    return refusal(
        Arrays.stream(counts.toArray()).sum(), filter.map(UniformStratum::starved).orElse(RARE));
  }

  private BadInputException refusal(int total, String why) {
    return new BadInputException(
        context.tract().scope().declared().position(),
        String.format(
            Locale.ROOT,
            "the uniform population cannot draw stratum %s exactly: with %,d objects, %s.\nNarrow the scope, or %s.",
            id,
            total,
            why,
            SWITCH));
  }

  private static String starved(String filter) {
    return filter + " turns down nearly every draw of some object counts";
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
    return pilot().misses() >= PILOT_COUNTS - 2;
  }

  /** Whether a pilot has a model of the stratum. The scope must be small. */
  boolean isShownByPilot() {
    return !population.space.totals().isEmpty() && pilot().drawn().isPresent();
  }

  private Pilot pilot() {
    if (pilot != null) {
      return pilot;
    }
    Range totals = population.space.totals();
    SplittableRandom random = new SplittableRandom(0);
    Witnesses glance = Witnesses.hasty(PILOT_CONFLICTS);
    int misses = 0;
    Optional<Counts> drawn = Optional.empty();
    for (int i = 1; i <= PILOT_COUNTS && misses >= i - 3; i++) {
      int total = totals.min() + i * (totals.max() - totals.min()) / (PILOT_COUNTS + 1);
      Optional<Counts> counts = population.space.grow(total, random).map(Counts::new);
      Witnesses.Kind kind =
          counts
              .flatMap(some -> problems.components(some, values))
              .map(parts -> worst(parts, glance))
              .orElse(Witnesses.Kind.NONE);
      misses += kind == Witnesses.Kind.DRAWN || kind == Witnesses.Kind.RARE ? 0 : 1;
      if (kind == Witnesses.Kind.DRAWN && problems.get(counts.get()).filters().isEmpty()) {
        drawn = counts;
      }
    }
    pilot = new Pilot(misses, drawn);
    return pilot;
  }

  private static Witnesses.Kind worst(List<Component> parts, Witnesses witnesses) {
    Witnesses.Kind worst = Witnesses.Kind.DRAWN;
    for (Component part : parts) {
      Witnesses.Kind kind = witnesses.of(part).kind();
      if (kind == Witnesses.Kind.NONE || kind == Witnesses.Kind.UNDECIDED) {
        return kind;
      }
      worst = kind == Witnesses.Kind.RARE ? kind : worst;
    }
    return worst;
  }

  CountSampler counts(int total, long seed) {
    return counts(total, seed, PROBES);
  }

  private CountSampler counts(int total, long seed, int probes) {
    return new CountSampler(
        space(), total, new Examiner(probes), Seeds.of(seed, id, Seeds.Purpose.COUNTS, total));
  }

  /** The {@code index}th supply of models with counts that have some. */
  FixedCountSampler batch(Counts counts, long seed, int index) {
    return batch(counts, Seeds.of(seed, id, Seeds.Purpose.MODELS, counts.digest(), index));
  }

  private FixedCountSampler batch(Counts counts, SplittableRandom random) {
    return new FixedCountSampler(
        problems.get(counts),
        problems.components(counts, values).orElseThrow(),
        values,
        context.validator(),
        random,
        () -> refusal(counts, Optional.empty()));
  }

  /** Shows the judge a model with counts that have some, if no probe has. */
  private void confirm(Counts counts) {
    FixedCountProblem problem = problems.get(counts);
    if (!problem.filters().isEmpty()) {
      return;
    }
    int[] assignment = problem.layout().draw(new SplittableRandom(0));
    problems
        .components(counts, values)
        .orElseThrow()
        .forEach(part -> part.write(population.witnesses.of(part).state(), assignment));
    SampleValidator.Validation validation =
        context
            .validator()
            .validate(
                ModelDecoder.assemble(problem.layout(), assignment, new SplittableRandom(0)),
                values);
    if (!validation.encodable().isEmpty()) {
      throw validation.disagreement();
    }
  }

  /**
   * Whether some counts have a model.
   *
   * @throws BadInputException if their models are beyond rejection sampling
   */
  private Finding examine(Counts counts, int probes) {
    FixedCountProblem problem = problems.get(counts);
    Optional<List<Component>> components = problems.components(counts, values);
    if (components.isEmpty()) {
      return new Finding(CountSampler.Verdict.NO, "");
    }
    Set<Witnesses.Kind> kinds = EnumSet.noneOf(Witnesses.Kind.class);
    for (Component component : components.get()) {
      kinds.add(population.witnesses.of(component).kind());
      if (kinds.contains(Witnesses.Kind.NONE)) {
        return new Finding(CountSampler.Verdict.NO, "");
      }
    }
    if (kinds.contains(Witnesses.Kind.UNDECIDED)) {
      return new Finding(
          CountSampler.Verdict.DOUBT,
          "rejection sampling found no model with some object counts, and --solver-budget did not suffice to rule them out");
    }
    if (kinds.contains(Witnesses.Kind.RARE)) {
      throw refusal(counts, Optional.empty());
    }
    if (!problem.filters().isEmpty()) {
      FixedCountSampler probe =
          batch(counts, Seeds.of(0, id, Seeds.Purpose.WITNESS, counts.digest()));
      if (FixedCountSampler.nextOfEach(List.of(probe), probes).get(0).isEmpty()) {
        starving.add(probe.strictestFilter());
        return new Finding(CountSampler.Verdict.DOUBT, starved(probe.strictestFilter()));
      }
    }
    return new Finding(CountSampler.Verdict.YES, "");
  }
}
