package org.tracts.execution;

import java.util.concurrent.CancellationException;
import org.tracts.execution.process.OutputTail;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.execution.worker.TransformationHost;

/**
 * Runs a transformation on a thread of this JVM, where a test's mocks, breakpoints and coverage
 * work. A thread that is past its time can only be interrupted and left behind.
 */
final class ThreadWorker implements Worker {
  private final TransformationHost host = new TransformationHost(new OutputTail());
  private volatile boolean alive = true;

  @Override
  public void load(WorkerRequest.Load load) {
    answer(load);
  }

  @Override
  public WorkerReply transform(WorkerRequest request) {
    WorkerReply reply = answer(request);
    if (reply instanceof WorkerReply.Fatal fatal) {
      close();
      return fatal.run();
    }
    return reply;
  }

  private WorkerReply answer(WorkerRequest request) {
    WorkerReply reply = host.answer(request);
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
    host.close();
  }
}
