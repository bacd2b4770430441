package org.tracts.execution;

import java.util.List;
import java.util.Optional;
import org.tracts.collect.Lists;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.tract.Tract;

/**
 * Runs a model in the controller, where that can do no harm and gives what a worker would. Threads
 * may share it.
 */
public interface Shortcut {
  Shortcut NONE = batch -> Lists.map(batch, source -> Optional.empty());

  /** A transformation that may have one. */
  interface Provider {
    Shortcut shortcut(Tract tract);
  }

  /** For each source of a batch its run; empty if a worker has to answer. */
  List<Optional<WorkerReply.Ran>> run(List<SharedSource> batch);
}
