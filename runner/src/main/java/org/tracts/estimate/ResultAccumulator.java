package org.tracts.estimate;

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
import java.util.stream.Stream;
import org.eclipse.emf.ecore.ENamedElement;
import org.tracts.diagnosis.Explainer;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.Finding;
import org.tracts.harness.TestOutcome;
import org.tracts.ocl.Invariant;
import org.tracts.results.Explanation;
import org.tracts.results.Failure;
import org.tracts.results.Run;
import org.tracts.results.SmallModel;
import org.tracts.results.Unused;
import org.tracts.scope.ConstantValueDetector;
import org.tracts.suite.DrawnModel;
import org.tracts.suite.Suite;
import org.tracts.symmetry.ModelEquivalence;
import org.tracts.tract.Tract;

/** Sums up the outcomes of a suite's draws. The order in which they arrive makes no difference. */
public final class ResultAccumulator {
  static final int MAX_WARNINGS = 20;
  static final int MAX_OBSTACLES = 3;

  private record Candidate(DrawnModel draw, Run.Example example) {
    static final Comparator<Candidate> SMALLEST_FIRST =
        Comparator.<Candidate>comparingInt(candidate -> candidate.example().objects())
            .thenComparingInt(candidate -> candidate.draw().order());
  }

  private final Tract tract;
  private final Suite suite;
  private final CompiledTransformation compiled;

  private final ModelEquivalence likeness;
  private final ConstantValueDetector values;
  private final Set<String> passed = new HashSet<>();
  private final Map<String, StratumAccumulator> strata = new LinkedHashMap<>();
  private final Map<String, Candidate> smallest = new HashMap<>();
  private final Set<ENamedElement> usedInSource = new HashSet<>();
  private final Set<ENamedElement> usedInTarget = new HashSet<>();
  private final Map<String, Long> nanos = new HashMap<>();
  private final Set<String> exercised = new HashSet<>();
  private final TreeSet<String> warnings = new TreeSet<>();
  private final TreeSet<String> obstacles = new TreeSet<>();

  public ResultAccumulator(Tract tract, Suite suite, CompiledTransformation compiled) {
    this.tract = tract;
    this.suite = suite;
    this.compiled = compiled;
    this.values = new ConstantValueDetector(tract.scope());
    // An exhaustive suite may have been listed with every order counting.
    this.likeness = new ModelEquivalence(tract, suite.method().listsClasses());
    suite.strata().forEach(stratum -> strata.put(stratum.id(), new StratumAccumulator()));
  }

  public void add(DrawnModel draw, byte[] source, TestOutcome trial) {
    Set<ENamedElement> inSource = Unused.usedBy(trial.source());
    Set<ENamedElement> inTarget = trial.target().map(Unused::usedBy).orElse(Set.of());
    if (!suite.hasCounterexamples()) {
      values.add(trial.source(), draw.times());
    }
    UUID form = likeness.digest(trial.source());
    List<SmallModel> specimens =
        suite.method().listsClasses() || suite.hasCounterexamples()
            ? List.of(
                new SmallModel(
                    draw.path(),
                    trial.source().objects().size(),
                    new Explainer(tract, Optional.empty()).picture(trial.source())))
            : List.of();
    synchronized (this) {
      if (trial.infrastructureFailure().isPresent()
          && obstacles.add(trial.infrastructureFailure().get().reason())
          && obstacles.size() > MAX_OBSTACLES) {
        obstacles.pollLast();
      }
      if (trial.isUndecided()) {
        return;
      }
      strata.get(draw.stratum().id()).add(form, trial, draw.times());
      strata.get(draw.stratum().id()).keep(specimens);
      if (trial.findings().isEmpty()) {
        passed.add(draw.path());
      }
      usedInSource.addAll(inSource);
      usedInTarget.addAll(inTarget);
      exercised.addAll(trial.exercised());
      warnings.addAll(trial.run().warnings());
      while (warnings.size() > MAX_WARNINGS) {
        warnings.pollLast();
      }
      for (Finding finding : trial.findings()) {
        Run.Example example = trial.example(finding, draw.stratum().id(), source, Explanation.NONE);
        smallest.merge(
            Failure.idOf(finding),
            new Candidate(draw, example),
            BinaryOperator.minBy(Candidate.SMALLEST_FIRST));
      }
    }
  }

  /** Adds to the time of a stratum or a pinned model. */
  public synchronized void time(String name, long spent) {
    nanos.merge(name, spent, Long::sum);
  }

  /** {@code notes} go before the suite's. */
  public synchronized Run estimate(VerdictPolicy brief, List<String> notes) {
    Map<String, Run.Example> examples = new TreeMap<>();
    smallest.forEach((id, candidate) -> examples.put(id, candidate.example()));
    Estimator scorer = new Estimator(suite, strata, brief);

    // No constraint is checked on the result of a counterexample.
    boolean checked = !suite.hasCounterexamples();
    RunCoverage reach =
        new RunCoverage(
            RunCoverage.promises(tract),
            checked ? RunCoverage.unexercised(tract, exercised) : List.of(),
            tract.unchecked(),
            tract.skipped(),
            tract.scope().valueless(),
            values.state(),
            tract.target().map(target -> Unused.of(target.metamodel(), usedInTarget)),
            compiled.probes().map(probes -> scorer.coverage(compiled.sources(), probes)));
    return new Run(
        tract.file(),
        new Run.Overrides(
            brief.regression().against(), DeclaredTransformation.of(tract).isCallback()),
        suite,
        scorer.results(examples, reach, List.copyOf(obstacles)),
        checked ? tract.checks().stream().map(Invariant::name).toList() : List.of(),
        scorer.evidence(),
        examples,
        Unused.of(tract.source().metamodel(), usedInSource),
        reach.unusedInTarget(),
        reach.atl(),
        Stream.concat(notes.stream(), suite.notes().stream()).distinct().toList(),
        Stream.concat(compiled.warnings().stream(), warnings.stream()).distinct().toList(),
        new TreeMap<>(nanos),
        tract.reference().isPresent());
  }

  /** The paths of the models on which nothing failed. */
  public synchronized List<String> passed() {
    return passed.stream().sorted().toList();
  }

  public synchronized RunPart.Sums sums(VerdictPolicy brief) {
    Map<String, Set<UUID>> distinct = new LinkedHashMap<>();
    strata.forEach((id, stratum) -> distinct.put(id, stratum.distinct()));
    Map<String, String> origins = new TreeMap<>();
    smallest.forEach((id, candidate) -> origins.put(id, candidate.draw().path()));
    return new RunPart.Sums(
        distinct,
        origins,
        compiled.warnings(),
        brief.regression().maxFailureRate(),
        brief.baseline(),
        RunCoverage.promises(tract),
        values.state().attributes());
  }
}
