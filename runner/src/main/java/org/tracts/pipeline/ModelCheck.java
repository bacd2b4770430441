package org.tracts.pipeline;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.tracts.collect.Lists;
import org.tracts.diagnosis.Explainer;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureFailure;
import org.tracts.engine.Metamodels;
import org.tracts.estimate.RunCoverage;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.harness.TestExecutor;
import org.tracts.harness.TestOutcome;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.io.SubmodelFiles;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.ocl.Invariant;
import org.tracts.oracle.Violations;
import org.tracts.results.Explanation;
import org.tracts.results.Verdict;
import org.tracts.scope.ScopeCheck;
import org.tracts.suite.Validity;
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
 * @param vacuous why it says nothing that the target did not fail, if it does not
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
    Optional<String> vacuous) {
  /** Without a target file it runs the transformation, if the tract has one. */
  public static ModelCheck of(Pipeline pipeline, Tract tract, Path source, Optional<Path> target) {
    try (TestExecutor executor = pipeline.executor(tract)) {
      return of(executor, List.of(source), target);
    }
  }

  /** {@code source} is one file, or one for each input. */
  static ModelCheck of(TestExecutor executor, List<Path> source, Optional<Path> target) {
    Tract tract = executor.tract();
    if (target.isPresent() && tract.target().isEmpty()) {
      throw new BadInputException(
          Position.of(tract.file()), "this tract has no 'target' to hold --target against");
    }
    WorkerRequest.Transform request = request(tract, source, true);
    ModelCheck classified = classify(tract, source, request.source());
    if (!classified.invalid.isEmpty() || target.isEmpty() && tract.transformation().isEmpty()) {
      return classified;
    }
    TestOutcome outcome =
        target
            .map(file -> executor.judge(request, file))
            .orElseGet(() -> executor.execute(Validity.VALID, request));
    Optional<CompiledTransformation> ran =
        target.isPresent() ? Optional.empty() : Optional.of(executor.workers().compiled());
    List<String> unexercised =
        outcome.target().isPresent()
            ? RunCoverage.unexercised(tract, outcome.exercised())
            : List.of();
    boolean reachedNoCode =
        ran.flatMap(CompiledTransformation::probes).isPresent()
            && outcome.run().coverage().isEmpty();
    List<String> compiled = ran.map(CompiledTransformation::warnings).orElse(List.of());
    List<String> warnings = Lists.concat(compiled, outcome.run().warnings());
    Optional<String> vacuous = RunCoverage.vacuous(tract, reachedNoCode, unexercised);
    if (vacuous.isEmpty() && outcome.target().isPresent() && !outcome.isUndecided()) {
      vacuous = RunCoverage.idleCommand(tract, outcome.exercised());
    }
    return classified.with(outcome, new Explainer(tract, ran), unexercised, warnings, vacuous);
  }

  /** Gives a source that breaks invariants to the transformation, which is to reject it. */
  public static ModelCheck ofInvalid(Pipeline pipeline, Tract tract, Path source) {
    try (TestExecutor executor =
        pipeline.executor(tract.with(tract.transformation(), Optional.empty()))) {
      return ofInvalid(executor, List.of(source));
    }
  }

  static ModelCheck ofInvalid(TestExecutor executor, List<Path> source) {
    Tract tract = executor.tract();
    WorkerRequest.Transform request = request(tract, source, false);
    ModelCheck classified = classify(tract, source, request.source());
    List<String> broken = new ArrayList<>(Lists.map(tract.source().invariants(), Invariant::name));
    broken.retainAll(Lists.map(classified.invalid, Finding::place));
    if (broken.isEmpty()) {
      throw new BadInputException(
          Position.of(source.get(0)), "this model breaks no invariant; drop --invalid");
    }
    CompiledTransformation compiled = executor.workers().compiled();
    TestOutcome outcome = executor.execute(Validity.breaking(broken.get(0)), request);
    Explainer explainer = new Explainer(tract, Optional.of(compiled));
    return classified.with(outcome, explainer, List.of(), compiled.warnings(), Optional.empty());
  }

  private static WorkerRequest.Transform request(Tract tract, List<Path> source, boolean trace) {
    return new WorkerRequest.Transform(
        source.get(0).toAbsolutePath().toFile(),
        SubmodelFiles.join(tract.source().metamodel(), source),
        trace);
  }

  /** All that can be said of a source without a target. */
  private static ModelCheck classify(Tract tract, List<Path> files, byte[] xmi) {
    Model source =
        SubmodelFiles.together(
            files.size() == 1
                ? List.of(Metamodels.of(tract).readSource(files.get(0), xmi))
                : SubmodelFiles.read(tract.source().metamodel(), files));
    Judge judge = new Judge(tract);
    List<Finding> invalid = Lists.map(judge.source(source).violations(), Violations::located);
    Map<String, String> terms = new LinkedHashMap<>();
    // A term in Java need not cope with an invalid model.
    List<TermValue> values = invalid.isEmpty() ? judge.stratum(source) : judge.classify(source);
    for (int i = 0; i < values.size(); i++) {
      terms.put(tract.termNames().get(i), values.get(i).toString());
    }
    Explainer explainer = new Explainer(tract, Optional.empty());
    return new ModelCheck(
        terms,
        List.copyOf(ScopeCheck.breaches(tract.scope(), source)),
        invalid,
        Optional.empty(),
        explain(invalid, finding -> explainer.ofSource(finding, source)),
        List.of(),
        List.of(),
        "",
        Optional.empty(),
        Optional.empty());
  }

  private ModelCheck with(
      TestOutcome outcome,
      Explainer explainer,
      List<String> unevaluated,
      List<String> warned,
      Optional<String> vacuity) {
    return new ModelCheck(
        terms,
        outOfScope,
        List.of(),
        Optional.of(outcome.findings()),
        explain(outcome.findings(), finding -> explainer.of(finding, outcome)),
        unevaluated,
        warned,
        outcome.run().printed(),
        outcome.infrastructureFailure(),
        outcome
            .discarded()
            .map(why -> "an assumption discards this model: " + why)
            .or(() -> vacuity));
  }

  private static Map<Finding, Explanation> explain(
      List<Finding> findings, Function<Finding, Explanation> explainer) {
    return findings.stream()
        .distinct()
        .collect(Collectors.toUnmodifiableMap(finding -> finding, explainer));
  }

  public Verdict verdict() {
    if (!invalid.isEmpty() || !findings.orElse(List.of()).isEmpty()) {
      return Verdict.FAIL;
    }
    return infrastructureFailure.isEmpty() && vacuous.isEmpty()
        ? Verdict.PASS
        : Verdict.INCONCLUSIVE;
  }
}
