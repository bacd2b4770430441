package org.tracts.oracle.roundtrip;

import java.util.List;
import java.util.Optional;
import org.eclipse.emf.ecore.EClass;
import org.tracts.collect.Lists;
import org.tracts.compare.Difference;
import org.tracts.compare.ModelComparison;
import org.tracts.engine.Finding;
import org.tracts.engine.XmiExchange;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.input.BadInputException;
import org.tracts.input.Words;
import org.tracts.io.ModelFiles;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.oracle.Assessment;
import org.tracts.oracle.ChainModels;
import org.tracts.oracle.Contrast;
import org.tracts.oracle.FurtherRuns;
import org.tracts.oracle.KnownFailure;
import org.tracts.oracle.Observation;
import org.tracts.oracle.Oracle;
import org.tracts.oracle.TransformationRunner;
import org.tracts.tract.Expectations;
import org.tracts.tract.IgnoredParts;
import org.tracts.tract.Tract;

/**
 * Expects the inverse to give the source back, with one finding for each class or feature that it
 * does not.
 */
public final class RoundTripOracle implements Oracle {
  private static final String WHO = "the inverse";
  private static final String FILE = "returned.xmi";

  /** Leaves room in a message for the remedy. */
  private static final int MAX_SUMMARY = 1_000;

  @Override
  public boolean appliesTo(Tract tract) {
    return Oracle.super.appliesTo(tract) && tract.expectations().inverse().isPresent();
  }

  @Override
  public boolean looksFor(Tract tract, KnownFailure failure) {
    return failure.is(Finding.Kind.ROUND_TRIP)
        && appliesTo(tract)
        && !tract.expectations().lost().names().contains(failure.place());
  }

  @Override
  public List<Assessment> assess(
      Tract tract, List<Observation> batch, TransformationRunner runner) {
    return FurtherRuns.assess(
        batch,
        runner,
        tract.ofInverse().orElseThrow(),
        WHO,
        seen -> Optional.of(seen.onTarget()),
        (seen, back) -> compare(tract, seen, back));
  }

  private static Assessment compare(Tract tract, Observation seen, WorkerReply.Ran back) {
    List<Finding> between =
        ChainModels.faults(tract.ofInverse().orElseThrow(), seen.onTarget(), back);
    if (!between.isEmpty()) {
      return between.stream()
          .map(fault -> failed(seen, fault, back))
          .reduce(Assessment.PASS, Assessment::plus);
    }
    if (back.target().length == 0) {
      return failed(seen, back.findings().get(0), back);
    }
    Metamodel metamodel = tract.source().metamodel();
    Model returned;
    try {
      returned = ModelFiles.read(metamodel, seen.onTarget().targetFile(), back.target());
    } catch (BadInputException e) {
      return failed(seen, XmiExchange.unreadable(e), back);
    }
    IgnoredParts lost = tract.expectations().lost();
    return Lists.groupBy(
            ModelComparison.of(returned, seen.source(), lost), one -> place(one, metamodel))
        .entrySet()
        .stream()
        .map(alike -> loss(alike.getKey(), alike.getValue(), lost, back))
        .reduce(
            FurtherRuns.compared(Expectations.INVERSE_KEY, seen.source(), lost), Assessment::plus);
  }

  /** The inverse has promised nothing of an invalid target, which is a failure already. */
  private static Assessment failed(Observation seen, Finding ending, WorkerReply.Ran back) {
    return seen.hasValidTarget()
        ? FurtherRuns.failed(Finding.Kind.ROUND_TRIP, WHO, ending, FILE, back)
        : Assessment.PASS;
  }

  /** The narrowest name under which it can be ignored. */
  private static String place(Difference difference, Metamodel metamodel) {
    EClass type = difference.missing().or(difference::object).orElseThrow().eClass();
    String name = metamodel.contains(type) ? metamodel.name(type) : type.getName();
    return difference.missing().isPresent() || difference.feature().isEmpty()
        ? name
        : name + "." + difference.feature().get().getName();
  }

  private static Assessment loss(
      String place, List<Difference> alike, IgnoredParts lost, WorkerReply.Ran back) {
    String remedy =
        "; if that is intended, write this under 'inverse': ignore: "
            + Lists.concat(lost.names(), List.of(place));
    String summary =
        Difference.summary(alike, "source").replace("the target lacks", "the result lacks");
    String message = "after the round trip, " + Words.cut(summary, MAX_SUMMARY) + remedy;
    return Assessment.of(
        new Finding(Finding.Kind.ROUND_TRIP, place, message), new Contrast(alike, FILE, back));
  }
}
