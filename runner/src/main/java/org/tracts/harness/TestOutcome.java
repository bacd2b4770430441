package org.tracts.harness;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.tracts.compare.Difference;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureFailure;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.results.Explanation;
import org.tracts.results.Failure;
import org.tracts.results.Run;
import org.tracts.tract.Tract;

/**
 * One source model, what the transformation made of it, and what is wrong with that.
 *
 * @param target absent after a crash, and where the tract has no target
 * @param findings of a run, at most one for each kind and place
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
  /** Its finding that belongs to the failure with this id. */
  public Optional<Finding> finding(String failureId) {
    return findings.stream().filter(finding -> Failure.idOf(finding).equals(failureId)).findFirst();
  }

  /** One of its findings as a failure's example. {@code xmi} is the source. */
  public Run.Example example(Finding finding, String stratum, byte[] xmi, Explanation explanation) {
    return new Run.Example(
        finding,
        stratum,
        source.objects().size(),
        xmi,
        run.target(),
        run.printed(),
        explanation,
        Optional.empty());
  }

  /** The wanted constraints whose condition it met. One that it broke is among them. */
  public Set<String> met(Tract tract, Predicate<String> wanted) {
    Set<String> met = new HashSet<>();
    findings.stream()
        .filter(finding -> finding.kind() == Finding.Kind.CONSTRAINT)
        .forEach(finding -> met.add(finding.place()));
    Predicate<String> open = wanted.and(exercised::contains);
    target
        .filter(made -> exercised.stream().anyMatch(open))
        .ifPresent(made -> met.addAll(new Judge(tract).met(source, made, open)));
    return met;
  }

  /** Whether it neither passed nor failed. */
  public boolean isUndecided() {
    return findings.isEmpty() && infrastructureFailure.isPresent();
  }
}
