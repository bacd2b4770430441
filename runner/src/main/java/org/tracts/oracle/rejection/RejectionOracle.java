package org.tracts.oracle.rejection;

import java.util.List;
import org.tracts.collect.Lists;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.Finding;
import org.tracts.oracle.Assessment;
import org.tracts.oracle.KnownFailure;
import org.tracts.oracle.Observation;
import org.tracts.oracle.Oracle;
import org.tracts.oracle.TransformationRunner;
import org.tracts.tract.Tract;

/** Expects a source that breaks an invariant to be rejected, without a crash or a time-out. */
public final class RejectionOracle implements Oracle {
  @Override
  public boolean appliesTo(Tract tract) {
    return tract.broken().isPresent();
  }

  @Override
  public boolean looksFor(Tract tract, KnownFailure failure) {
    return failure.isOfAny(Finding.Kind.ACCEPTED_INVALID, tract.source().all());
  }

  @Override
  public boolean needsWorker() {
    return false;
  }

  @Override
  public List<Assessment> assess(
      Tract tract, List<Observation> batch, TransformationRunner runner) {
    return Lists.map(batch, seen -> assess(tract, seen));
  }

  private static Assessment assess(Tract tract, Observation seen) {
    List<Finding> endings =
        Lists.filter(seen.run().findings(), finding -> finding.kind().leavesNoTarget());
    if (!endings.isEmpty() || seen.run().infrastructureFailure().isPresent()) {
      return Assessment.of(Lists.filter(endings, finding -> !finding.rejection()));
    }
    boolean rejected =
        seen.target().filter(DeclaredTransformation.of(tract)::isRejection).isPresent();
    return rejected
        ? Assessment.PASS
        : Assessment.of(List.of(Finding.accepted(tract.broken().orElseThrow().name())));
  }
}
