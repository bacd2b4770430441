package org.tracts.execution;

import java.util.Optional;
import org.tracts.execution.protocol.WorkerReply;

/** Gives up on a platform that stays out of reach, since each try may take seconds. */
final class CircuitBreaker {
  private static final int MAX_IN_A_ROW = 20;

  private int inARow;
  private WorkerReply.Ran last;

  synchronized void note(WorkerReply reply) {
    if (reply instanceof WorkerReply.Ran run && run.infrastructureFailure().isPresent()) {
      inARow++;
      last = run;
    } else {
      inARow = 0;
    }
  }

  /** The answer for every further model, once it is no use to try. */
  synchronized Optional<WorkerReply.Ran> hopeless() {
    return inARow < MAX_IN_A_ROW ? Optional.empty() : Optional.of(last);
  }
}
