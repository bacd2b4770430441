package org.tracts.pipeline;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.tracts.collect.Lists;
import org.tracts.concurrent.Parallel;
import org.tracts.estimate.ResultAccumulator;
import org.tracts.estimate.VerdictPolicy;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.harness.TestExecutor;
import org.tracts.harness.TestOutcome;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
import org.tracts.progress.Progress;
import org.tracts.results.Failure;
import org.tracts.results.Results;
import org.tracts.suite.DrawnModel;
import org.tracts.suite.Suite;
import org.tracts.suite.Validity;

/**
 * Runs and judges every draw of a suite that has no outcome yet.
 *
 * @param folder holds the suite's models
 */
record SuiteRunner(
    TestExecutor executor, Discards discards, Path folder, int threads, Progress progress) {
  /** Adds each outcome to {@code outcomes}, until the policy or the time says to stop. */
  void run(Suite suite, VerdictPolicy policy, ResultAccumulator outcomes) {
    boolean failFast = policy.regression().failFast();
    AtomicBoolean stopped = new AtomicBoolean(policy.hasStopped());
    TimeoutQuota quota = new TimeoutQuota(suite, policy.regression());
    Consumer<List<DrawnModel>> runBatch =
        due -> {
          List<DrawnModel> batch = Lists.filter(due, draw -> !quota.isSpent(draw));
          if (batch.size() < due.size()) {
            outcomes.notRun(quota.reason());
          }
          if (stopped.get() || batch.isEmpty()) {
            return;
          }
          if (progress.isStopped()) {
            outcomes.notRun(Results.OUT_OF_TIME);
            return;
          }
          List<WorkerRequest.Transform> requests = Lists.map(batch, this::request);
          long start = System.nanoTime();
          List<TestOutcome> judged =
              executor.executeAll(batch.get(0).stratum().validity(), requests);
          long each = (System.nanoTime() - start) / batch.size();
          for (int i = 0; i < batch.size() && !stopped.get(); i++) {
            outcomes.time(batch.get(i).stratum().id(), each);
            DrawnModel draw = batch.get(i);
            discards
                .settle(
                    draw,
                    judged.get(i),
                    source -> execute(draw, source),
                    progress::isStopped,
                    outcomes::notRun)
                .ifPresent(
                    kept -> {
                      outcomes.addAll(List.of(new ResultAccumulator.Tested(draw, kept)));
                      quota.record(draw, kept);
                      stopped.set(
                          failFast && policy.stopsAt(Lists.map(kept.findings(), Failure::idOf)));
                    });
            IntStream.range(0, batch.get(i).times()).forEach(time -> progress.step());
          }
        };
    if (suite.strata().stream().anyMatch(stratum -> stratum.undrawn() > 0)) {
      outcomes.notRun(Results.OUT_OF_TIME);
    }
    List<DrawnModel> models = Lists.filter(suite.models(), model -> !policy.isStale(model.path()));
    if (models.size() < suite.models().size()) {
      outcomes.notRun("they are no valid sources any more");
    }
    // Where the time may end the run, no stratum waits for the others.
    boolean timed = policy.regression().deadline().isSet() && !failFast;
    List<DrawnModel> waiting = Lists.filter(models, model -> !outcomes.includes(model));
    List<List<DrawnModel>> batches =
        batches(timed ? Lists.interleave(waiting, model -> model.stratum().id()) : waiting);
    progress.begin("Running", suite.drawCount() - models.size() + waiting.size());
    try {
      // With more threads, chance would decide which failure is the first.
      Parallel.forEach(failFast ? 1 : threads, batches, runBatch);
    } finally {
      progress.end();
    }
  }

  private TestOutcome execute(DrawnModel draw, byte[] source) {
    return executor.execute(
        draw.stratum().validity(), TestExecutor.request(executor.tract(), source, false));
  }

  private WorkerRequest.Transform request(DrawnModel model) {
    return TestExecutor.request(
        executor.tract(), TextFile.bytes(folder.resolve(model.path()), Limit.XML_BYTES), false);
  }

  /** The models of a batch all break the same invariant, or none. */
  private List<List<DrawnModel>> batches(List<DrawnModel> models) {
    int size = executor.workers().batchSize();
    Map<Validity, List<DrawnModel>> groups =
        Lists.groupBy(models, model -> model.stratum().validity());
    List<List<DrawnModel>> batches = new ArrayList<>();
    for (List<DrawnModel> group : groups.values()) {
      batches.addAll(Lists.partition(group, size));
    }
    return batches;
  }
}
