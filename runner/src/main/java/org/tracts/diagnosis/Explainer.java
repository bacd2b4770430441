package org.tracts.diagnosis;

import java.io.File;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.Finding;
import org.tracts.engine.RuleIndex;
import org.tracts.harness.TestOutcome;
import org.tracts.judge.Judge;
import org.tracts.judge.Judgement;
import org.tracts.judge.Violation;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.Side;
import org.tracts.ocl.eval.ViolationExplainer;
import org.tracts.results.Explanation;
import org.tracts.results.ObjectDiagram;
import org.tracts.results.ObjectDiagram.Role;
import org.tracts.tract.Tract;

/** Says why a model failed, and which lines of the transformation to look at. */
public final class Explainer {
  private static final int MAX_SUSPECTS = 5;

  private final Tract tract;
  private final Optional<CompiledTransformation> compiled;
  private final Map<Map<Side, Model>, Judgement> judgements = new HashMap<>();

  /** {@code compiled} is the transformation that made the targets, if one did. */
  public Explainer(Tract tract, Optional<CompiledTransformation> compiled) {
    this.tract = tract;
    this.compiled = compiled;
  }

  /** One model has many findings, and a large one takes long to judge. */
  private Judgement judged(Map<Side, Model> models) {
    Model source = models.get(Side.SOURCE);
    Model target = models.get(Side.TARGET);
    return judgements.computeIfAbsent(
        models,
        key ->
            target == null
                ? new Judge(tract).source(source)
                : new Judge(tract).target(source, target));
  }

  /** For a finding that makes a source invalid. */
  public Explanation ofSource(Finding finding, Model source) {
    return evidence(finding, Map.of(Side.SOURCE, source))
        .map(found -> new Explanation(Reasons.of(found.causes()), List.of(), List.of()))
        .orElse(Explanation.NONE);
  }

  /** A source, with the object marked that first breaks an invariant. */
  public ObjectDiagram picture(Model source) {
    List<EObject> violating =
        new Judge(tract).source(source).violations().stream().map(Violation::object).toList();
    return ObjectDiagrams.of(
        source, object -> violating.contains(object) ? Role.VIOLATING : Role.NONE);
  }

  /** For a finding of any kind on a transformation's run. */
  public Explanation of(Finding finding, TestOutcome outcome) {
    Model source = outcome.source();
    Optional<Model> target = outcome.target();
    Optional<ViolationEvidence> evidence = evidence(finding, outcome);
    Map<CodeLocation, String> blamed = new LinkedHashMap<>();
    for (CodeLocation site : finding.stack()) {
      blamed.putIfAbsent(
          site,
          finding.conflict()
              ? "is one of two rules that match one object"
              : blamed.isEmpty() ? "was running" : "called the one above");
    }
    Optional<RuleIndex> rules = compiled.flatMap(CompiledTransformation::rules);
    if (evidence.isPresent()
        && rules.isPresent()
        && finding.kind() != Finding.Kind.ACCEPTED_INVALID) {
      Provenance provenance = new Provenance(outcome.run().trace(), source, target.get());
      FaultLocalizer.rank(evidence.get(), provenance, rules.get()).forEach(blamed::putIfAbsent);
    }
    Function<EObject, Role> roles =
        evidence.map(ViolationEvidence::roles).orElse(object -> Role.NONE);
    return new Explanation(
        evidence.map(found -> Reasons.of(found.causes())).orElse(List.of()),
        blamed.keySet().stream()
            .limit(MAX_SUSPECTS)
            .map(site -> new Explanation.Suspect(site, line(site), blamed.get(site)))
            .toList(),
        Stream.concat(Stream.of(source), target.stream())
            .map(model -> ObjectDiagrams.of(model, roles))
            .toList());
  }

  private Optional<ViolationEvidence> evidence(Finding finding, TestOutcome outcome) {
    Model source = outcome.source();
    if (finding.kind() == Finding.Kind.ACCEPTED_INVALID) {
      Finding broken = new Finding(Finding.Kind.CONSTRAINT, finding.place(), "");
      return evidence(broken, Map.of(Side.SOURCE, source));
    }
    if (finding.kind() == Finding.Kind.DIFFERENCE) {
      return outcome.differences().stream()
          .filter(difference -> difference.place().equals(finding.place()))
          .findFirst()
          .flatMap(
              one -> one.object().map(at -> new ViolationEvidence(at, one.feature(), List.of())));
    }
    return outcome
        .target()
        .flatMap(target -> evidence(finding, Map.of(Side.SOURCE, source, Side.TARGET, target)));
  }

  private Optional<ViolationEvidence> evidence(Finding finding, Map<Side, Model> models) {
    return judged(models).violations().stream()
        .filter(
            v -> v.name().equals(finding.place()) && v.kind().name().equals(finding.kind().name()))
        .findFirst()
        .map(violation -> evidence(violation, models));
  }

  private ViolationEvidence evidence(Violation violation, Map<Side, Model> models) {
    EObject object = violation.object();
    String name = violation.name();
    if (violation.kind() == Violation.Kind.CONFORMANCE) {
      Stream<EStructuralFeature> features = object.eClass().getEAllStructuralFeatures().stream();
      return new ViolationEvidence(
          object, features.filter(one -> Features.name(one).equals(name)).findFirst(), List.of());
    }
    List<Invariant> all = models.containsKey(Side.TARGET) ? tract.checks() : tract.source().all();
    Invariant broken =
        all.stream().filter(one -> one.name().equals(name)).findFirst().orElseThrow();
    return new ViolationEvidence(
        object,
        Optional.empty(),
        ViolationExplainer.into(broken, object, tract.definitions(), models));
  }

  private String line(CodeLocation site) {
    return compiled.stream()
        .flatMap(code -> code.sources().stream())
        .filter(source -> site.line() >= 1 && new File(source.file()).getName().equals(site.file()))
        .findFirst()
        .flatMap(source -> source.content().lines().skip(site.line() - 1).findFirst())
        .orElse("")
        .strip();
  }
}
