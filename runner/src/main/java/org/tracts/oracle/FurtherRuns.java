package org.tracts.oracle;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureFailure;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.model.Model;
import org.tracts.tract.IgnoredParts;
import org.tracts.tract.Tract;

/** What the oracles share that judge a target by one more run. */
public final class FurtherRuns {
  private FurtherRuns() {}

  /**
   * Runs a tract's transformation once for each observation that has a target, all in one batch.
   *
   * @param who is said to be the one that could not be run
   * @param assessor is given the runs that took place
   */
  public static List<Assessment> assess(
      List<Observation> batch,
      TransformationRunner runner,
      Tract which,
      String who,
      Function<Observation, Optional<WorkerRequest.Transform>> request,
      BiFunction<Observation, WorkerReply.Ran, Assessment> assessor) {
    List<Optional<WorkerRequest.Transform>> requests =
        Lists.map(batch, seen -> seen.target().flatMap(any -> request.apply(seen)));
    List<WorkerRequest.Transform> asked = requests.stream().flatMap(Optional::stream).toList();
    Iterator<WorkerReply.Ran> runs =
        asked.isEmpty() ? Collections.emptyIterator() : runner.run(which, asked).iterator();
    List<Assessment> assessments = new ArrayList<>();
    for (int i = 0; i < batch.size(); i++) {
      Observation seen = batch.get(i);
      assessments.add(
          requests
              .get(i)
              .map(any -> runs.next())
              .map(
                  run ->
                      run.infrastructureFailure()
                          .map(cause -> undecided(who, cause.reason()))
                          .orElseGet(() -> assessor.apply(seen, run)))
              .orElse(Assessment.PASS));
    }
    return assessments;
  }

  /** Marks a comparison as exercised, unless all that the model has is ignored. */
  public static Assessment compared(String key, Model model, IgnoredParts ignored) {
    return ignored.names().isEmpty() || ignored.hidesAll(model)
        ? Assessment.PASS
        : Assessment.of(List.of(), Set.of(key));
  }

  public static Assessment undecided(String who, String reason) {
    return Assessment.undecided(new InfrastructureFailure(who + ": " + reason));
  }

  /** A further run's crash, time-out or unreadable target, as a finding of the oracle's kind. */
  public static Assessment failed(
      Finding.Kind kind, String who, Finding ending, String file, WorkerReply.Ran run) {
    if (ending.discards()) {
      // Nothing is promised of a model that the code's own assumption rules out.
      return Assessment.PASS;
    }
    String how =
        ending.kind() == Finding.Kind.TIMEOUT ? " times out" : " fails at " + ending.place();
    return Assessment.of(
        ending.within(kind, who + how, ending.message()).asRejection(false),
        new Contrast(List.of(), file, run));
  }
}
