package org.tracts.diagnosis;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.trace.Probe;
import org.tracts.collect.Lists;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.Finding;
import org.tracts.engine.RuleIndex;
import org.tracts.engine.TextOutput;
import org.tracts.harness.TestOutcome;
import org.tracts.judge.Judge;
import org.tracts.judge.Judgement;
import org.tracts.judge.Violation;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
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

  /** An assignment to a feature, or an addition to it. */
  private static final Pattern WRITE =
      Pattern.compile("\\.`?(\\w+)`?\\s*(?:(?:::?|\\+)?=(?!=)|\\.\\s*add(?:All)?\\b)");

  /** The same in Java, for one feature: by generated methods, or by its name in quotes. */
  private static final String JAVA_WRITE =
      "(?i)\\bset%1$s\\(|\\bget%1$s(e?s)?\\(\\)\\s*\\.add|\\b(e?set|add)\\(.*\"%1$s\"|\"%1$s\".*\\.add";

  private final Tract tract;
  private final Optional<CompiledTransformation> compiled;
  private final SourceLines lines;
  private final Map<Map<Side, Model>, Judgement> judgements = new HashMap<>();

  /** {@code compiled} is the transformation that made the targets, if one did. */
  public Explainer(Tract tract, Optional<CompiledTransformation> compiled) {
    this.tract = tract;
    this.compiled = compiled;
    lines = new SourceLines(compiled.map(CompiledTransformation::sources).orElse(List.of()));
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
    return evidence(finding, Map.of(Side.SOURCE, source), Optional.empty())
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
    return of(finding, outcome, new Spectrum());
  }

  /** The same, where other models have been run too. */
  public Explanation of(Finding finding, TestOutcome outcome, Spectrum spectrum) {
    Supplier<ChainExplainer> chain =
        () -> new ChainExplainer(tract, compiled, finding, outcome, spectrum);
    if (finding.kind() == Finding.Kind.INTERMEDIATE) {
      return chain.get().ofIntermediate();
    }
    if (outcome.contrasts().containsKey(finding)) {
      return chain.get().of(outcome.contrasts().get(finding));
    }
    boolean chained = compiled.filter(code -> !code.steps().isEmpty()).isPresent();
    Model source = outcome.source();
    Optional<Model> target = outcome.target();
    Optional<Provenance> trace =
        target
            .filter(made -> !chained)
            .map(made -> new Provenance(outcome.run().trace(), source, made));
    Optional<ViolationEvidence> evidence = evidence(finding, outcome, trace);
    List<Explanation.Suspect> suspects = List.of();
    if (chained && finding.kind() != Finding.Kind.ACCEPTED_INVALID) {
      suspects =
          finding.kind() == Finding.Kind.DIFFERENCE
              ? chain.get().ofReference()
              : chain.get().suspects(evidence);
    }
    if (suspects.isEmpty()) {
      Map<CodeLocation, String> blamed =
          finding.kind().leavesNoTarget() || target.isEmpty() && !finding.stack().isEmpty()
              ? crashSuspects(finding, outcome, spectrum)
              : suspects(finding, outcome, evidence, trace, spectrum);
      suspects =
          Lists.map(
              blamed.keySet(),
              site -> new Explanation.Suspect(site, lines.text(site), blamed.get(site)));
    }
    return explanation(
        finding, evidence, suspects, Stream.concat(Stream.of(source), target.stream()));
  }

  Explanation explanation(
      Finding finding,
      Optional<ViolationEvidence> evidence,
      List<Explanation.Suspect> suspects,
      Stream<Model> shown) {
    List<Model> models = shown.toList();
    boolean isText = TextOutput.isWanted(tract) && finding.kind() != Finding.Kind.INTERMEDIATE;
    Function<EObject, Role> roles =
        evidence.map(ViolationEvidence::roles).orElse(object -> Role.NONE);
    return new Explanation(
        evidence.map(found -> Reasons.of(found.causes())).orElse(List.of()),
        suspects.stream().limit(MAX_SUSPECTS).toList(),
        IntStream.range(0, models.size())
            .filter(i -> i != 1 || !isText)
            .mapToObj(models::get)
            .map(model -> ObjectDiagrams.of(model, roles))
            .toList(),
        models.stream()
            .skip(1)
            .limit(1)
            .flatMap(made -> GeneratedFiles.of(made, finding, roles).stream())
            .toList());
  }

  /** Of a source's violation with this name. */
  Optional<ViolationEvidence> evidenceInSource(String name, Model source) {
    Map<Side, Model> models = Map.of(Side.SOURCE, source);
    return judged(models).violations().stream()
        .filter(violation -> violation.name().equals(name))
        .findFirst()
        .map(violation -> evidence(violation, models, Optional.empty()));
  }

  /** Java has no index of what a line uses, so the spectrum names methods that have returned. */
  private Map<CodeLocation, String> crashSuspects(
      Finding finding, TestOutcome outcome, Spectrum spectrum) {
    Map<CodeLocation, String> blamed =
        new LinkedHashMap<>(CrashLocalizer.rank(finding, outcome, compiled));
    List<String> running = Lists.map(finding.stack(), CodeLocation::rule);
    compiled
        .filter(CompiledTransformation::countsLines)
        .flatMap(CompiledTransformation::probes)
        .map(
            probes ->
                new SuspectRanking(probes, outcome.run().coverage(), spectrum, Optional.empty())
                    .ranked())
        .orElse(Map.of())
        .forEach(
            (site, why) -> {
              if (!running.contains(site.rule())) {
                blamed.put(site, why);
              }
            });
    return blamed;
  }

  private Map<CodeLocation, String> suspects(
      Finding finding,
      TestOutcome outcome,
      Optional<ViolationEvidence> evidence,
      Optional<Provenance> trace,
      Spectrum spectrum) {
    Optional<List<Probe>> probes = compiled.flatMap(CompiledTransformation::probes);
    if (probes.isEmpty() || finding.kind() == Finding.Kind.ACCEPTED_INVALID) {
      return Map.of();
    }
    Optional<RuleIndex> rules = compiled.flatMap(CompiledTransformation::rules);
    SuspectRanking ranking =
        new SuspectRanking(probes.get(), outcome.run().coverage(), spectrum, rules);
    if (rules.isEmpty()) {
      evidence.ifPresent(found -> assignments(found, ranking));
    } else if (trace.isPresent()) {
      TraceBlame blame = new TraceBlame(trace.get(), rules.get(), ranking);
      if (finding.kind() == Finding.Kind.DIFFERENCE) {
        new DifferenceLocalizer(blame, outcome.expectedTrace())
            .run(finding.place(), outcome.differences());
      } else {
        Metamodel made = tract.target().orElseThrow().metamodel();
        evidence.ifPresent(found -> new FaultLocalizer(found, blame, made).run());
      }
    }
    return ranking.ranked();
  }

  /** Without a trace, the statements that ran and write to a feature of a name that was read. */
  private void assignments(ViolationEvidence evidence, SuspectRanking ranking) {
    Metamodel made = tract.target().orElseThrow().metamodel();
    Map<String, Double> weights = evidence.featuresRead(made);
    Map<String, Predicate<String>> writers = new HashMap<>();
    weights
        .keySet()
        .forEach(
            feature ->
                writers.put(
                    feature,
                    Pattern.compile(JAVA_WRITE.formatted(Pattern.quote(feature))).asPredicate()));
    for (Probe probe : ranking.reached().toList()) {
      CodeLocation site = SuspectRanking.location(probe);
      String text = lines.text(site);
      if (probe.kind() == Probe.Kind.LINE) {
        weights.keySet().stream()
            .sorted()
            .filter(feature -> writers.get(feature).test(text))
            .forEach(
                feature ->
                    ranking.add(
                        weights.get(feature), site, "writes to a feature called " + feature));
      }
      Matcher written = WRITE.matcher(text);
      boolean writes = probe.kind() == Probe.Kind.BINDING || probe.kind() == Probe.Kind.STATEMENT;
      while (writes && written.find()) {
        String feature = written.group(1);
        if (weights.containsKey(feature)) {
          ranking.add(weights.get(feature), site, "writes to a feature called " + feature);
        }
      }
    }
  }

  private Optional<ViolationEvidence> evidence(
      Finding finding, TestOutcome outcome, Optional<Provenance> trace) {
    Model source = outcome.source();
    if (finding.kind() == Finding.Kind.ACCEPTED_INVALID) {
      Finding broken = new Finding(Finding.Kind.CONSTRAINT, finding.place(), "");
      return evidence(broken, Map.of(Side.SOURCE, source), Optional.empty());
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
        .flatMap(
            target -> evidence(finding, Map.of(Side.SOURCE, source, Side.TARGET, target), trace));
  }

  private Optional<ViolationEvidence> evidence(
      Finding finding, Map<Side, Model> models, Optional<Provenance> trace) {
    return judged(models).violations().stream()
        .filter(
            v -> v.name().equals(finding.place()) && v.kind().name().equals(finding.kind().name()))
        .findFirst()
        .map(violation -> evidence(violation, models, trace));
  }

  private ViolationEvidence evidence(
      Violation violation, Map<Side, Model> models, Optional<Provenance> trace) {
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
        ViolationExplainer.into(
            broken,
            object,
            tract.definitions(),
            models,
            (one, other) -> trace.filter(known -> known.correspond(one, other)).isPresent()));
  }
}
