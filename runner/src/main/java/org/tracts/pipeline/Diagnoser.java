package org.tracts.pipeline;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import org.tracts.concurrent.Parallel;
import org.tracts.diagnosis.Explainer;
import org.tracts.diagnosis.shrink.Shrinker;
import org.tracts.engine.Finding;
import org.tracts.execution.WorkerPool;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.progress.Progress;
import org.tracts.results.Explanation;
import org.tracts.results.Failure;
import org.tracts.results.Run;
import org.tracts.results.Shrinking;
import org.tracts.suite.Suite;
import org.tracts.tract.Tract;

/** Shrinks and explains each failure of a run. It changes no count and no interval. */
final class Diagnoser {
  private record Diagnosis(Failure failure, Run.Example example) {}

  private final Tract tract;
  private final WorkerPool workers;
  private final Duration budget;

  private final Path file;

  /** {@code budget} is for each failure. */
  Diagnoser(Tract tract, WorkerPool workers, Duration budget) {
    this.tract = tract;
    this.workers = workers;
    this.budget = budget;

    this.file = tract.file().resolveSibling(ResultAccumulator.SOURCE);
  }

  Run diagnose(Run run, int threads, Progress progress) {
    List<Failure> failures = run.results().failures();
    if (failures.isEmpty()) {
      return run;
    }
    List<Diagnosis> diagnoses;
    progress.begin("Shrinking", failures.size());
    try {
      diagnoses =
          Parallel.map(
              threads,
              failures,
              failure -> {
                Diagnosis diagnosis =
                    diagnose(run.suite(), failure, run.examples().get(failure.id()));
                progress.step();
                return diagnosis;
              });
    } finally {
      progress.end();
    }
    Map<String, Run.Example> examples = new TreeMap<>();
    diagnoses.stream().forEach(one -> examples.put(one.failure().id(), one.example()));
    return run.diagnosed(diagnoses.stream().map(Diagnosis::failure).toList(), examples);
  }

  private Diagnosis diagnose(Suite suite, Failure failure, Run.Example drawn) {
    long start = System.nanoTime();
    Tract own = suite.stratum(drawn.stratum()).validity().applyTo(tract);
    TestExecutor examiner = new TestExecutor(own);
    AtomicBoolean prevented = new AtomicBoolean();
    BiFunction<WorkerPool, byte[], Optional<TestOutcome>> failing =
        (pool, source) -> {
          TestOutcome trial =
              examiner.examine(pool, new WorkerRequest.Transform(file.toFile(), source, true));
          if (trial.infrastructureFailure().isPresent()) {
            prevented.set(true);
          }
          return finding(trial, failure).map(same -> trial);
        };
    byte[] source = drawn.source();
    Shrinking.Outcome outcome = Shrinking.Outcome.SKIPPED;
    if (!budget.isZero()) {
      outcome = Shrinking.Outcome.STATEFUL;
      if (failing.apply(workers, source).isPresent()) {
        Shrinker.Shrunk shrunk =
            Shrinker.shrink(
                own,
                file,
                source,
                smaller -> failing.apply(workers, smaller).isPresent(),
                () -> System.nanoTime() - start > budget.toNanos());
        source = shrunk.source();
        outcome = shrunk.finished() ? Shrinking.Outcome.FINISHED : Shrinking.Outcome.OUT_OF_TIME;
      }
    }
    Optional<TestOutcome> confirmed = alone(source, failing);
    if (confirmed.isEmpty() && !Arrays.equals(source, drawn.source())) {
      source = drawn.source();
      confirmed = alone(source, failing);
      outcome = Shrinking.Outcome.STATEFUL;
    }
    if (prevented.get()) {
      outcome = Shrinking.Outcome.PREVENTED;
    } else if (confirmed.isEmpty()) {
      outcome = Shrinking.Outcome.UNREPEATABLE;
    }
    if (confirmed.isEmpty()) {
      Shrinking none = new Shrinking(outcome, drawn.objects(), drawn.objects());
      return new Diagnosis(failure.diagnosed(none, failure.message(), failure.suspects()), drawn);
    }
    Run.Example example = example(failure, drawn.stratum(), source, confirmed.get());
    return new Diagnosis(
        failure.diagnosed(
            new Shrinking(outcome, drawn.objects(), example.objects()),
            example.finding().message(),
            example.explanation().suspects().stream().map(Explanation.Suspect::site).toList()),
        example);
  }

  /** Runs a model as {@code check} would, with no state that earlier ones left behind. */
  private Optional<TestOutcome> alone(
      byte[] source, BiFunction<WorkerPool, byte[], Optional<TestOutcome>> failing) {
    Optional<WorkerPool> fresh = workers.fresh();
    try {
      return failing.apply(fresh.orElse(workers), source);
    } finally {
      fresh.ifPresent(WorkerPool::close);
    }
  }

  private Run.Example example(Failure failure, String stratum, byte[] source, TestOutcome trial) {
    Finding finding = finding(trial, failure).orElseThrow();
    return new Run.Example(
        finding,
        stratum,
        trial.source().objects().size(),
        source,
        trial.run().target(),
        trial.run().printed(),
        new Explainer(tract, Optional.of(workers.compiled()))
            .of(finding, trial.source(), trial.target(), trial.run().trace(), trial.differences()));
  }

  private static Optional<Finding> finding(TestOutcome trial, Failure failure) {
    return trial.findings().stream()
        .filter(finding -> Failure.idOf(finding).equals(failure.id()))
        .findFirst();
  }
}
