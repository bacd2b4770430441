package org.tracts.init;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.StepBudget;
import org.tracts.engine.Metamodels;
import org.tracts.engine.atl.AtlTransformation;
import org.tracts.engine.atl.MeteredAtl;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.harness.TestExecutor;
import org.tracts.judge.Judge;
import org.tracts.judge.Violation;
import org.tracts.oracle.Observation;
import org.tracts.tract.Tract;

/** What an ATL module makes of some draws, against which to hold drafts of its contract. */
final class DraftTrial {
  private static final long STEPS = 1_000_000;

  private record Pair(WorkerRequest.Transform request, WorkerReply.Ran run) {}

  private final List<Pair> pairs = new ArrayList<>();

  /** A draw on which the module gives no target says nothing. */
  DraftTrial(Tract tract, List<byte[]> draws) {
    if (tract.transformation().filter(AtlTransformation.class::isInstance).isEmpty()) {
      return;
    }
    MeteredAtl atl = new MeteredAtl(tract);
    AtlProgram metered = atl.program().metered(atl.program().units());
    for (byte[] draw : draws) {
      WorkerRequest.Transform request = TestExecutor.request(tract, draw, false);
      WorkerReply.Ran run = atl.run(metered, new StepBudget(STEPS), request);
      if (run.target().length > 0) {
        pairs.add(new Pair(request, run));
      }
    }
  }

  /** The constraints that some result breaks, of the same tract with a contract. */
  Set<String> broken(Tract drafted) {
    Judge judge = new Judge(drafted);
    Metamodels metamodels = Metamodels.of(drafted);
    Set<String> broken = new HashSet<>();
    for (Pair pair : pairs) {
      new Observation(judge, metamodels, pair.request(), pair.run())
          .violations(Violation.Kind.CONSTRAINT)
          .forEach(finding -> broken.add(finding.place()));
    }
    return broken;
  }
}
