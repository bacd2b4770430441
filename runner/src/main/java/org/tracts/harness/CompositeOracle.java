package org.tracts.harness;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.engine.Metamodels;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.judge.Judge;
import org.tracts.oracle.Assessment;
import org.tracts.oracle.Observation;
import org.tracts.oracle.Oracle;
import org.tracts.oracle.TransformationRunner;
import org.tracts.results.ConstraintIds;
import org.tracts.results.Failure;
import org.tracts.tract.Tract;

/** Judges runs with all the oracles that apply to one tract. Threads may share it. */
public final class CompositeOracle {
  private final Tract tract;
  private final List<Oracle> oracles;
  private final Metamodels metamodels;
  private final ConstraintIds ids;

  public CompositeOracle(Tract tract, List<Oracle> all) {
    this.tract = tract;
    oracles = Lists.filter(all, oracle -> oracle.appliesTo(tract));
    metamodels = Metamodels.of(tract);
    ids = new ConstraintIds(tract.broken().isPresent() ? tract.source().all() : tract.checks());
  }

  /** Judges the run of each request. */
  public List<TestOutcome> judge(
      List<WorkerRequest.Transform> requests,
      List<WorkerReply.Ran> runs,
      TransformationRunner runner) {
    IntFunction<Observation> seen =
        i -> new Observation(new Judge(tract), metamodels, requests.get(i), runs.get(i));
    return judge(Lists.tabulate(runs.size(), seen), runner);
  }

  TestOutcome judge(WorkerRequest.Transform request, Path target, TransformationRunner runner) {
    return judge(List.of(Observation.ofFile(new Judge(tract), metamodels, request, target)), runner)
        .get(0);
  }

  private List<TestOutcome> judge(List<Observation> batch, TransformationRunner runner) {
    List<List<Assessment>> byOracle =
        Lists.map(oracles, oracle -> oracle.assess(tract, batch, runner));
    return Lists.tabulate(
        batch.size(), i -> outcome(batch.get(i), Lists.map(byOracle, all -> all.get(i))));
  }

  private TestOutcome outcome(Observation seen, List<Assessment> assessments) {
    Assessment all = assessments.stream().reduce(Assessment.PASS, Assessment::plus);
    Map<String, Finding> findings = new LinkedHashMap<>();
    all.findings().stream()
        .map(ids::identify)
        .forEach(finding -> findings.putIfAbsent(Failure.idOf(finding), finding));
    return new TestOutcome(
        seen.source(),
        seen.target(),
        seen.run(),
        List.copyOf(findings.values()),
        all.exercised(),
        all.differences(),
        seen.run().infrastructureFailure().or(all::infrastructureFailure));
  }
}
