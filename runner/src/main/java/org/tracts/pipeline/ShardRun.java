package org.tracts.pipeline;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureFailure;
import org.tracts.execution.WorkerPool;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.input.BadInputException;
import org.tracts.input.Shard;
import org.tracts.progress.Progress;
import org.tracts.regression.PinnedModels;
import org.tracts.regression.Regression;
import org.tracts.regression.StoredSuite;
import org.tracts.results.Failure;
import org.tracts.results.Pinned;
import org.tracts.results.Run;
import org.tracts.sampler.Enumerator;
import org.tracts.sampler.ExhaustiveSuiteBuilder;
import org.tracts.sampler.Plan;
import org.tracts.sampler.Sampler;
import org.tracts.store.OutputFolder;
import org.tracts.suite.Method;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.suite.SuitePart;
import org.tracts.tract.Tract;

/**
 * The work of one process on one tract: all of it, or a shard. It stages the models in {@code
 * output}.
 */
public record ShardRun(Pipeline pipeline, Tract tract, Shard shard, OutputFolder output) {
  SuitePart draw() {
    if (pipeline.sampling().method() == Method.EXHAUSTIVE) {
      Enumerator.warning(tract).ifPresent(pipeline.progress()::warn);
      return ExhaustiveSuiteBuilder.of(
          tract, pipeline.sampling(), shard, Sampler.into(output.staging(), () -> {}));
    }
    Plan plan = Plan.of(tract, pipeline.sampling());
    int planned =
        plan.suite().strata().stream()
            .filter(stratum -> stratum.status() == Status.FEASIBLE)
            .mapToInt(Stratum::planned)
            .sum();
    return phase(
        "Drawing",
        (planned + shard.count() - 1) / shard.count(),
        () -> Sampler.draw(plan, shard, Sampler.into(output.staging(), pipeline.progress()::step)));
  }

  RunPart run(Regression regression) {
    return run(regression, passed -> {});
  }

  /** {@code onPassed} gets the paths of the models on which nothing failed. */
  public RunPart run(Regression regression, Consumer<List<String>> onPassed) {
    Progress progress = pipeline.progress();
    int threads = pipeline.sampling().threads();
    try (WorkerPool workers = new WorkerPool(tract, pipeline.host())) {
      workers.compiled().warnings().forEach(progress::warn);
      Optional<BaselineChecker> baseline =
          regression.baseline().map(path -> new BaselineChecker(tract, path));
      Optional<SuitePart> stored =
          regression.suite().map(path -> copy(new StoredSuite(tract, path)));
      Method method =
          stored.map(part -> part.outline().method()).orElse(pipeline.sampling().method());
      if (method == Method.EXHAUSTIVE && regression.maxFailureRate().isPresent()) {
        throw new BadInputException(
            "--max-failure-rate needs an estimate, which an exhaustive suite does not give; drop one");
      }
      PinnedModels pins = new PinnedModels(tract);
      Map<String, Long> nanos = new HashMap<>();
      List<Pinned> pinned = shard.index() == 1 ? runPinned(pins, workers, nanos) : List.of();
      SuitePart part = stored.orElseGet(this::draw);
      VerdictPolicy brief =
          new VerdictPolicy(
              regression,
              pinned,
              baseline.map(checker -> checker.recheck(part.outline(), workers)));
      Suite suite = part.own();
      ResultAccumulator tally =
          phase(
              "Running",
              suite.drawCount(),
              () ->
                  SuiteRunner.run(
                      tract, suite, output.staging(), workers, brief, threads, progress));
      nanos.forEach(tally::time);
      List<String> notes = Stream.concat(tract.notes().stream(), pins.notes().stream()).toList();
      Run run =
          new Diagnoser(tract, workers, pipeline.shrinkBudget())
              .diagnose(tally.finish(notes), threads, progress);
      for (Failure failure : run.results().failures()) {
        store(failure, run.examples().get(failure.id()), workers);
      }
      onPassed.accept(tally.passed());
      return new RunPart(part, run, tally.sums(), notes);
    }
  }

  private List<Pinned> runPinned(PinnedModels pins, WorkerPool workers, Map<String, Long> nanos) {
    Map<Path, byte[]> models = pins.models();
    long start = System.nanoTime();
    Iterator<TestOutcome> trials =
        new TestExecutor(tract)
            .examineAll(
                workers,
                models.keySet().stream()
                    .map(
                        file -> new WorkerRequest.Transform(file.toFile(), models.get(file), false))
                    .toList())
            .iterator();
    long spent = System.nanoTime() - start;
    List<Pinned> pinned = new ArrayList<>();
    for (Path file : models.keySet()) {
      TestOutcome trial = trials.next();
      pinned.add(
          new Pinned(
              pins.name(file),
              trial.findings().stream().map(Pinned.Seen::of).toList(),
              trial.infrastructureFailure().map(InfrastructureFailure::reason).orElse("")));
    }
    pinned.forEach(pin -> nanos.put(pin.label(), spent / pinned.size()));
    return pinned;
  }

  private void store(Failure failure, Run.Example example, WorkerPool workers) {
    Path source = Path.of(failure.minimal());
    output.write(source, example.source());
    if (example.target().length > 0) {
      output.write(source.resolveSibling("target.xmi"), example.target());
    }
    workers
        .reference()
        .filter(pool -> failure.kind() == Finding.Kind.DIFFERENCE)
        .map(pool -> pool.transform(SuiteRunner.request(tract, example.source())).target())
        .filter(expected -> expected.length > 0)
        .ifPresent(expected -> output.write(source.resolveSibling("reference.xmi"), expected));
  }

  /**
   * The results hold their own copy, so they are whole, and may replace the folder that it came
   * from.
   */
  private SuitePart copy(StoredSuite stored) {
    SuitePart part = SuitePart.of(stored.suite(), shard);
    List<SuiteRunner.Draw> draws = SuiteRunner.draws(part.own());
    // One thread, so that of several bad files it is always the first that is named.
    return phase(
        "Reading",
        draws.size(),
        () -> {
          for (SuiteRunner.Draw draw : draws) {
            output.write(Path.of(draw.path()), stored.model(draw.stratum(), draw.path()));
            pipeline.progress().step();
          }
          return part;
        });
  }

  private <T> T phase(String name, int steps, Supplier<T> work) {
    pipeline.progress().begin(name, steps);
    try {
      return work.get();
    } finally {
      pipeline.progress().end();
    }
  }
}
