package org.tracts.execution;

import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.input.BadInputException;

/** Runs a transformation for one thread at a time. */
sealed interface Worker extends AutoCloseable permits JvmWorker, ThreadWorker {
  /**
   * @throws BadInputException if the worker cannot use the program
   */
  void load(WorkerRequest.Load load);

  /** Runs a model or a batch, and answers with its run or runs. It may be dead afterwards. */
  WorkerReply transform(WorkerRequest request);

  boolean isAlive();

  @Override
  void close();

  /** The reply, unless it stands for an exception. */
  static WorkerReply checked(WorkerReply reply) {
    if (reply instanceof WorkerReply.BadInput bad) {
      throw new BadInputException(bad.message());
    }
    if (reply instanceof WorkerReply.HarnessError error) {
      throw new IllegalStateException("in a worker: " + error.trace());
    }
    return reply;
  }
}
