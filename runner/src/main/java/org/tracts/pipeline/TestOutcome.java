package org.tracts.pipeline;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.tracts.compare.Difference;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureFailure;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.model.Model;

/**
 * One source model, what the transformation made of it, and what is wrong with that.
 *
 * @param target absent after a crash, and where the tract has no target
 * @param findings at most one for each kind and place
 * @param exercised the constraints whose context class had an instance
 * @param differences from the reference, behind the findings of that kind
 * @param infrastructureFailure why the transformation or the reference could not be run
 */
public record TestOutcome(
    Model source,
    Optional<Model> target,
    WorkerReply.Ran run,
    List<Finding> findings,
    Set<String> exercised,
    List<Difference> differences,
    Optional<InfrastructureFailure> infrastructureFailure) {
  static TestOutcome withoutTarget(Model source, WorkerReply.Ran run, List<Finding> findings) {
    return new TestOutcome(
        source, Optional.empty(), run, findings, Set.of(), List.of(), run.infrastructureFailure());
  }

  /** Whether it neither passed nor failed. */
  boolean isOpen() {
    return findings.isEmpty() && infrastructureFailure.isPresent();
  }
}
