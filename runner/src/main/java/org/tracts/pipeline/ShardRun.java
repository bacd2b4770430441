package org.tracts.pipeline;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.diagnosis.Diagnoser;
import org.tracts.diagnosis.Spectrum;
import org.tracts.engine.CompiledTransformation;
import org.tracts.estimate.LabelledModel;
import org.tracts.estimate.ResultAccumulator;
import org.tracts.estimate.RunPart;
import org.tracts.estimate.VerdictPolicy;
import org.tracts.harness.TestExecutor;
import org.tracts.harness.UndrawnRun;
import org.tracts.input.BadInputException;
import org.tracts.input.Shard;
import org.tracts.model.Model;
import org.tracts.progress.Deadline;
import org.tracts.progress.Progress;
import org.tracts.regression.BaselineChecker;
import org.tracts.regression.ExampleModels;
import org.tracts.regression.ExpectedFiles;
import org.tracts.regression.PinnedModels;
import org.tracts.regression.Regression;
import org.tracts.regression.SearchSeeds;
import org.tracts.results.Run;
import org.tracts.results.SearchSummary;
import org.tracts.source.SuiteSource;
import org.tracts.store.OutputFolder;
import org.tracts.suite.Suite;
import org.tracts.suite.SuitePart;
import org.tracts.tract.Tract;

/**
 * The work of one process on one tract: all of it, or a shard. It stages the models in {@code
 * output}.
 */
public record ShardRun(Pipeline pipeline, Tract tract, Shard shard, OutputFolder output) {
  /** The shares of a time budget by which the last model is to be tried, and to be shrunk. */
  private static final double TESTING = 0.8;

  private static final double DIAGNOSING = 0.95;

  /** The share of the time for testing that drawing may take, so that its models are also run. */
  private static final double DRAWING = 0.5;

  /**
   * @param passed the paths of the draws on which nothing failed
   * @param passedExamples the same of the examples
   */
  public record Outcome(RunPart part, List<String> passed, List<UndrawnRun> passedExamples) {}

  /**
   * Plans, draws, runs and judges, searches, estimates, diagnoses, and stores the failures for the
   * report.
   */
  public Outcome run(Regression regression) {
    Deadline testing = regression.deadline().share(TESTING);
    Deadline diagnosing = regression.deadline().share(DIAGNOSING);
    Progress progress = testing.stopping(pipeline.progress());
    int threads = pipeline.sampling().threads();
    try (TestExecutor executor = pipeline.executor(tract)) {
      CompiledTransformation compiled = executor.compiled();
      compiled.warnings().forEach(progress::warn);
      Optional<BaselineChecker> baseline = BaselineChecker.of(tract, regression);
      PinnedModels pins = new PinnedModels(tract);
      List<String> notes =
          Stream.of(tract.notes(), pins.notes(), ExpectedFiles.notes(tract))
              .flatMap(List::stream)
              .toList();

      regression.minCoverage().ifPresent(share -> requireMeasured(compiled));
      List<Model> seeds = SearchSeeds.read(tract, pipeline.search().seeds(), progress::warn);
      SuiteSource.Planned plan = plan(regression);
      // They have started meanwhile, and what they cannot load is to be said before drawing.
      executor.workers();

      EarlyRuns early = new EarlyRuns(executor, plan, regression);
      SuitePart part = plan.draw(shard, output, testing.share(DRAWING), early);
      Suite suite = part.own();
      ResultAccumulator outcomes = early.outcomes(suite);
      boolean first = shard.index() == 1;
      ExampleModels examples =
          first ? ExampleModels.run(executor, threads, progress) : ExampleModels.NONE;
      examples.runs().forEach(outcomes::add);
      VerdictPolicy policy =
          new VerdictPolicy(
              regression,
              examples.results(),
              first ? pins.run(executor, progress, outcomes::add) : List.of(),
              baseline.map(checker -> checker.recheck(part.outline(), executor)),
              plan.outdated(part));
      Discards discards = new Discards(plan.redrawer(), output.staging(), output::writeSealed);
      new SuiteRunner(executor, discards, output.staging(), threads, progress)
          .run(suite, policy, outcomes);
      outcomes.revise(discards::applyTo);

      SearchStep search = new SearchStep(pipeline, executor, shard, output, testing);

      Run run =
          progress.stoppable(
              () -> {
                SearchSummary searched = search.run(part.outline(), seeds, policy, outcomes);
                Run diagnosed =
                    diagnose(
                        outcomes.estimate(policy, searched, notes), executor, outcomes, diagnosing);
                Progress late = diagnosing.stopping(pipeline.progress());
                Supplier<ExampleModels> real =
                    () -> first ? examples : ExampleModels.run(executor, threads, late);
                TriageStep triage = new TriageStep(pipeline, executor, output, late);
                return policy.conclude(triage.run(diagnosed, real, outcomes));
              });

      run.results()
          .failures()
          .forEach(
              failure ->
                  new FailureFiles(output, pipeline.progress(), executor).store(failure, run));
      return new Outcome(
          new RunPart(part, run, outcomes.sums(policy), notes),
          outcomes.passed(),
          Lists.filter(examples.runs(), UndrawnRun::hasPassed));
    }
  }

  /** Under a time budget, each failure gets an equal share of what is left. */
  private Run diagnose(
      Run run, TestExecutor executor, ResultAccumulator outcomes, Deadline deadline) {
    int threads = pipeline.sampling().threads();
    Duration each =
        deadline.left().dividedBy(1 + Math.max(0, run.results().failures().size() - 1) / threads);
    Duration budget = Collections.min(List.of(each, pipeline.shrinkBudget()));
    // Java has no trace and no rules to go by, so its spectrum takes draws too. It needs no files.
    List<LabelledModel> known =
        executor.workers().compiled().countsLines()
            ? outcomes.specimens(path -> new byte[0])
            : List.of();
    return new Diagnoser(executor, budget, id -> spectrum(id, known))
        .diagnose(run, threads, deadline.stopping(pipeline.progress()));
  }

  private SuiteSource.Planned plan(Regression regression) {
    SuiteSource.Planned plan = pipeline.plan(tract, regression.suite());
    if (regression.maxFailureRate().isPresent() && !plan.method().givesEstimate()) {
      throw new BadInputException(
          "--max-failure-rate needs an estimate, which only a random sample gives; drop one");
    }
    return plan;
  }

  /** A model that crashed in another way might have shown the failure too. */
  private static Spectrum spectrum(String failure, List<LabelledModel> models) {
    Spectrum spectrum = new Spectrum();
    for (LabelledModel model : models) {
      boolean fails = model.failures().contains(failure);
      if (fails || model.ended()) {
        spectrum.add(model.coverage(), fails);
      }
    }
    return spectrum;
  }

  private static void requireMeasured(CompiledTransformation compiled) {
    List<String> missing = compiled.program().unmeasurable();
    if (!missing.isEmpty()) {
      throw new BadInputException(
          "--min-coverage would not count these classes, which cannot be instrumented; name them in 'coverage.exclude' if it need not: "
              + String.join(", ", missing));
    }
    if (compiled.probes().isEmpty()) {
      throw new BadInputException(
          "--min-coverage needs a transformation whose coverage is measured, as that of ATL, ETL and Java classes is");
    }
  }
}
