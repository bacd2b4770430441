package org.tracts.oracle.conformance;

import java.util.List;
import org.tracts.engine.Finding;
import org.tracts.judge.Violation;
import org.tracts.oracle.Assessment;
import org.tracts.oracle.KnownFailure;
import org.tracts.oracle.Observation;
import org.tracts.oracle.Oracle;
import org.tracts.oracle.TransformationRunner;
import org.tracts.tract.Tract;

/** Expects a run to end normally, and its target to conform to the target metamodel. */
public final class ConformanceOracle implements Oracle {
  @Override
  public boolean looksFor(Tract tract, KnownFailure failure) {
    return failure.is(Finding.Kind.CRASH)
        || failure.is(Finding.Kind.TIMEOUT)
        || failure.is(Finding.Kind.CONFORMANCE)
            && tract
                .target()
                .filter(side -> !KnownFailure.isIgnored(failure.place(), side))
                .isPresent();
  }

  @Override
  public boolean needsWorker() {
    return false;
  }

  @Override
  public List<Assessment> assess(
      Tract tract, List<Observation> batch, TransformationRunner runner) {
    return batch.stream().map(ConformanceOracle::assess).toList();
  }

  private static Assessment assess(Observation seen) {
    return seen.unreadable().isPresent()
        ? Assessment.of(List.of(seen.unreadable().get()))
        : Assessment.of(seen.run().findings())
            .plus(Assessment.of(seen.violations(Violation.Kind.CONFORMANCE)));
  }
}
