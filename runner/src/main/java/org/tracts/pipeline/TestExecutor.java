package org.tracts.pipeline;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.Finding;
import org.tracts.engine.Metamodels;
import org.tracts.engine.XmiExchange;
import org.tracts.execution.WorkerPool;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.input.BadInputException;
import org.tracts.io.XmiResource;
import org.tracts.judge.Judge;
import org.tracts.judge.Judgement;
import org.tracts.judge.Violation;
import org.tracts.model.Model;
import org.tracts.results.ConstraintIds;
import org.tracts.results.Failure;
import org.tracts.tract.Tract;

/** Holds results against a tract, with a copy of the source that no user's code has touched. */
public final class TestExecutor {
  private final Tract tract;
  private final Judge judge;
  private final Metamodels metamodels;
  private final ConstraintIds ids;

  /**
   * Threads may share one. For a tract that breaks an invariant, it expects each model rejected.
   */
  public TestExecutor(Tract tract) {
    this.tract = tract;
    judge = new Judge(tract);
    metamodels = Metamodels.of(tract);
    ids = new ConstraintIds(tract.broken().isPresent() ? tract.source().all() : tract.checks());
  }

  /** Transforms a model and judges the result. */
  public TestOutcome examine(WorkerPool workers, WorkerRequest.Transform request) {
    return examineAll(workers, List.of(request)).get(0);
  }

  /** The same for several models, which a command may take as one batch. */
  List<TestOutcome> examineAll(WorkerPool workers, List<WorkerRequest.Transform> requests) {
    List<WorkerReply.Ran> runs = workers.transformAll(requests);
    if (tract.broken().isPresent()) {
      return IntStream.range(0, runs.size())
          .mapToObj(i -> expectRejection(requests.get(i), runs.get(i)))
          .toList();
    }
    List<WorkerRequest.Transform> answered =
        IntStream.range(0, runs.size())
            .filter(i -> runs.get(i).target().length > 0)
            .mapToObj(
                i ->
                    new WorkerRequest.Transform(
                        requests.get(i).file(), requests.get(i).source(), false))
            .toList();
    Optional<Iterator<WorkerReply.Ran>> expected =
        workers.reference().map(pool -> pool.transformAll(answered).iterator());
    List<TestOutcome> trials = new ArrayList<>();
    for (int i = 0; i < runs.size(); i++) {
      WorkerReply.Ran run = runs.get(i);
      trials.add(
          judge(
              requests.get(i),
              run,
              expected.filter(all -> run.target().length > 0).map(Iterator::next)));
    }
    return trials;
  }

  private TestOutcome expectRejection(WorkerRequest.Transform request, WorkerReply.Ran run) {
    XmiResource source = metamodels.readSource(request.file().toPath(), request.source());
    Model original = new Model(source.getContents());
    Finding accepted = ids.identify(Finding.accepted(tract.broken().orElseThrow().name()));
    List<Finding> endings =
        run.findings().stream()
            .filter(finding -> finding.kind() != Finding.Kind.CONFORMANCE)
            .toList();
    if (!endings.isEmpty() || run.infrastructureFailure().isPresent()) {
      return TestOutcome.withoutTarget(
          original, run, endings.stream().filter(finding -> !finding.rejection()).toList());
    }
    Optional<Model> target;
    try {
      target =
          Optional.of(run.target())
              .filter(bytes -> bytes.length > 0)
              .map(bytes -> readTarget(source, request.targetFile(), bytes));
    } catch (BadInputException e) {
      return TestOutcome.withoutTarget(original, run, List.of(accepted));
    }
    boolean rejected = target.filter(DeclaredTransformation.of(tract)::isRejection).isPresent();
    return new TestOutcome(
        original,
        target,
        run,
        rejected ? List.of() : List.of(accepted),
        Set.of(),
        List.of(),
        Optional.empty());
  }

  /** Judges a run, and compares its target with the reference's if one is given. */
  public TestOutcome judge(
      WorkerRequest.Transform request, WorkerReply.Ran run, Optional<WorkerReply.Ran> reference) {
    XmiResource source = metamodels.readSource(request.file().toPath(), request.source());
    Model original = new Model(source.getContents());
    if (run.target().length == 0) {
      return TestOutcome.withoutTarget(original, run, run.findings());
    }
    Model target;
    try {
      target = readTarget(source, request.targetFile(), run.target());
    } catch (BadInputException e) {
      return TestOutcome.withoutTarget(original, run, List.of(XmiExchange.unreadable(e)));
    }
    Judgement judgement = judge.target(original, target);
    ReferenceComparison oracle =
        reference
            .filter(other -> !Arrays.equals(other.target(), run.target()))
            .map(other -> compare(request, source, target, other))
            .orElse(ReferenceComparison.NO_OBJECTION);
    Map<String, Finding> findings = new LinkedHashMap<>();
    Stream.of(run.findings(), findings(judgement), oracle.findings())
        .flatMap(List::stream)
        .map(ids::identify)
        .forEach(finding -> findings.putIfAbsent(Failure.idOf(finding), finding));
    return new TestOutcome(
        original,
        Optional.of(target),
        run,
        List.copyOf(findings.values()),
        judgement.exercised(),
        oracle.differences(),
        oracle.infrastructureFailure());
  }

  /** Holds a target of {@code source} against what the reference made of the same request. */
  ReferenceComparison compare(
      WorkerRequest.Transform request, Resource source, Model target, WorkerReply.Ran reference) {
    // The source is about to move to the other target's resource set, and both are to see it from
    // one place.
    target.roots().forEach(EcoreUtil::resolveAll);
    target.roots().forEach(root -> root.eResource().setURI(XmiResource.uri(request.targetFile())));
    return ReferenceComparison.of(
        target, reference, bytes -> readTarget(source, request.targetFile(), bytes));
  }

  /** Reads a target, whose references to the source's file lead to {@code source}. */
  Model readTarget(Resource source, Path file, byte[] bytes) {
    XmiResource target = metamodels.newTarget(file);
    target.getResourceSet().getResources().add(source);
    target.read(bytes);
    return new Model(target.getContents());
  }

  static List<Finding> findings(Judgement judgement) {
    return findings(judgement, Violation::message);
  }

  /** For models in the user's own files, whose messages start with the line. */
  static List<Finding> located(Judgement judgement) {
    return findings(
        judgement,
        violation ->
            (violation.object() != null
                        && violation.object().eResource() instanceof XmiResource file
                    ? file.position(violation.object()) + ": "
                    : "")
                + violation.message());
  }

  private static List<Finding> findings(Judgement judgement, Function<Violation, String> message) {
    return judgement.violations().stream()
        .map(
            violation ->
                new Finding(
                    violation.kind() == Violation.Kind.CONSTRAINT
                        ? Finding.Kind.CONSTRAINT
                        : Finding.Kind.CONFORMANCE,
                    violation.name(),
                    message.apply(violation)))
        .toList();
  }
}
