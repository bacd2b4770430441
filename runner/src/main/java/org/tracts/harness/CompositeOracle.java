package org.tracts.harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.engine.Metamodels;
import org.tracts.execution.SharedSource;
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
    oracles =
        all.stream()
            .filter(oracle -> oracle.appliesTo(tract))
            .map(oracle -> oracle.preparedFor(tract))
            .toList();
    metamodels = Metamodels.of(tract);
    ids = new ConstraintIds(tract.broken().isPresent() ? tract.source().all() : tract.checks());
  }

  /** Judges the run of a request. */
  public TestOutcome judge(
      WorkerRequest.Transform request, WorkerReply.Ran run, TransformationRunner runner) {
    return judge(List.of(new SharedSource(metamodels, request)), List.of(run), runner).get(0);
  }

  /** Judges the run on each source. */
  List<TestOutcome> judge(
      List<SharedSource> sources, List<WorkerReply.Ran> runs, TransformationRunner runner) {
    return judge(
        Lists.tabulate(
            runs.size(),
            i -> new Observation(new Judge(tract), metamodels, sources.get(i), runs.get(i))),
        runner,
        this::onePerFailure);
  }

  /** Nothing is counted of a target in the user's own file, so it keeps every finding. */
  TestOutcome judgeFile(WorkerRequest.Transform request, Path target, TransformationRunner runner) {
    Observation given = Observation.ofFile(new Judge(tract), metamodels, request, target);
    return judge(List.of(given), runner, UnaryOperator.identity()).get(0);
  }

  private List<TestOutcome> judge(
      List<Observation> batch, TransformationRunner runner, UnaryOperator<List<Finding>> kept) {
    List<List<Assessment>> byOracle =
        Lists.map(oracles, oracle -> oracle.assess(tract, batch, runner));
    List<TestOutcome> outcomes = new ArrayList<>();
    for (Observation seen : batch) {
      int index = outcomes.size();
      Assessment all = Assessment.PASS;
      for (List<Assessment> each : byOracle) {
        all = all.plus(each.get(index));
      }
      List<Finding> discards =
          Lists.filter(Lists.concat(seen.run().findings(), all.findings()), Finding::discards);
      if (!discards.isEmpty()) {
        outcomes.add(
            TestOutcome.discarded(seen.request(), seen.source(), discards.get(0).message()));
        continue;
      }
      outcomes.add(
          new TestOutcome(
              seen.source(),
              seen.target(),
              seen.request(),
              seen.run(),
              kept.apply(blamed(all.findings())),
              all.exercised(),
              all.differences(),
              all.expectedTrace(),
              all.contrasts(),
              seen.run().infrastructureFailure().or(all::infrastructureFailure),
              Optional.empty()));
    }
    return outcomes;
  }

  /** The steps after one that made an invalid model have promised nothing. */
  private static List<Finding> blamed(List<Finding> findings) {
    List<Finding> early = Lists.filter(findings, one -> one.kind() == Finding.Kind.INTERMEDIATE);
    return early.isEmpty() ? findings : early;
  }

  private List<Finding> onePerFailure(List<Finding> findings) {
    Map<String, Finding> first = new LinkedHashMap<>();
    Lists.map(findings, ids::identify)
        .forEach(finding -> first.putIfAbsent(Failure.idOf(finding), finding));
    return List.copyOf(first.values());
  }
}
