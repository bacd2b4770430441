package org.tracts.oracle.assertion;

import java.util.List;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.oracle.Assessment;
import org.tracts.oracle.KnownFailure;
import org.tracts.oracle.Observation;
import org.tracts.oracle.Oracle;
import org.tracts.oracle.TransformationRunner;
import org.tracts.testcode.JavaCheck;
import org.tracts.tract.TestCode;
import org.tracts.tract.Tract;

/** Expects a source and its target to pass each of the test's checks in Java. */
public final class AssertionOracle implements Oracle {
  @Override
  public boolean appliesTo(Tract tract) {
    return Oracle.super.appliesTo(tract) && !tract.code().checks().isEmpty();
  }

  @Override
  public boolean looksFor(Tract tract, KnownFailure failure) {
    return failure.is(Finding.Kind.CONSTRAINT)
        && tract.code().checkNames().contains(failure.place());
  }

  @Override
  public List<Assessment> assess(
      Tract tract, List<Observation> batch, TransformationRunner runner) {
    return Lists.map(batch, seen -> assess(tract, seen));
  }

  private static Assessment assess(Tract tract, Observation seen) {
    if (seen.target().isEmpty()) {
      return Assessment.PASS;
    }
    Assessment all = Assessment.PASS;
    for (TestCode.Check check : tract.code().checks()) {
      all = all.plus(((JavaCheck) check).assess(seen));
    }
    return all;
  }
}
