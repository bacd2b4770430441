package org.tracts.execution;

import org.tracts.engine.SharedSource;
import java.util.Optional;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.tract.Tract;

/**
 * Runs a model in the controller, where that can do no harm and gives what a worker would. Threads
 * may share it.
 */
public interface Shortcut {
  Shortcut NONE = (request, source) -> Optional.empty();

  /** A transformation that may have one. */
  interface Provider {
    Shortcut shortcut(Tract tract);
  }

  /** Empty if a worker has to answer. {@code source} is the request's, in the judge's classes. */
  Optional<WorkerReply.Ran> run(WorkerRequest.Transform request, SharedSource source);
}
