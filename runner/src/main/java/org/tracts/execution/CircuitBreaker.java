package org.tracts.execution;

import java.util.Optional;
import org.tracts.execution.protocol.WorkerReply;

/** Stops trying after many infrastructure failures in a row, since each may take seconds. */
final class CircuitBreaker {
  private static final int MAX_IN_A_ROW = 20;

  private int inARow;
  private WorkerReply.Ran last;

  synchronized void record(WorkerReply reply) {
    if (reply instanceof WorkerReply.Ran run
        && run.infrastructureFailure().filter(failure -> !failure.ofModel()).isPresent()) {
      inARow++;
      last = run;
    } else {
      inARow = 0;
    }
  }

  /** The answer for every further model, once the breaker is open. */
  synchronized Optional<WorkerReply.Ran> openReply() {
    return inARow < MAX_IN_A_ROW ? Optional.empty() : Optional.of(last);
  }
}
