package org.tracts.execution;

import java.util.Optional;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.tract.Tract;

/**
 * Runs a model in the controller, where that can do no harm and gives what a worker would. Threads
 * may share it.
 */
public interface Shortcut {
  Shortcut NONE = request -> Optional.empty();

  /** A transformation that may have one. */
  interface Provider {
    Shortcut shortcut(Tract tract);
  }

  /** Empty if a worker has to answer. */
  Optional<WorkerReply.Ran> run(WorkerRequest.Transform request);
}
