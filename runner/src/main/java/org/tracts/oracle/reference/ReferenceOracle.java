package org.tracts.oracle.reference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.tracts.collect.Lists;
import org.tracts.compare.Difference;
import org.tracts.compare.ModelComparison;
import org.tracts.engine.Finding;
import org.tracts.engine.XmiExchange;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.input.BadInputException;
import org.tracts.model.Model;
import org.tracts.oracle.Assessment;
import org.tracts.oracle.FurtherRuns;
import org.tracts.oracle.KnownFailure;
import org.tracts.oracle.Observation;
import org.tracts.oracle.Oracle;
import org.tracts.oracle.TransformationRunner;
import org.tracts.tract.Expectations;
import org.tracts.tract.Tract;

/**
 * Expects the target that the tract's reference gives, with one finding for each class or feature
 * that differs.
 */
public final class ReferenceOracle implements Oracle {
  private static final String WHO = "the reference";

  @Override
  public boolean appliesTo(Tract tract) {
    return Oracle.super.appliesTo(tract) && tract.reference().isPresent();
  }

  @Override
  public boolean looksFor(Tract tract, KnownFailure failure) {
    return failure.is(Finding.Kind.DIFFERENCE)
        && tract.reference().isPresent()
        && !tract.expectations().ignored().names().contains(failure.place());
  }

  @Override
  public boolean needsWorker() {
    return false;
  }

  @Override
  public List<Assessment> assess(
      Tract tract, List<Observation> batch, TransformationRunner runner) {
    return FurtherRuns.assess(
        batch,
        runner,
        tract.ofReference().orElseThrow(),
        WHO,
        seen -> Optional.of(seen.onSource()),
        (seen, reference) ->
            compare(tract, seen, reference)
                .plus(
                    FurtherRuns.compared(
                        Expectations.REFERENCE_KEY,
                        seen.target().orElseThrow(),
                        tract.expectations().ignored())));
  }

  private static Assessment compare(Tract tract, Observation seen, WorkerReply.Ran reference) {
    if (reference.target().length == 0) {
      Finding failure = reference.findings().get(0);
      if (failure.discards()) {
        return Assessment.of(List.of(failure));
      }
      // With more time it might have given the same target.
      return failure.kind() == Finding.Kind.TIMEOUT
          ? FurtherRuns.undecided(
              WHO, failure.message().replace("transformation.timeout", "its timeout"))
          : noTarget(failure.place() + ": " + failure.message());
    }
    if (Arrays.equals(reference.target(), seen.run().target())) {
      return Assessment.PASS;
    }
    Model expected;
    try {
      expected = seen.readOtherTarget(reference.target());
    } catch (BadInputException e) {
      return noTarget(XmiExchange.unreadable(e).message());
    }
    List<Difference> differences =
        ModelComparison.of(seen.target().orElseThrow(), expected, tract.expectations().ignored());
    List<Finding> findings = new ArrayList<>();
    Lists.groupBy(differences, Difference::place)
        .forEach((place, alike) -> findings.add(finding(place, alike)));
    return new Assessment(findings, Set.of(), differences, reference.trace(), Optional.empty());
  }

  private static Assessment noTarget(String how) {
    String message = "the reference gives no target, and the transformation does; " + how;
    return Assessment.of(List.of(new Finding(Finding.Kind.DIFFERENCE, "no target", message)));
  }

  private static Finding finding(String place, List<Difference> alike) {
    String summary = Difference.summary(alike, "reference");
    return new Finding(Finding.Kind.DIFFERENCE, place, summary);
  }
}
