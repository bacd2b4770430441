package org.tracts.pipeline;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.tracts.compare.Difference;
import org.tracts.compare.ModelComparison;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureFailure;
import org.tracts.engine.XmiExchange;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.input.BadInputException;
import org.tracts.model.Model;

/**
 * What a tract's reference says of one target.
 *
 * @param findings one for each class or feature that differs
 * @param infrastructureFailure why it could not say
 */
record ReferenceComparison(
    List<Finding> findings,
    List<Difference> differences,
    Optional<InfrastructureFailure> infrastructureFailure) {
  static final ReferenceComparison NO_OBJECTION =
      new ReferenceComparison(List.of(), List.of(), Optional.empty());
  private static final int MAX_SHOWN = 3;

  /** {@code reader} reads the reference's target. */
  static ReferenceComparison of(
      Model target, WorkerReply.Ran reference, Function<byte[], Model> reader) {
    if (reference.infrastructureFailure().isPresent()) {
      return undecided(reference.infrastructureFailure().get().reason());
    }
    if (reference.target().length == 0) {
      Finding failure = reference.findings().get(0);
      // With more time it might have given the same target.
      return failure.kind() == Finding.Kind.TIMEOUT
          ? undecided(failure.message().replace("transformation.timeout", "its timeout"))
          : failed(failure.place() + ": " + failure.message());
    }
    Model expected;
    try {
      expected = reader.apply(reference.target());
    } catch (BadInputException e) {
      return failed(XmiExchange.unreadable(e).message());
    }
    List<Difference> differences = ModelComparison.of(target, expected);
    List<Finding> findings = new ArrayList<>();
    differences.stream()
        .collect(Collectors.groupingBy(Difference::place, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (place, all) ->
                findings.add(new Finding(Finding.Kind.DIFFERENCE, place, summary(all))));
    return new ReferenceComparison(findings, differences, Optional.empty());
  }

  private static ReferenceComparison undecided(String reason) {
    return new ReferenceComparison(
        List.of(), List.of(), Optional.of(new InfrastructureFailure("the reference: " + reason)));
  }

  private static ReferenceComparison failed(String how) {
    String message = "the reference gives no target, and the transformation does; " + how;
    return new ReferenceComparison(
        List.of(new Finding(Finding.Kind.DIFFERENCE, "no target", message)),
        List.of(),
        Optional.empty());
  }

  private static String summary(List<Difference> differences) {
    return differences.stream()
            .limit(MAX_SHOWN)
            .map(Difference::message)
            .collect(Collectors.joining("; "))
        + (differences.size() > MAX_SHOWN
            ? "; and " + (differences.size() - MAX_SHOWN) + " more"
            : "");
  }
}
