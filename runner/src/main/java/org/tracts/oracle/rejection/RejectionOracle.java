package org.tracts.oracle.rejection;

import java.util.List;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.Finding;
import org.tracts.oracle.Assessment;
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
  public List<Assessment> assess(
      Tract tract, List<Observation> batch, TransformationRunner runner) {
    return batch.stream().map(seen -> assess(tract, seen)).toList();
  }

  private static Assessment assess(Tract tract, Observation seen) {
    List<Finding> endings =
        seen.run().findings().stream()
            .filter(finding -> finding.kind() != Finding.Kind.CONFORMANCE)
            .toList();
    if (!endings.isEmpty() || seen.run().infrastructureFailure().isPresent()) {
      return Assessment.of(endings.stream().filter(finding -> !finding.rejection()).toList());
    }
    boolean rejected =
        seen.target().filter(DeclaredTransformation.of(tract)::isRejection).isPresent();
    return rejected
        ? Assessment.PASS
        : Assessment.of(List.of(Finding.accepted(tract.broken().orElseThrow().name())));
  }
}
