package org.tracts.harness;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tracts.compare.Difference;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureFailure;
import org.tracts.engine.IntermediateModel;
import org.tracts.engine.TraceEntry;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.oracle.Contrast;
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
 * @param expectedTrace the reference's, where it differs and a trace was asked for
 * @param contrasts behind the findings that took another model than the reference's
 * @param infrastructureFailure why the transformation or the reference could not be run
 * @param discarded the assumption in Java that the model does not meet; it then has no findings
 */
public record TestOutcome(
    Model source,
    Optional<Model> target,
    WorkerRequest.Transform request,
    WorkerReply.Ran run,
    List<Finding> findings,
    Set<String> exercised,
    List<Difference> differences,
    List<TraceEntry> expectedTrace,
    Map<Finding, Contrast> contrasts,
    Optional<InfrastructureFailure> infrastructureFailure,
    Optional<String> discarded) {
  /** Nothing that such a run reached or made counts. */
  static TestOutcome discarded(WorkerRequest.Transform request, Model source, String assumption) {
    return new TestOutcome(
        source,
        Optional.empty(),
        request,
        WorkerReply.Ran.nothing(),
        List.of(),
        Set.of(),
        List.of(),
        List.of(),
        Map.of(),
        Optional.empty(),
        Optional.of(assumption));
  }

  /** Its finding that belongs to the failure with this id. */
  public Optional<Finding> finding(String failureId) {
    return findings.stream().filter(finding -> Failure.idOf(finding).equals(failureId)).findFirst();
  }

  /** By file name, the models between the steps, and that of a failure's further run. */
  public Map<String, byte[]> otherModels(String failureId) {
    Map<String, byte[]> files = new TreeMap<>();
    run.intermediates()
        .forEach(
            made -> files.put(IntermediateModel.fileName(files.size() + 1), made.saved().bytes()));
    finding(failureId)
        .map(contrasts::get)
        .filter(contrast -> contrast.run().target().length > 0)
        .ifPresent(contrast -> files.put(contrast.file(), contrast.run().target()));
    return files;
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

  /** The constraints whose condition it met. One that it broke is among them. */
  public Set<String> met(Tract tract) {
    Set<String> met = broken().collect(Collectors.toCollection(HashSet::new));
    checkedTarget()
        .ifPresent(made -> met.addAll(new Judge(tract).met(source, made, exercised::contains)));
    return met;
  }

  /**
   * For each of the tract's own constraints that it exercised, the objects that met its condition.
   */
  public Map<String, Integer> tested(Tract tract) {
    Map<String, Integer> tested = new HashMap<>();
    checkedTarget()
        .ifPresent(
            made -> tested.putAll(new Judge(tract).tested(source, made, exercised::contains)));
    tract.code().checkNames().stream()
        .filter(exercised::contains)
        .forEach(name -> tested.put(name, 1));
    broken().forEach(name -> tested.computeIfPresent(name, (key, count) -> Math.max(1, count)));
    return tested;
  }

  private Optional<Model> checkedTarget() {
    return target.filter(made -> !exercised.isEmpty());
  }

  private Stream<String> broken() {
    return findings.stream()
        .filter(finding -> finding.kind() == Finding.Kind.CONSTRAINT)
        .map(Finding::place);
  }

  /** Whether it neither passed nor failed. */
  public boolean isUndecided() {
    return findings.isEmpty() && (infrastructureFailure.isPresent() || discarded.isPresent());
  }
}
