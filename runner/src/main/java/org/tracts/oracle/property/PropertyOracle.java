package org.tracts.oracle.property;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.tracts.collect.Lists;
import org.tracts.compare.Difference;
import org.tracts.compare.ModelComparison;
import org.tracts.engine.Finding;
import org.tracts.engine.Metamodels;
import org.tracts.engine.XmiExchange;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.input.BadInputException;
import org.tracts.model.Model;
import org.tracts.oracle.Assessment;
import org.tracts.oracle.Contrast;
import org.tracts.oracle.FurtherRuns;
import org.tracts.oracle.KnownFailure;
import org.tracts.oracle.Observation;
import org.tracts.oracle.Oracle;
import org.tracts.oracle.TransformationRunner;
import org.tracts.tract.Expectations;
import org.tracts.tract.Property;
import org.tracts.tract.Tract;

/** Expects a further run, which one property prescribes, to give the same target. */
public record PropertyOracle(Property property) implements Oracle {
  private static final String FILE = "second.xmi";

  @Override
  public boolean appliesTo(Tract tract) {
    return Oracle.super.appliesTo(tract)
        && tract.transformation().isPresent()
        && tract.expectations().properties().contains(property);
  }

  @Override
  public boolean looksFor(Tract tract, KnownFailure failure) {
    return failure.is(Finding.Kind.PROPERTY)
        && appliesTo(tract)
        && failure.place().startsWith(property.word());
  }

  @Override
  public List<Assessment> assess(
      Tract tract, List<Observation> batch, TransformationRunner runner) {
    // A target that the user gave came from no run, so there is none to repeat.
    if (property != Property.IDEMPOTENT
        && batch.stream().allMatch(seen -> seen.run().target().length == 0)) {
      return Collections.nCopies(batch.size(), Assessment.PASS);
    }
    return switch (property) {
      case DETERMINISTIC ->
          FurtherRuns.assess(
              batch,
              runner,
              tract,
              property.word(),
              seen -> Optional.of(again(seen.request())),
              (seen, run) -> compare(seen, run, "second run", seen::readOtherTarget));
      case IDEMPOTENT ->
          FurtherRuns.assess(
              batch,
              runner,
              tract,
              property.word(),
              // An invalid target is a failure already, and no source.
              seen -> Optional.of(again(seen.onTarget())).filter(any -> seen.hasValidTarget()),
              (seen, run) -> compare(seen, run, "run on the target", seen::readOtherTarget));
      case ORDER_INDEPENDENT -> {
        List<Assessment> reversed = reordered(tract, batch, runner, Reordering::reversed);
        List<Assessment> shuffled = reordered(tract, batch, runner, Reordering::shuffled);
        yield Lists.tabulate(
            batch.size(),
            i ->
                reversed.get(i).findings().isEmpty()
                        && reversed.get(i).infrastructureFailure().isEmpty()
                    ? reversed.get(i).plus(shuffled.get(i))
                    : reversed.get(i));
      }
    };
  }

  private static WorkerRequest.Transform again(WorkerRequest.Transform request) {
    return new WorkerRequest.Transform(request.file(), request.source(), false);
  }

  private List<Assessment> reordered(
      Tract tract,
      List<Observation> batch,
      TransformationRunner runner,
      Function<Reordering, Optional<WorkerRequest.Transform>> order) {
    Metamodels metamodels = Metamodels.of(tract);
    Map<Observation, Reordering> copies = new HashMap<>();
    return FurtherRuns.assess(
        batch,
        runner,
        tract,
        property.word(),
        seen ->
            order.apply(
                copies.computeIfAbsent(seen, key -> new Reordering(metamodels, key.request()))),
        (seen, run) ->
            compare(seen, run, "reordered run", xmi -> copies.get(seen).readTarget(seen, xmi))
                .plus(Assessment.of(List.of(), Set.of(Expectations.ORDER_KEY))));
  }

  private Assessment compare(
      Observation seen, WorkerReply.Ran run, String other, Function<byte[], Model> reader) {
    String name = property.word() + ": ";
    if (run.target().length == 0) {
      return FurtherRuns.failed(
          Finding.Kind.PROPERTY, name + "the " + other, run.findings().get(0), FILE, run);
    }
    // The same links may lead to other objects of a reordered source.
    if (property != Property.ORDER_INDEPENDENT
        && Arrays.equals(run.target(), seen.run().target())) {
      return Assessment.PASS;
    }
    Model second;
    try {
      second = reader.apply(run.target());
    } catch (BadInputException e) {
      return FurtherRuns.failed(
          Finding.Kind.PROPERTY, name + "the " + other, XmiExchange.unreadable(e), FILE, run);
    }
    return Lists.groupBy(ModelComparison.of(seen.target().orElseThrow(), second), Difference::place)
        .entrySet()
        .stream()
        .map(
            alike ->
                Assessment.of(
                    new Finding(
                        Finding.Kind.PROPERTY,
                        name + alike.getKey(),
                        Difference.summary(alike.getValue(), other)),
                    new Contrast(alike.getValue(), FILE, run)))
        .reduce(Assessment.PASS, Assessment::plus);
  }
}
