package org.tracts.oracle.contract;

import java.util.List;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.judge.Violation;
import org.tracts.oracle.Assessment;
import org.tracts.oracle.KnownFailure;
import org.tracts.oracle.Observation;
import org.tracts.oracle.Oracle;
import org.tracts.oracle.TransformationRunner;
import org.tracts.tract.Tract;

/** Expects a target to satisfy the target and source-target constraints. */
public final class ContractOracle implements Oracle {
  @Override
  public boolean looksFor(Tract tract, KnownFailure failure) {
    return failure.isOfAny(Finding.Kind.CONSTRAINT, tract.checks());
  }

  @Override
  public boolean needsWorker() {
    return false;
  }

  @Override
  public List<Assessment> assess(
      Tract tract, List<Observation> batch, TransformationRunner runner) {
    return Lists.map(batch, ContractOracle::assess);
  }

  private static Assessment assess(Observation seen) {
    List<Finding> broken = seen.violations(Violation.Kind.CONSTRAINT);
    return Assessment.of(broken, seen.judgement().exercised());
  }
}
