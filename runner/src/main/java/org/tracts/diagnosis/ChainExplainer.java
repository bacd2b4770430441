package org.tracts.diagnosis;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;
import org.tracts.compare.Difference;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.Finding;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.harness.TestOutcome;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.oracle.Contrast;
import org.tracts.results.Explanation;
import org.tracts.tract.Tract;

/** Explains the findings that involve more than one run: those of a chain, and of a contrast. */
final class ChainExplainer {
  /** The weight of a rule that could have made a missing object. */
  private static final double MAKER = 0.55;

  private final Tract tract;
  private final Finding finding;
  private final TestOutcome outcome;
  private final List<StepRun> steps;

  /** {@code compiled} is the transformation that made the target, if one did. */
  ChainExplainer(
      Tract tract,
      Optional<CompiledTransformation> compiled,
      Finding finding,
      TestOutcome outcome,
      Spectrum spectrum) {
    this.tract = tract;
    this.finding = finding;
    this.outcome = outcome;
    steps =
        compiled
            .map(
                code ->
                    StepRun.of(
                        tract,
                        code,
                        outcome.request(),
                        outcome.run(),
                        outcome.source(),
                        outcome.target(),
                        spectrum))
            .orElse(List.of());
  }

  /** For a crash, and for a violation by the target. */
  List<Explanation.Suspect> suspects(Optional<ViolationEvidence> evidence) {
    if (finding.kind().leavesNoTarget()) {
      // A worker that hangs or dies does not say how far it came.
      boolean known = finding.kind() == Finding.Kind.CRASH && !outcome.run().coverage().isEmpty();
      Optional<CompiledTransformation> code = Optional.of(steps.get(steps.size() - 1).code());
      return known
          ? new ChainLocalizer(steps).ofCrash(CrashLocalizer.rank(finding, outcome, code))
          : List.of();
    }
    return evidence
        .map(found -> ofViolation(steps, found, tract.target().orElseThrow().metamodel()))
        .orElse(List.of());
  }

  private static List<Explanation.Suspect> ofViolation(
      List<StepRun> steps, ViolationEvidence evidence, Metamodel made) {
    List<EObject> objects =
        Stream.of(Stream.of(evidence.violator()), evidence.chosen(), evidence.compared())
            .flatMap(each -> each)
            .filter(object -> object != null && made.contains(object.eClass()))
            .distinct()
            .toList();
    return new ChainLocalizer(steps)
        .of(
            new ChainLocalizer.Doubt(objects, evidence.featuresRead(made).keySet()),
            // Only the ends have the objects that a constraint speaks of.
            (step, blame) -> {
              if (step == steps.get(0) || step == steps.get(steps.size() - 1)) {
                new FaultLocalizer(evidence, blame, made).run();
              }
            });
  }

  /** For an invalid model between two steps, which is shown in place of the target. */
  Explanation ofIntermediate() {
    List<Tract> contracts = tract.transformation().orElseThrow().intermediates();
    int index =
        IntStream.range(0, contracts.size())
            .filter(i -> finding.place().startsWith("step " + (i + 1) + ":"))
            .findFirst()
            .orElseThrow();
    Optional<Model> model = index < steps.size() ? steps.get(index).output() : Optional.empty();
    String place = StringUtils.substringAfter(finding.place(), ": ");
    Tract valid = contracts.get(index);
    Optional<ViolationEvidence> evidence =
        model.flatMap(made -> new Explainer(valid, Optional.empty()).evidenceInSource(place, made));
    return new Explainer(tract, Optional.empty())
        .explanation(
            finding,
            evidence,
            evidence
                .map(
                    found ->
                        ofViolation(steps.subList(0, index + 1), found, valid.source().metamodel()))
                .orElse(List.of()),
            Stream.concat(Stream.of(outcome.source()), model.stream()));
  }

  /** For differences of the target, or of what the inverse made of it. */
  Explanation of(Contrast contrast) {
    List<StepRun> all = new ArrayList<>(steps);
    List<Model> shown = new ArrayList<>(List.of(outcome.source(), outcome.target().orElseThrow()));
    if (finding.kind() == Finding.Kind.ROUND_TRIP) {
      all.addAll(inverse(contrast));
      all.get(all.size() - 1).output().ifPresent(shown::add);
    }
    List<Difference> differences = contrast.differences();
    Optional<ViolationEvidence> evidence =
        differences.stream()
            .flatMap(
                one ->
                    one
                        .object()
                        .map(at -> new ViolationEvidence(at, one.feature(), List.of()))
                        .stream())
            .findFirst();
    List<Explanation.Suspect> suspects = List.of();
    if (!differences.isEmpty()) {
      suspects = ofDifferences(all, differences);
    } else if (finding.kind() == Finding.Kind.ROUND_TRIP && !finding.stack().isEmpty()) {
      suspects =
          new ChainLocalizer(all).ofCrash(CrashLocalizer.rank(finding, outcome, Optional.empty()));
    }
    return new Explainer(tract, Optional.empty())
        .explanation(finding, evidence, suspects, shown.stream());
  }

  /** For the differences from the reference at the finding's place. */
  List<Explanation.Suspect> ofReference() {
    return ofDifferences(
        steps, Lists.filter(outcome.differences(), one -> one.place().equals(finding.place())));
  }

  private static List<Explanation.Suspect> ofDifferences(
      List<StepRun> steps, List<Difference> all) {
    ChainLocalizer.Doubt doubt =
        new ChainLocalizer.Doubt(
            all.stream().flatMap(one -> one.object().stream()).distinct().toList(),
            all.stream()
                .flatMap(one -> one.feature().stream())
                .map(EStructuralFeature::getName)
                .collect(Collectors.toCollection(TreeSet::new)));
    return new ChainLocalizer(steps)
        .of(
            doubt,
            (step, blame) -> {
              for (Difference one : all) {
                // After a round trip, a missing object is the source's own.
                one.missing()
                    .filter(blame.trace()::inSource)
                    .ifPresent(lost -> blame.rejecters(1, lost));
                one.missing()
                    .map(EObject::eClass)
                    .filter(type -> step == steps.get(steps.size() - 1))
                    .ifPresent(
                        type ->
                            blame.blame(
                                MAKER,
                                blame.module().outputs(type),
                                "makes objects of the missing class " + type.getName()));
                one.object()
                    .filter(extra -> one.feature().isEmpty())
                    .ifPresent(extra -> blame.makerAndGuards(1, extra, ", which is too many"));
              }
            });
  }

  private List<StepRun> inverse(Contrast contrast) {
    Tract back = tract.ofInverse().orElseThrow();
    WorkerRequest.Transform request =
        new WorkerRequest.Transform(
            outcome.request().targetFile().toFile(), outcome.run().target(), true);
    Optional<Model> returned =
        contrast.differences().stream()
            .flatMap(one -> one.object().stream())
            .findFirst()
            .map(object -> new Model(object.eResource().getContents()));
    List<StepRun> runs =
        StepRun.of(
            back,
            DeclaredTransformation.of(back).compile(back),
            request,
            contrast.run(),
            outcome.target().orElseThrow(),
            returned,
            new Spectrum());
    return Lists.map(
        runs, run -> run.called((run.name().isEmpty() ? "" : run.name() + " of ") + "the inverse"));
  }
}
