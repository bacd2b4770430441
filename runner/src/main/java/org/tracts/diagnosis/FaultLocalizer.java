package org.tracts.diagnosis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.RuleIndex;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.ocl.eval.ViolationCause;

/** Follows a trace back from what a violation read, to the lines that wrote it or failed to. */
final class FaultLocalizer {
  /** How a line is tied to a violation, the closest tie first. */
  private enum Tie {
    REJECTED_THE_OBJECT,
    WROTE_THE_VALUE,
    WROTE_THE_WAY_TO_IT,
    COPIED_THE_VALUE,
    REJECTED_AN_OPERAND,
    MADE_AN_OPERAND,
    WROTE_WHAT_ELSE_WAS_READ,
    MADE_THE_OBJECT
  }

  private record Lead(Tie tie, CodeLocation site, String why) {}

  private final ViolationEvidence evidence;
  private final Provenance trace;
  private final RuleIndex module;
  private final List<Lead> leads = new ArrayList<>();

  private FaultLocalizer(ViolationEvidence evidence, Provenance trace, RuleIndex module) {
    this.evidence = evidence;
    this.trace = trace;
    this.module = module;
  }

  /** The lines, the likeliest first, each with the reason for its rank. */
  static Map<CodeLocation, String> rank(
      ViolationEvidence evidence, Provenance trace, RuleIndex module) {
    return new FaultLocalizer(evidence, trace, module).rank();
  }

  private Map<CodeLocation, String> rank() {
    EObject violator = evidence.violator();
    evidence.feature().ifPresent(feature -> writers(Tie.WROTE_THE_VALUE, violator, feature));
    subjects().forEach(object -> guards(Tie.REJECTED_THE_OBJECT, object));
    // Inner clues come first, and so win among equal ties.
    for (int i = evidence.clues().size() - 1; i >= 0; i--) {
      ViolationCause clue = evidence.clues().get(i);
      clue.reads().stream()
          .sorted(Comparator.comparing(read -> !isOwn(read.object())))
          .forEach(read -> writers(tie(clue, read), read.object(), read.feature()));
    }
    evidence.compared().forEach(object -> guards(Tie.REJECTED_AN_OPERAND, object));
    evidence.compared().forEach(object -> maker(Tie.MADE_AN_OPERAND, object));
    subjects().forEach(object -> maker(Tie.MADE_THE_OBJECT, object));
    trace.targets().stream()
        .filter(made -> trace.isMadeFrom(made, violator))
        .forEach(made -> maker(Tie.MADE_THE_OBJECT, made));

    leads.sort(Comparator.comparing(Lead::tie));
    Map<CodeLocation, String> ranked = new LinkedHashMap<>();
    for (Lead lead : leads) {
      CodeLocation site = module.owned(lead.site());
      ranked.putIfAbsent(site, lead.why());
      module
          .helpers(site)
          .forEach(helper -> ranked.putIfAbsent(helper, "is used on line " + site.line()));
    }
    return ranked;
  }

  /** Of two values that disagree, that of the violating object is the likelier to be wrong. */
  private boolean isOwn(EObject object) {
    return object == evidence.violator() || trace.isMadeFrom(object, evidence.violator());
  }

  private Stream<EObject> subjects() {
    return Stream.concat(Stream.of(evidence.violator()), evidence.chosen());
  }

  private Tie tie(ViolationCause clue, ViolationCause.Read read) {
    if (!clue.isInnermost()) {
      return clue.objects().anyMatch(this::isStranger)
          ? Tie.WROTE_THE_VALUE
          : Tie.WROTE_WHAT_ELSE_WAS_READ;
    }
    if (isStranger(read.object())) {
      return Tie.WROTE_WHAT_ELSE_WAS_READ;
    }
    if (trace.isCopied(read.object(), read.feature())) {
      return Tie.COPIED_THE_VALUE;
    }
    boolean passedThrough =
        clue.reads().stream()
            .anyMatch(
                next -> Features.values(read.object(), read.feature()).contains(next.object()));
    return passedThrough ? Tie.WROTE_THE_WAY_TO_IT : Tie.WROTE_THE_VALUE;
  }

  /**
   * A nearest miss that was made from none of the source objects in question has every right to
   * differ from them. The fault is more likely in what put it among the candidates.
   */
  private boolean isStranger(EObject object) {
    List<EObject> sources = subjects().filter(trace::inSource).toList();
    return trace.inTarget(object)
        && !sources.isEmpty()
        && evidence.clues().stream()
            .filter(clue -> clue.kind() == ViolationCause.Kind.NEAREST_MISS)
            .flatMap(ViolationCause::objects)
            .anyMatch(miss -> miss == object)
        && sources.stream().noneMatch(source -> trace.isMadeFrom(object, source));
  }

  private void writers(Tie tie, EObject object, EStructuralFeature feature) {
    if (!trace.inTarget(object)) {
      return;
    }
    int before = leads.size();
    String what = feature.getName() + " of " + Model.describe(object);
    List<?> values = Features.values(object, feature);
    trace.writes(object, feature).forEach(site -> leads.add(new Lead(tie, site, "set " + what)));
    bindings(object, feature)
        .forEach(site -> leads.add(new Lead(tie, site, "gave no value to " + what)));
    if (feature instanceof EReference link && link.getEOpposite() != null) {
      String verb = values.isEmpty() ? "gave no value to " : "set ";
      for (EObject other : trace.targets()) {
        if (values.isEmpty()
            ? link.getEReferenceType().isInstance(other)
            : values.contains(other)) {
          Stream.concat(
                  trace.writes(other, link.getEOpposite()), bindings(other, link.getEOpposite()))
              .forEach(
                  site -> leads.add(new Lead(tie, site, verb + what + ", from its other end")));
        }
      }
    }
    if (leads.size() == before) {
      trace
          .creation(object)
          .ifPresent(site -> leads.add(new Lead(tie, site, "never binds " + what)));
    }
  }

  private Stream<CodeLocation> bindings(EObject object, EStructuralFeature feature) {
    return trace.creation(object).stream().flatMap(site -> module.bindings(site, feature));
  }

  private void guards(Tie tie, EObject object) {
    if (trace.isUnmatched(object)) {
      String why = "did not match " + Model.describe(object) + ", nor did any other rule";
      module.guards(object.eClass()).forEach(site -> leads.add(new Lead(tie, site, why)));
    }
  }

  private void maker(Tie tie, EObject object) {
    trace
        .creation(object)
        .ifPresent(site -> leads.add(new Lead(tie, site, "made " + Model.describe(object))));
  }
}
