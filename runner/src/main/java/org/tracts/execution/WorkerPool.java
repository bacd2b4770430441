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
import java.util.stream.Stream;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.Program;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.tract.Tract;
import org.tracts.tract.Transformation;

/**
 * Runs a tract's transformation in worker JVMs, for any number of threads. It starts with one
 * worker, and adds another whenever threads have waited as long as it takes to start one, so a
 * quick transformation stays in one warm JVM and a slow one gets as many as there are threads.
 */
public final class WorkerPool implements AutoCloseable {

  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final int BATCH = 250;

  private final Set<Worker> workers = new HashSet<>();
  private final BlockingQueue<Worker> idle = new LinkedBlockingQueue<>();
  private final CompiledTransformation preparation;
  private final AtomicLong waited = new AtomicLong();
  private final Transformation transformation;
  private final WorkerHost host;
  private final CircuitBreaker obstacles = new CircuitBreaker();
  private Optional<WorkerPool> reference = Optional.empty();
  private boolean closed;

  /**
   * @throws BadInputException if the transformation or the reference cannot be compiled or loaded
   */
  public WorkerPool(Tract tract, WorkerHost host) {
    this(tract, host, CompiledTransformation.transformationOf(tract), tract.reference());
  }

  private WorkerPool(
      Tract tract,
      WorkerHost host,
      Transformation transformation,
      Optional<Transformation> oracle) {
    if (oracle.isPresent() && tract.target().isEmpty()) {
      throw new BadInputException(
          Position.of(tract.file()),
          "to compare with a reference, the tract needs a 'target' with a 'metamodel'");
    }
    this.transformation = transformation;
    this.host = host;
    try {
      Worker first = start();
      preparation = CompiledTransformation.of(tract, transformation);
      try {
        first.load(preparation.load());
      } catch (BadInputException e) {
        throw new BadInputException(transformation.position(), e.getMessage());
      }
      idle.add(first);
      reference = oracle.map(other -> new WorkerPool(tract, host, other, Optional.empty()));
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  private WorkerPool(WorkerPool used) {
    transformation = used.transformation;
    host = used.host;
    preparation = used.preparation;
    reference = used.reference.map(WorkerPool::new);
  }

  /**
   * A pool whose workers have run nothing yet, if a worker can keep state from one model to the
   * next. That of a server, or of a test's own JVM, is out of our reach.
   */
  public Optional<WorkerPool> fresh() {
    return transformation instanceof Transformation.Callback
            || !(keepsState() || reference.filter(WorkerPool::keepsState).isPresent())
        ? Optional.empty()
        : Optional.of(new WorkerPool(this));
  }

  private boolean keepsState() {
    Program program = preparation.load().program();
    return program instanceof Program.Java || program instanceof Program.Etl;
  }

  public CompiledTransformation preparation() {
    return preparation;
  }

  /** The pool that runs the tract's reference, which closes with this one. */
  public Optional<WorkerPool> reference() {
    return reference;
  }

  /** How many models are best handed to {@link #transformAll} at once. */
  public int batchSize() {
    return takesBatches() ? BATCH : reference.map(WorkerPool::batchSize).orElse(1);
  }

  private boolean takesBatches() {
    return preparation.load().program() instanceof Program.Command command && command.batch();
  }

  public WorkerReply.Ran transform(WorkerRequest.Transform request) {
    return (WorkerReply.Ran) ask(request);
  }

  /** A batch that fails as a whole is halved until the models at fault stand alone. */
  public List<WorkerReply.Ran> transformAll(List<WorkerRequest.Transform> requests) {
    if (requests.size() < 2 || !takesBatches()) {
      return requests.stream().map(this::transform).toList();
    }
    WorkerReply reply = ask(new WorkerRequest.Batch(List.copyOf(requests)));
    if (reply instanceof WorkerReply.Batch batch) {
      return batch.runs();
    }
    if (reply instanceof WorkerReply.Ran run && run.infrastructureFailure().isPresent()) {
      return Collections.nCopies(requests.size(), run);
    }
    int half = requests.size() / 2;
    return Stream.of(requests.subList(0, half), requests.subList(half, requests.size()))
        .flatMap(part -> transformAll(part).stream())
        .toList();
  }

  private WorkerReply ask(WorkerRequest request) {
    Optional<WorkerReply.Ran> hopeless = obstacles.hopeless();
    if (hopeless.isPresent()) {
      return hopeless.get();
    }
    Worker worker = borrow();
    try {
      WorkerReply reply = worker.transform(request);
      requireOpen();
      obstacles.note(reply);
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
    fresh.load(preparation.load());
    return fresh;
  }

  /** The next idle worker, or null once it is time for one more. */
  private Worker await() {
    long start = System.nanoTime();
    try {
      if (transformation instanceof Transformation.Callback) {
        // It has no JVM of its own, and need not be safe for threads.
        return idle.take();
      }
      Worker worker = idle.poll(PATIENCE_NANOS - waited.get(), TimeUnit.NANOSECONDS);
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

  private synchronized Worker start() {
    requireOpen();
    Worker worker = newWorker();
    workers.add(worker);
    return worker;
  }

  private Worker newWorker() {
    if (transformation instanceof Transformation.Callback callback) {
      return new ThreadWorker(Optional.of(callback));
    }
    // It takes a worker JVM to end the processes that a command leaves behind.
    boolean onThread =
        host == WorkerHost.THREAD && !(transformation instanceof Transformation.Command);
    return onThread ? new ThreadWorker(Optional.empty()) : new JvmWorker();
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
  }

  /** Without this a worker still ends with the controller, when it finds its socket closed. */
  @Override
  public synchronized void close() {
    closed = true;
    workers.forEach(Worker::close);
    reference.ifPresent(WorkerPool::close);
  }
}
