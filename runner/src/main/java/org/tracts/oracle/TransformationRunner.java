package org.tracts.oracle;

import java.util.List;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.tract.Tract;

/** Lets an oracle run the transformation again, or another one. */
@FunctionalInterface
public interface TransformationRunner {
  /** Runs this tract's transformation on each request. */
  List<WorkerReply.Ran> run(Tract tract, List<WorkerRequest.Transform> requests);
}
