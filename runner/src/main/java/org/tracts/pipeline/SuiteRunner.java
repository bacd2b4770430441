package org.tracts.pipeline;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tracts.concurrent.Parallel;
import org.tracts.execution.WorkerPool;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
import org.tracts.progress.Progress;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.tract.Tract;

/** Runs every draw of a stored suite. */
public final class SuiteRunner {

  /**
   * A stored model, which is run once and counts as often as it was drawn.
   *
   * @param order its place among all of them, which settles ties
   */
  record Draw(int order, Stratum stratum, String path, int times) {}

  private SuiteRunner() {}

  /** {@code folder} holds the suite's models. */
  static ResultAccumulator run(
      Tract tract,
      Suite suite,
      Path folder,
      WorkerPool workers,
      VerdictPolicy brief,
      int threads,
      Progress progress) {
    Map<String, TestExecutor> examiners = new HashMap<>();
    suite
        .strata()
        .forEach(
            stratum ->
                examiners.put(stratum.id(), new TestExecutor(stratum.validity().applyTo(tract))));
    ResultAccumulator tally = new ResultAccumulator(tract, suite, workers.compiled(), brief);
    boolean failFast = brief.regression().failFast();
    AtomicBoolean stopped = new AtomicBoolean(brief.hasStopped());
    List<List<Draw>> batches = batches(draws(suite), workers.batchSize());
    Parallel.forEach(
        // With more threads, chance would decide which failure is the first.
        failFast ? 1 : threads,
        batches,
        batch -> {
          if (stopped.get()) {
            return;
          }

          List<WorkerRequest.Transform> requests =
              batch.stream()
                  .map(
                      draw ->
                          request(
                              tract, TextFile.bytes(folder.resolve(draw.path()), Limit.XML_BYTES)))
                  .toList();
          long start = System.nanoTime();
          List<TestOutcome> trials =
              examiners.get(batch.get(0).stratum().id()).examineAll(workers, requests);
          long each = (System.nanoTime() - start) / batch.size();
          for (int i = 0; i < batch.size() && !stopped.get(); i++) {
            tally.time(batch.get(i).stratum().id(), each);
            tally.add(batch.get(i), requests.get(i).source(), trials.get(i));
            stopped.set(failFast && !trials.get(i).findings().isEmpty());
            IntStream.range(0, batch.get(i).times()).forEach(time -> progress.step());
          }
        });
    return tally;
  }

  /**
   * Each source goes by the name under which a failure is stored, since its target may refer to it.
   */
  public static WorkerRequest.Transform request(Tract tract, byte[] source) {
    return new WorkerRequest.Transform(
        tract.file().resolveSibling(ResultAccumulator.SOURCE).toFile(), source, false);
  }

  /** The models of a batch all break the same invariant, or none. */
  private static List<List<Draw>> batches(List<Draw> draws, int size) {
    List<List<Draw>> batches = new ArrayList<>();
    for (List<Draw> alike :
        draws.stream()
            .collect(
                Collectors.groupingBy(
                    draw -> draw.stratum().validity(), LinkedHashMap::new, Collectors.toList()))
            .values()) {
      for (int from = 0; from < alike.size(); from += size) {
        batches.add(alike.subList(from, Math.min(alike.size(), from + size)));
      }
    }
    return batches;
  }

  static List<Draw> draws(Suite suite) {
    List<Draw> draws = new ArrayList<>();
    for (Stratum stratum : suite.strata()) {
      Map<String, Integer> times = new LinkedHashMap<>();
      stratum.draws().forEach(path -> times.merge(path, 1, Integer::sum));
      times.forEach((path, count) -> draws.add(new Draw(draws.size(), stratum, path, count)));
    }
    return draws;
  }
}
