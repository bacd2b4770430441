package org.tracts.execution;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.tracts.concurrent.LargeStack;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.Debugger;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.tract.Tract;

/**
 * Runs a tract's transformation in worker JVMs, for any number of threads. It starts with one
 * worker, and adds another whenever threads have waited as long as it takes to start one, so a
 * quick transformation stays in one warm JVM and a slow one gets as many as there are threads.
 */
public final class WorkerPool implements AutoCloseable {
  private static final long STARTUP_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final int BATCH = 250;

  private final Set<Worker> workers = new HashSet<>();
  private final BlockingQueue<Worker> idle = new LinkedBlockingQueue<>();
  private final CompiledTransformation compiled;
  private final WorkerRequest.Load load;
  private final AtomicLong waited = new AtomicLong();
  private final DeclaredTransformation transformation;
  private final Metamodels metamodels;
  private final WorkerHost host;
  private final CircuitBreaker breaker = new CircuitBreaker();
  private Optional<WorkerPool> reference = Optional.empty();
  private Optional<WorkerPool> inverse = Optional.empty();
  private Supplier<Shortcut> loading = () -> Shortcut.NONE;
  private boolean closed;
  private int lost;

  /**
   * Compiles the tract's programs, and does not wait until they are {@link #loaded}.
   *
   * @throws BadInputException if one cannot be compiled
   */
  public WorkerPool(Tract tract, WorkerHost host) {
    transformation = DeclaredTransformation.of(tract);
    if (tract.reference().isPresent() && tract.target().isEmpty()) {
      throw new BadInputException(
          Position.of(tract.file()),
          "to compare with a reference, the tract needs a 'target' with a 'metamodel'");
    }

    this.host = host;
    metamodels = Metamodels.of(tract);
    try {
      // A JVM starts while the program is compiled, unless none may be needed.
      Worker first = transformation instanceof Shortcut.Provider ? null : start();
      compiled = transformation.compile(tract);
      load =
          new WorkerRequest.Load(
              Metamodels.Locations.of(tract),
              compiled.program(),
              isOnThread() ? Debugger.timeout(transformation.timeout()) : transformation.timeout());
      loading = LargeStack.WORKER.start("loader", () -> prepare(tract, first));
      reference = tract.ofReference().map(other -> new WorkerPool(other, host));
      inverse = tract.ofInverse().map(other -> new WorkerPool(other, host));
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  private WorkerPool(WorkerPool used) {
    transformation = used.transformation;
    host = used.host;
    metamodels = used.metamodels;
    compiled = used.compiled;
    load = used.load;
    reference = used.reference.map(WorkerPool::new);
    inverse = used.inverse.map(WorkerPool::new);
  }

  /**
   * Gives the shortcut or, if there is none, loads the first worker. {@code started} may be null.
   */
  private Shortcut prepare(Tract tract, Worker started) {
    Shortcut shortcut =
        transformation instanceof Shortcut.Provider provider
            ? provider.shortcut(tract)
            : Shortcut.NONE;
    if (shortcut != Shortcut.NONE) {
      return shortcut;
    }
    Worker first = started == null ? start() : started;
    try {
      first.load(load);
    } catch (BadInputException e) {
      throw new BadInputException(transformation.position(), e.getMessage());
    }
    idle.add(first);
    return shortcut;
  }

  /**
   * The pool, once each of its programs has a worker or a {@link Shortcut} that is ready.
   *
   * @throws BadInputException if one cannot be loaded
   */
  public WorkerPool loaded() {
    try {
      loading.get();
      reference.ifPresent(WorkerPool::loaded);
      inverse.ifPresent(WorkerPool::loaded);
      return this;
    } catch (BadInputException e) {
      close();
      throw e;
    }
  }

  private Stream<WorkerPool> others() {
    return Stream.concat(reference.stream(), inverse.stream());
  }

  /**
   * A pool whose workers have run nothing yet, if a worker can keep state from one model to the
   * next. That of a server, or of a test's own JVM, is out of our reach.
   */
  public Optional<WorkerPool> fresh() {
    boolean keepsState =
        transformation.keepsState() || others().anyMatch(pool -> pool.transformation.keepsState());
    return keepsState && !transformation.isCallback()
        ? Optional.of(new WorkerPool(this))
        : Optional.empty();
  }

  public CompiledTransformation compiled() {
    return compiled;
  }

  /** The pool that runs the tract's reference, which closes with this one. */
  public Optional<WorkerPool> reference() {
    return reference;
  }

  /** The same of its inverse. */
  public Optional<WorkerPool> inverse() {
    return inverse;
  }

  /** Whether it no longer tries to run models, after too many could not be. */
  public boolean hasGivenUp() {
    return breaker.openReply().isPresent() || others().anyMatch(WorkerPool::hasGivenUp);
  }

  /** How many workers the transformation has ended, each of which takes a second to replace. */
  public synchronized int lostWorkers() {
    return lost + others().mapToInt(WorkerPool::lostWorkers).sum();
  }

  /** How many models are best handed to {@link #transformAll} at once. */
  public int batchSize() {
    return transformation.takesBatches()
        ? BATCH
        : others().mapToInt(WorkerPool::batchSize).max().orElse(1);
  }

  public boolean hasShortcut() {
    return loading.get() != Shortcut.NONE;
  }

  /** For each source its run; empty if that takes a worker. */
  public List<Optional<WorkerReply.Ran>> transformHere(List<SharedSource> batch) {
    return loading.get().run(batch);
  }

  public WorkerReply.Ran transform(WorkerRequest.Transform request) {
    return transform(new SharedSource(metamodels, request));
  }

  public WorkerReply.Ran transform(SharedSource source) {
    return transformHere(List.of(source))
        .get(0)
        .orElseGet(() -> (WorkerReply.Ran) ask(source.request()));
  }

  /** A batch that fails as a whole is bisected until the models at fault stand alone. */
  public List<WorkerReply.Ran> transformAll(List<WorkerRequest.Transform> requests) {
    if (requests.size() < 2 || !transformation.takesBatches()) {
      return requests.stream().map(this::transform).toList();
    }
    loading.get();
    WorkerReply reply = ask(new WorkerRequest.Batch(List.copyOf(requests)));
    if (reply instanceof WorkerReply.Batch batch) {
      return batch.runs();
    }
    if (reply instanceof WorkerReply.Ran run
        && run.infrastructureFailure().filter(failure -> !failure.ofModel()).isPresent()) {
      return Collections.nCopies(requests.size(), run);
    }
    int half = requests.size() / 2;
    return Stream.of(requests.subList(0, half), requests.subList(half, requests.size()))
        .flatMap(part -> transformAll(part).stream())
        .toList();
  }

  private WorkerReply ask(WorkerRequest request) {
    Optional<WorkerReply.Ran> skipped = breaker.openReply();
    if (skipped.isPresent()) {
      return skipped.get();
    }
    Worker worker = borrow();
    try {
      WorkerReply reply = worker.answer(request);
      requireOpen();
      breaker.record(reply);
      return reply;
    } finally {
      idle.add(worker);
    }
  }

  private Worker borrow() {
    Worker worker = idle.poll();
    if (worker == null && hasWorkers()) {
      worker = await();
    }
    if (worker != null && worker.isAlive()) {
      return worker;
    }
    if (worker != null) {
      retire(worker);
    }
    Worker fresh = start();
    fresh.load(load);
    return fresh;
  }

  /** The next idle worker, or null once it is time for one more. */
  private Worker await() {
    long start = System.nanoTime();
    try {
      if (transformation.isCallback()) {
        // It has no JVM of its own, and need not be safe for threads.
        return idle.take();
      }
      Worker worker = idle.poll(STARTUP_NANOS - waited.get(), TimeUnit.NANOSECONDS);
      if (worker == null) {
        waited.set(0);
      } else {
        waited.addAndGet(System.nanoTime() - start);
      }
      return worker;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the run was interrupted");
    }
  }

  private synchronized boolean hasWorkers() {
    return !workers.isEmpty();
  }

  private boolean isOnThread() {
    return transformation.isCallback()
        || host == WorkerHost.THREAD && !transformation.startsProcesses();
  }

  private synchronized Worker start() {
    requireOpen();
    Worker worker =
        isOnThread() ? new ThreadWorker() : new JvmWorker(transformation.startsProcesses());
    workers.add(worker);
    return worker;
  }

  /** A worker that we ended says nothing of the transformation. */
  private synchronized void requireOpen() {
    if (closed) {
      throw new CancellationException("the run was stopped");
    }
  }

  private synchronized void retire(Worker worker) {
    worker.close();
    workers.remove(worker);
    lost++;
  }

  /** Without this a worker still ends with the controller, when it finds its socket closed. */
  @Override
  public synchronized void close() {
    closed = true;
    workers.forEach(Worker::close);
    others().forEach(WorkerPool::close);
  }
}
