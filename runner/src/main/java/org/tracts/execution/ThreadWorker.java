package org.tracts.execution;

import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.execution.worker.TransformationHost;
import org.tracts.tract.Transformation;

/**
 * Runs a test's own code on a thread of this JVM, where its mocks, breakpoints and coverage work. A
 * thread that is past its time can only be interrupted and left behind.
 */
final class ThreadWorker implements Worker {
  private final TransformationHost bench;
  private volatile boolean alive = true;

  ThreadWorker(Optional<Transformation.Callback> callback) {
    bench = new TransformationHost(callback);
  }

  @Override
  public void load(WorkerRequest.Load load) {
    answer(load);
  }

  @Override
  public WorkerReply transform(WorkerRequest request) {
    WorkerReply reply = answer(request);
    if (reply instanceof WorkerReply.Spent spent) {
      close();
      return spent.run();
    }
    return reply;
  }

  private WorkerReply answer(WorkerRequest request) {
    WorkerReply reply = bench.answer(request);
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("the run was interrupted");
    }
    return Worker.checked(reply);
  }

  @Override
  public boolean isAlive() {
    return alive;
  }

  @Override
  public void close() {
    alive = false;
    bench.close();
  }
}
