package org.tracts.execution;

import java.util.concurrent.CancellationException;
import org.tracts.engine.ProjectAgent;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.input.BadInputException;

/** Runs a transformation for one thread at a time. */
sealed interface Worker extends AutoCloseable permits JvmWorker, ThreadWorker {
  WorkerReply exchange(WorkerRequest request);

  boolean isAlive();

  @Override
  void close();

  /**
   * @throws BadInputException if the worker cannot use the program
   */
  default void load(WorkerRequest.Load load) {
    if (answer(load) instanceof WorkerReply.Ran failed) {
      throw new BadInputException(failed.findings().get(0).message());
    }
  }

  /** The reply, unless it stands for an exception. The worker may be dead afterwards. */
  default WorkerReply answer(WorkerRequest request) {
    WorkerReply reply = exchange(request);
    if (reply instanceof WorkerReply.Probed probed) {
      probed.executed().forEach(ProjectAgent::record);
      reply = probed.reply();
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("the run was interrupted");
    }
    if (reply instanceof WorkerReply.Thrown thrown) {
      throw thrown.exception();
    }
    if (reply instanceof WorkerReply.Fatal fatal) {
      close();
      return fatal.run();
    }
    return reply;
  }
}
