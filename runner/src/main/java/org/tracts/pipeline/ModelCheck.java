package org.tracts.pipeline;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tracts.compare.Difference;
import org.tracts.diagnosis.Explainer;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureFailure;
import org.tracts.engine.Metamodels;
import org.tracts.execution.WorkerHost;
import org.tracts.execution.WorkerPool;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.io.XmiResource;
import org.tracts.judge.Judge;
import org.tracts.judge.Judgement;
import org.tracts.model.Model;
import org.tracts.ocl.Invariant;
import org.tracts.results.Explanation;
import org.tracts.results.Verdict;
import org.tracts.scope.ScopeCheck;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/**
 * One model held against a tract.
 *
 * @param terms the value of each term, which together name its stratum
 * @param outOfScope the bounds that it is outside of; it is checked all the same
 * @param invalid what makes it no valid source, in which case nothing more is checked
 * @param findings what is wrong with the target, if there was one to check or a transformation
 * @param explanations of each of those findings, and of what makes the source invalid
 * @param infrastructureFailure why the transformation or the reference could not be run
 * @param idle whether the model reached no code of an ATL module
 */
public record ModelCheck(
    Map<String, String> terms,
    List<String> outOfScope,
    List<Finding> invalid,
    Optional<List<Finding>> findings,
    Map<Finding, Explanation> explanations,
    List<String> unexercised,
    List<String> warnings,
    String printed,
    Optional<InfrastructureFailure> infrastructureFailure,
    boolean idle) {
  /** Without a target file it runs the transformation, if the tract has one. */
  public static ModelCheck of(
      Tract tract, Path sourceFile, Optional<Path> targetFile, WorkerHost host) {
    if (targetFile.isPresent() && tract.target().isEmpty()) {
      throw new BadInputException(
          Position.of(tract.file()), "this tract has no 'target' to hold --target against");
    }
    byte[] bytes = TextFile.bytes(sourceFile, Limit.XML_BYTES);
    XmiResource resource = Metamodels.of(tract).readSource(sourceFile, bytes);
    Model source = new Model(resource.getContents());
    Judge judge = new Judge(tract);
    List<Finding> invalid = TestExecutor.located(judge.source(source));
    Map<String, String> terms = new LinkedHashMap<>();
    List<TermValue> values = judge.classify(source);
    for (int i = 0; i < values.size(); i++) {
      terms.put(tract.terms().get(i).name(), values.get(i).toString());
    }
    List<String> outOfScope = List.copyOf(ScopeCheck.breaches(tract.scope(), source));
    Explainer explainer = new Explainer(tract, Optional.empty());
    ModelCheck classified =
        new ModelCheck(
            terms,
            outOfScope,
            invalid,
            Optional.empty(),
            each(invalid, finding -> explainer.ofSource(finding, source)),
            List.of(),
            List.of(),
            "",
            Optional.empty(),
            false);
    if (!invalid.isEmpty() || targetFile.isEmpty() && tract.transformation().isEmpty()) {
      return classified;
    }
    TestExecutor examiner = new TestExecutor(tract);
    WorkerRequest.Transform request =
        new WorkerRequest.Transform(sourceFile.toAbsolutePath().toFile(), bytes, true);
    if (targetFile.isPresent()) {
      Path file = targetFile.get();
      Model target = examiner.readTarget(resource, file, TextFile.bytes(file, Limit.XML_BYTES));
      Judgement judgement = judge.target(source, target);
      ReferenceComparison oracle = ReferenceComparison.NO_OBJECTION;
      if (tract.reference().isPresent()) {
        try (WorkerPool reference =
            new WorkerPool(tract.with(tract.reference(), Optional.empty()), host)) {
          oracle = examiner.compare(request, resource, target, reference.transform(request));
        }
      }
      List<Difference> differences = oracle.differences();
      return classified.with(
          Stream.concat(TestExecutor.located(judgement).stream(), oracle.findings().stream())
              .toList(),
          finding -> explainer.of(finding, source, Optional.of(target), List.of(), differences),
          unexercised(tract, judgement.exercised()),
          List.of(),
          "",
          oracle.infrastructureFailure(),
          false);
    }
    try (WorkerPool workers = new WorkerPool(tract, host)) {
      TestOutcome trial = examiner.examine(workers, request);
      Explainer tracing = new Explainer(tract, Optional.of(workers.compiled()));
      return classified.with(
          trial.findings(),
          finding ->
              tracing.of(
                  finding,
                  trial.source(),
                  trial.target(),
                  trial.run().trace(),
                  trial.differences()),
          trial.target().isPresent() ? unexercised(tract, trial.exercised()) : List.of(),
          Stream.concat(workers.compiled().warnings().stream(), trial.run().warnings().stream())
              .toList(),
          trial.run().printed(),
          trial.infrastructureFailure(),
          workers.compiled().probes().isPresent() && trial.run().coverage().isEmpty());
    }
  }

  /** Gives a source that breaks invariants to the transformation, which is to reject it. */
  public static ModelCheck ofInvalid(Tract tract, Path sourceFile, WorkerHost host) {
    ModelCheck classified =
        of(tract.with(Optional.empty(), Optional.empty()), sourceFile, Optional.empty(), host);
    Invariant broken =
        tract.source().invariants().stream()
            .filter(
                invariant ->
                    classified.invalid().stream()
                        .anyMatch(finding -> finding.place().equals(invariant.name())))
            .findFirst()
            .orElseThrow(
                () ->
                    new BadInputException(
                        Position.of(sourceFile), "this model breaks no invariant; drop --invalid"));
    WorkerRequest.Transform request =
        new WorkerRequest.Transform(
            sourceFile.toAbsolutePath().toFile(),
            TextFile.bytes(sourceFile, Limit.XML_BYTES),
            false);
    try (WorkerPool workers =
        new WorkerPool(tract.with(tract.transformation(), Optional.empty()), host)) {
      TestOutcome trial = new TestExecutor(tract.breaking(broken)).examine(workers, request);
      Explainer explainer = new Explainer(tract, Optional.of(workers.compiled()));
      return new ModelCheck(
          classified.terms(),
          classified.outOfScope(),
          List.of(),
          Optional.of(trial.findings()),
          each(
              trial.findings(),
              finding -> explainer.of(finding, trial.source(), trial.target(), List.of())),
          List.of(),
          workers.compiled().warnings(),
          trial.run().printed(),
          trial.infrastructureFailure(),
          false);
    }
  }

  private ModelCheck with(
      List<Finding> found,
      Function<Finding, Explanation> explain,
      List<String> unevaluated,
      List<String> warned,
      String output,
      Optional<InfrastructureFailure> prevented,
      boolean unreached) {
    return new ModelCheck(
        terms,
        outOfScope,
        invalid,
        Optional.of(found),
        each(found, explain),
        unevaluated,
        warned,
        output,
        prevented,
        unreached);
  }

  private static Map<Finding, Explanation> each(
      List<Finding> findings, Function<Finding, Explanation> explain) {
    return findings.stream()
        .distinct()
        .collect(Collectors.toUnmodifiableMap(finding -> finding, explain));
  }

  static List<String> unexercised(Tract tract, Set<String> exercised) {
    return tract.checks().stream()
        .map(Invariant::name)
        .filter(n -> !exercised.contains(n))
        .toList();
  }

  /** Why it says nothing that the target did not fail, if it does not. */
  public Optional<String> vacuous(Tract tract) {
    return idle
        ? Optional.of(RunCoverage.UNREACHED)
        : Optional.of(RunCoverage.UNEVALUATED)
            .filter(reason -> RunCoverage.evaluatesNone(RunCoverage.promises(tract), unexercised));
  }

  public Verdict verdict(Tract tract) {
    if (!invalid.isEmpty() || !findings.orElse(List.of()).isEmpty()) {
      return Verdict.FAIL;
    }
    return infrastructureFailure.isEmpty() && vacuous(tract).isEmpty()
        ? Verdict.PASS
        : Verdict.INCONCLUSIVE;
  }
}
