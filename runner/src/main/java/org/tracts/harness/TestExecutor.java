package org.tracts.harness;

import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.tracts.collect.Lists;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.execution.SharedSource;
import org.tracts.execution.WorkerHost;
import org.tracts.execution.WorkerPool;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.io.ModelFiles;
import org.tracts.model.Model;
import org.tracts.oracle.KnownFailure;
import org.tracts.oracle.Oracle;
import org.tracts.results.Failure;
import org.tracts.suite.Validity;
import org.tracts.tract.Tract;
import org.tracts.tract.Transformation;

/**
 * Runs a tract's transformation on source models, and judges the results. It starts the workers of
 * each transformation when they are first needed. Threads may share it.
 */
public final class TestExecutor implements AutoCloseable {
  private final Tract tract;
  private final Metamodels metamodels;
  private final WorkerHost host;
  private final List<Oracle> oracles;
  private final Map<Validity, CompositeOracle> judges = new ConcurrentHashMap<>();
  private final Map<Transformation, WorkerPool> pools = new IdentityHashMap<>();

  public TestExecutor(Tract tract, WorkerHost host, List<Oracle> oracles) {
    this.tract = tract;
    this.host = host;
    metamodels = Metamodels.of(tract);
    this.oracles = oracles;
  }

  /**
   * A source goes by the name under which a failure is stored, since its target may refer to it.
   */
  public static WorkerRequest.Transform request(Tract tract, byte[] source, boolean trace) {
    return new WorkerRequest.Transform(
        tract.file().resolveSibling(Failure.SOURCE).toFile(), source, trace);
  }

  /** Reads a source under the name that a {@link #request} gives it. */
  public Model readSource(byte[] source) {
    return ModelFiles.read(
        tract.source().metamodel(), tract.file().resolveSibling(Failure.SOURCE), source);
  }

  public Tract tract() {
    return tract;
  }

  /** Whether an oracle would still find a failure of an earlier run. */
  public boolean looksFor(KnownFailure failure) {
    return oracles.stream().anyMatch(oracle -> oracle.looksFor(tract, failure));
  }

  /** Whether an oracle sees what a search cannot suspect without a worker. */
  public boolean needsWorker() {
    return oracles.stream().anyMatch(oracle -> oracle.appliesTo(tract) && oracle.needsWorker());
  }

  /** The workers of the tract's own transformation. */
  public WorkerPool workers() {
    return pool(tract).loaded();
  }

  /** Their program, for which they need not have started. */
  public CompiledTransformation compiled() {
    return pool(tract).compiled();
  }

  /** Transforms a model, and judges the result as its validity demands. */
  public TestOutcome execute(Validity validity, WorkerRequest.Transform request) {
    return executeAll(validity, List.of(request)).get(0);
  }

  /** The same for several models, which a command may take as one batch. */
  public List<TestOutcome> executeAll(Validity validity, List<WorkerRequest.Transform> requests) {
    List<SharedSource> sources = Lists.map(requests, one -> new SharedSource(metamodels, one));
    List<WorkerReply.Ran> runs =
        sources.size() == 1 ? List.of(workers().transform(sources.get(0))) : run(tract, requests);
    return judge(validity).judge(sources, runs, this::run);
  }

  /** A source that the judge has read already. */
  public SharedSource source(byte[] xmi, Model read) {
    return new SharedSource(metamodels, request(tract, xmi, false)).startingWith(read);
  }

  /** As {@link #executeAll}, but with no outcome for a source that takes a worker. */
  public List<Optional<TestOutcome>> executeHere(Validity validity, List<SharedSource> sources) {
    List<Optional<WorkerReply.Ran>> runs = workers().transformHere(sources);
    List<Integer> ran =
        Lists.filter(Lists.tabulate(runs.size(), i -> i), i -> runs.get(i).isPresent());
    Iterator<TestOutcome> outcomes =
        judge(validity)
            .judge(Lists.map(ran, sources::get), Lists.map(ran, i -> runs.get(i).get()), this::run)
            .iterator();
    return Lists.map(runs, run -> run.map(present -> outcomes.next()));
  }

  /** The same with no state that earlier models left behind, as far as that is in our hands. */
  public TestOutcome executeIsolated(Validity validity, WorkerRequest.Transform request) {
    Optional<WorkerPool> fresh = workers().fresh();
    if (fresh.isEmpty()) {
      return execute(validity, request);
    }
    try (TestExecutor isolated = new TestExecutor(tract, host, oracles)) {
      isolated.adopt(tract, fresh.get());
      return isolated.execute(validity, request);
    }
  }

  /** Judges a target that the user gave for a valid source. */
  public TestOutcome judge(WorkerRequest.Transform request, Path target) {
    return judge(Validity.VALID).judgeFile(request, target, this::run);
  }

  private CompositeOracle judge(Validity validity) {
    return judges.computeIfAbsent(
        validity, key -> new CompositeOracle(key.applyTo(tract), oracles));
  }

  /** Runs the transformation of a tract, and judges nothing. */
  public List<WorkerReply.Ran> run(Tract which, List<WorkerRequest.Transform> requests) {
    return pool(which).loaded().transformAll(requests);
  }

  private synchronized WorkerPool pool(Tract which) {
    return which
        .transformation()
        .map(pools::get)
        .orElseGet(() -> adopt(which, new WorkerPool(which, host)));
  }

  private synchronized WorkerPool adopt(Tract which, WorkerPool pool) {
    pools.put(which.transformation().orElseThrow(), pool);
    pool.reference()
        .ifPresent(second -> pools.putIfAbsent(which.reference().orElseThrow(), second));
    pool.inverse()
        .ifPresent(back -> pools.putIfAbsent(which.expectations().inverse().orElseThrow(), back));
    return pool;
  }

  @Override
  public synchronized void close() {
    pools.values().forEach(WorkerPool::close);
  }
}
