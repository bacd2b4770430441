package org.tracts.execution;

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
  public WorkerReply exchange(WorkerRequest request) {
    return host.answer(request);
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
