package org.tracts.estimate;

import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.eclipse.emf.ecore.ENamedElement;
import org.tracts.collect.Lists;
import org.tracts.diagnosis.Explainer;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.Finding;
import org.tracts.harness.TestOutcome;
import org.tracts.harness.UndrawnRun;
import org.tracts.io.TextFiles;
import org.tracts.model.Model;
import org.tracts.ocl.Invariant;
import org.tracts.results.AtlCoverage;
import org.tracts.results.Census;
import org.tracts.results.DeadPoint;
import org.tracts.results.Explanation;
import org.tracts.results.Failure;
import org.tracts.results.ModelOrigin;
import org.tracts.results.ObjectDiagram;
import org.tracts.results.Run;
import org.tracts.results.SearchSummary;
import org.tracts.results.SmallModel;
import org.tracts.results.Unused;
import org.tracts.scope.ConstantValueDetector;
import org.tracts.suite.DrawnModel;
import org.tracts.suite.Suite;
import org.tracts.symmetry.ModelEquivalence;
import org.tracts.tract.Tract;

/** Sums up the outcomes of a suite's draws. The order in which they arrive makes no difference. */
public final class ResultAccumulator {

  static final int MAX_OBSTACLES = 3;

  private record Candidate(DrawnModel draw, Run.Example example) {
    static final Comparator<Candidate> SMALLEST_FIRST =
        Comparator.<Candidate>comparingInt(candidate -> candidate.example().objects())
            .thenComparingInt(candidate -> candidate.draw().order());
  }

  private final Tract tract;
  private Suite suite;
  private final boolean negative;
  private final boolean listsClasses;
  private final CompiledTransformation compiled;

  private final ModelEquivalence equivalence;
  private final ConstantValueDetector values;
  private final Set<String> counted = new HashSet<>();
  private final Set<String> passed = new HashSet<>();
  private final Map<String, StratumAccumulator> strata = new LinkedHashMap<>();
  private final Map<String, Candidate> smallest = new HashMap<>();
  private final Map<String, Run.Example> smallestUndrawn = new HashMap<>();
  private final Map<Integer, Integer> undrawnHits = new HashMap<>();
  private final BitSet reachedCleanly = new BitSet();
  private final BitSet reachedUnsearched = new BitSet();
  private final Map<String, KeptModel> kept = new LinkedHashMap<>();
  private final Map<Integer, DeadPoint> dead = new HashMap<>();
  private final SeedPicker seeds = new SeedPicker();
  private final SpecimenPicker specimens = new SpecimenPicker();
  private final Census census = Census.empty();
  private final Set<ENamedElement> usedInSource = new HashSet<>();
  private final Set<ENamedElement> usedInTarget = new HashSet<>();
  private final Map<String, Long> nanos = new HashMap<>();
  private final Set<String> exercised = new HashSet<>();
  private final Set<String> met = new HashSet<>();
  private final Warnings warnings = new Warnings();
  private final TreeSet<String> obstacles = new TreeSet<>();

  public ResultAccumulator(Tract tract, Suite suite, CompiledTransformation compiled) {
    this.tract = tract;
    this.suite = suite;
    negative = suite.hasCounterexamples();
    listsClasses = suite.method().listsClasses();
    this.compiled = compiled;
    this.values = new ConstantValueDetector(tract.scope());
    // An exhaustive suite may have been listed with every order counting.
    this.equivalence = new ModelEquivalence(tract, listsClasses);
    suite.strata().forEach(stratum -> strata.put(stratum.id(), new StratumAccumulator()));
  }

  /** A draw with its outcome. */
  public record Tested(DrawnModel draw, TestOutcome outcome) {}

  /** Takes a batch, which goes through each step together. Few of those need the lock. */
  public void addAll(List<Tested> batch) {
    if (!negative) {
      batch.forEach(one -> values.add(one.outcome().source(), one.draw().times()));
    }
    List<Tested> decided = Lists.filter(batch, one -> !one.outcome().isUndecided());
    List<TestOutcome> outcomes = Lists.map(decided, Tested::outcome);
    Set<ENamedElement> inSource = Unused.usedBy(Lists.map(outcomes, TestOutcome::source));
    Set<ENamedElement> inTarget =
        Unused.usedBy(
            outcomes.stream()
                .flatMap(outcome -> outcome.target().stream())
                .filter(target -> !TextFiles.isOneEmptyText(target))
                .toList());
    List<UUID> digests = Lists.map(outcomes, one -> equivalence.quickDigest(one.source()));
    List<Map<String, Integer>> tested = Lists.map(outcomes, one -> one.tested(tract));
    List<List<SmallModel>> shown = Lists.map(decided, this::shown);
    synchronized (this) {
      batch.forEach(
          one ->
              one.outcome()
                  .infrastructureFailure()
                  .ifPresent(cause -> obstacles.add(cause.reason())));
      keepFirst(obstacles, MAX_OBSTACLES);
      usedInSource.addAll(inSource);
      usedInTarget.addAll(inTarget);
      for (int i = 0; i < decided.size(); i++) {
        DrawnModel draw = decided.get(i).draw();
        StratumAccumulator stratum = strata.get(draw.stratum().id());
        stratum.add(digests.get(i), outcomes.get(i), tested.get(i), draw.times());
        stratum.keep(shown.get(i));
        Map<String, Integer> objects = tested.get(i);
        met.addAll(Lists.filter(objects.keySet(), name -> objects.get(name) > 0));
        count(draw, outcomes.get(i));
      }
    }
  }

  private List<SmallModel> shown(Tested one) {
    if (!listsClasses && !negative) {
      return List.of();
    }
    Model source = one.outcome().source();
    ObjectDiagram picture = new Explainer(tract, Optional.empty()).picture(source);
    return List.of(new SmallModel(one.draw().path(), source.objects().size(), picture));
  }

  private void count(DrawnModel draw, TestOutcome outcome) {
    counted.add(draw.path());
    if (outcome.findings().isEmpty()) {
      passed.add(draw.path());
    }
    census.add(tract.source().metamodel(), outcome.source(), draw.times());
    seeds.add(draw, outcome);
    specimens.add(draw, outcome);
    reach(outcome.run().coverage(), outcome.findings());
    reachedUnsearched.or(outcome.run().coverage());
    exercised.addAll(outcome.exercised());
    warnings.add(outcome.run().warnings());
    for (Finding finding : outcome.findings()) {
      Run.Example example =
          outcome.example(
              finding, draw.stratum().id(), outcome.request().source(), Explanation.NONE);
      smallest.merge(
          Failure.idOf(finding),
          new Candidate(draw, example),
          BinaryOperator.minBy(Candidate.SMALLEST_FIRST));
    }
  }

  /**
   * Takes the outcome of a model that is no draw, which stands for a failure that no draw shows.
   * Such models are to come in a fixed order.
   */
  public synchronized void add(UndrawnRun undrawn) {
    time(undrawn.label(), undrawn.nanos());
    boolean searched = undrawn.origin() == ModelOrigin.SEARCH;
    if (undrawn.origin() != ModelOrigin.PINNED) {
      undrawn.coverage().stream().forEach(probe -> undrawnHits.merge(probe, 1, Integer::sum));
      reach(undrawn.coverage(), Lists.map(undrawn.failures(), Run.Example::finding));
    }
    if (undrawn.origin() == ModelOrigin.EXAMPLE) {
      reachedUnsearched.or(undrawn.coverage());
    }
    met.addAll(undrawn.met());
    seeds.add(undrawn);
    specimens.add(undrawn);
    for (Run.Example failing : undrawn.failures()) {
      smallestUndrawn.merge(
          Failure.idOf(failing.finding()),
          failing,
          searched
              ? (first, later) -> first
              : BinaryOperator.minBy(Comparator.comparingInt(Run.Example::objects)));
    }
  }

  private void reach(BitSet probes, List<Finding> findings) {
    if (Lists.filter(findings, finding -> finding.kind().leavesNoTarget()).isEmpty()) {
      reachedCleanly.or(probes);
    }
  }

  /** Takes a search's regression suite, its proofs, and the constraints whose condition it met. */
  public synchronized void addSearched(
      List<UndrawnRun> models, Map<Integer, DeadPoint> proved, Set<String> conditions) {
    models.forEach(this::add);
    models.stream().map(KeptModel::of).forEach(model -> kept.put(model.path(), model));
    met.addAll(conditions);
    dead.putAll(proved);
  }

  /** Whether the draw has passed or failed already. */
  public synchronized boolean includes(DrawnModel draw) {
    return counted.contains(draw.path());
  }

  /** Takes the changes to the suite that running it has made. */
  public synchronized void revise(UnaryOperator<Suite> change) {
    suite = change.apply(suite);
  }

  /** Notes why some draws were not run. */
  public synchronized void notRun(String reason) {
    obstacles.add(reason);
  }

  /** The ids of the failures so far. */
  public synchronized Set<String> failures() {
    return Set.copyOf(Lists.concat(smallest.keySet(), smallestUndrawn.keySet()));
  }

  /** The paths of draws for a search to start from: those that cover the code, and so many more. */
  public synchronized List<String> seeds(int more) {
    return seeds.draws(more);
  }

  /** At most so many examples and pinned models for the same. */
  public synchronized List<byte[]> undrawnSeeds(int most) {
    return seeds.undrawn(most);
  }

  /** The models to learn preconditions from. {@code files} reads a draw by its path. */
  public synchronized List<LabelledModel> specimens(Function<String, byte[]> files) {
    return specimens.pick(files);
  }

  /** The paths of the smallest draws that showed a failure, to test a precondition on. */
  public synchronized List<String> failingDraws(String id) {
    return specimens.failing(id);
  }

  /** The first in sorted order, which does not depend on the threads. */
  private static void keepFirst(TreeSet<String> texts, int limit) {
    while (texts.size() > limit) {
      texts.pollLast();
    }
  }

  /** Adds to the time of a stratum, or of a model that is in none. */
  public synchronized void time(String name, long spent) {
    nanos.merge(name, spent, Long::sum);
  }

  /** {@code notes} go before the suite's. */
  public synchronized Run estimate(VerdictPolicy policy, SearchSummary search, List<String> notes) {
    Map<String, Run.Example> examples = new TreeMap<>(smallestUndrawn);
    smallest.forEach((id, candidate) -> examples.put(id, candidate.example()));
    Estimator estimator = new Estimator(suite, strata, policy);

    // No constraint is checked on the result of a counterexample.
    boolean checked = !negative;
    Optional<AtlCoverage> drawn =
        compiled.probes().map(probes -> estimator.coverage(compiled.sources(), probes));
    RunCoverage coverage =
        new RunCoverage(
            RunCoverage.required(tract),
            checked
                ? Lists.concat(
                    RunCoverage.unexercised(tract, exercised), IdleChecks.of(tract, exercised))
                : List.of(),
            checked ? RunCoverage.unexercised(tract, met) : List.of(),
            tract.unchecked(),
            tract.skipped(),
            tract.scope().valueless(),
            values.state(),
            tract.target().map(target -> Unused.of(target.metamodel(), usedInTarget)),
            drawn,
            drawn.map(this::withUndrawn));
    Optional<Census> exampleCensus =
        Optional.of(
                Census.sum(
                    tract.scope().examples().models().stream()
                        .map(model -> Census.of(tract.source().metamodel(), model))))
            .filter(some -> some.models() > 0);
    return new Run(
        tract.file(),
        new Run.Overrides(policy.regression().against(), tract.code().transforms()),
        suite,
        estimator.results(
            examples, coverage, List.copyOf(obstacles), Optional.of(census), exampleCensus, search),
        checked
            ? Lists.concat(Lists.map(tract.checks(), Invariant::name), tract.code().checkNames())
            : List.of(),
        estimator.evidence(),
        examples,
        Unused.of(tract.source().metamodel(), usedInSource),
        coverage.unusedInTarget(),
        coverage.all(),
        Lists.union(notes, suite.notes()),
        Lists.union(compiled.warnings(), warnings.list()),
        new TreeMap<>(nanos),
        tract.reference().isPresent() || tract.expectations().compareModels(),
        terms());
  }

  private Map<String, String> terms() {
    Map<String, String> terms = new TreeMap<>();
    if (!negative) {
      tract.terms().forEach(term -> terms.put(term.name(), term.expression().oneLine()));
      tract.code().terms().forEach(term -> terms.put(term.name(), "in Java"));
    }
    return terms;
  }

  private AtlCoverage withUndrawn(AtlCoverage drawn) {
    List<Integer> hits =
        Lists.tabulate(
            drawn.hits().size(), i -> drawn.hits().get(i) + undrawnHits.getOrDefault(i, 0));
    return new AtlCoverage(drawn.files(), drawn.probes(), hits)
        .knowing(reachedCleanly, reachedUnsearched, dead);
  }

  /** The paths of the models on which nothing failed. */
  public synchronized List<String> passed() {
    return passed.stream().sorted().toList();
  }

  public synchronized RunPart.Sums sums(VerdictPolicy policy) {
    Map<String, Set<UUID>> distinct = new LinkedHashMap<>();
    strata.forEach((id, stratum) -> distinct.put(id, stratum.distinct()));
    Map<String, String> origins = new TreeMap<>();
    smallest.forEach((id, candidate) -> origins.put(id, candidate.draw().path()));
    return new RunPart.Sums(
        distinct,
        origins,
        compiled.warnings(),
        policy.regression().maxFailureRate(),
        policy.baseline(),
        RunCoverage.required(tract),
        values.state().attributes(),
        policy.regression().minCoverage(),
        List.copyOf(kept.values()));
  }
}
