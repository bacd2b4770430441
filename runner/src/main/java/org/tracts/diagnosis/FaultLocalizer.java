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
  /** How a line bears on a violation, the most suspicious first. */
  private enum Relevance {
    REJECTED_THE_OBJECT,
    WROTE_THE_VALUE,
    WROTE_THE_WAY_TO_IT,
    COPIED_THE_VALUE,
    REJECTED_AN_OPERAND,
    MADE_AN_OPERAND,
    WROTE_WHAT_ELSE_WAS_READ,
    MADE_THE_OBJECT
  }

  private record Candidate(Relevance relevance, CodeLocation site, String why) {}

  private final ViolationEvidence evidence;
  private final Provenance trace;
  private final RuleIndex module;
  private final List<Candidate> candidates = new ArrayList<>();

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
    evidence.feature().ifPresent(feature -> writers(Relevance.WROTE_THE_VALUE, violator, feature));
    violating().forEach(object -> guards(Relevance.REJECTED_THE_OBJECT, object));
    // Inner causes come first, and so win among equals.
    for (int i = evidence.causes().size() - 1; i >= 0; i--) {
      ViolationCause cause = evidence.causes().get(i);
      cause.reads().stream()
          .sorted(Comparator.comparing(read -> !isOwn(read.object())))
          .forEach(read -> writers(relevance(cause, read), read.object(), read.feature()));
    }
    evidence.compared().forEach(object -> guards(Relevance.REJECTED_AN_OPERAND, object));
    evidence.compared().forEach(object -> maker(Relevance.MADE_AN_OPERAND, object));
    violating().forEach(object -> maker(Relevance.MADE_THE_OBJECT, object));
    trace.targets().stream()
        .filter(made -> trace.isMadeFrom(made, violator))
        .forEach(made -> maker(Relevance.MADE_THE_OBJECT, made));

    candidates.sort(Comparator.comparing(Candidate::relevance));
    Map<CodeLocation, String> ranked = new LinkedHashMap<>();
    for (Candidate candidate : candidates) {
      CodeLocation site = module.owned(candidate.site());
      ranked.putIfAbsent(site, candidate.why());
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

  private Stream<EObject> violating() {
    return Stream.concat(Stream.of(evidence.violator()), evidence.chosen());
  }

  private Relevance relevance(ViolationCause cause, ViolationCause.Read read) {
    if (!cause.isInnermost()) {
      return cause.objects().anyMatch(this::isUnrelatedMiss)
          ? Relevance.WROTE_THE_VALUE
          : Relevance.WROTE_WHAT_ELSE_WAS_READ;
    }
    if (isUnrelatedMiss(read.object())) {
      return Relevance.WROTE_WHAT_ELSE_WAS_READ;
    }
    if (trace.isCopied(read.object(), read.feature())) {
      return Relevance.COPIED_THE_VALUE;
    }
    List<?> values = Features.values(read.object(), read.feature());
    boolean passedThrough = cause.reads().stream().anyMatch(next -> values.contains(next.object()));
    return passedThrough ? Relevance.WROTE_THE_WAY_TO_IT : Relevance.WROTE_THE_VALUE;
  }

  /**
   * A nearest miss that was made from none of the source objects in question is expected to differ
   * from them. The fault is more likely in what put it among the candidates.
   */
  private boolean isUnrelatedMiss(EObject object) {
    List<EObject> sources = violating().filter(trace::inSource).toList();
    return trace.inTarget(object)
        && !sources.isEmpty()
        && evidence.causes().stream()
            .filter(cause -> cause.kind() == ViolationCause.Kind.NEAREST_MISS)
            .flatMap(ViolationCause::objects)
            .anyMatch(miss -> miss == object)
        && sources.stream().noneMatch(source -> trace.isMadeFrom(object, source));
  }

  private void writers(Relevance relevance, EObject object, EStructuralFeature feature) {
    if (!trace.inTarget(object)) {
      return;
    }
    int before = candidates.size();
    String what = feature.getName() + " of " + Model.describe(object);
    List<?> values = Features.values(object, feature);
    blame(relevance, trace.writes(object, feature), "set " + what);
    blame(relevance, bindings(object, feature), "gave no value to " + what);
    if (feature instanceof EReference link && link.getEOpposite() != null) {
      String verb = values.isEmpty() ? "gave no value to " : "set ";
      for (EObject other : trace.targets()) {
        if (values.isEmpty()
            ? link.getEReferenceType().isInstance(other)
            : values.contains(other)) {
          String why = verb + what + ", from its other end";
          blame(relevance, trace.writes(other, link.getEOpposite()), why);
          blame(relevance, bindings(other, link.getEOpposite()), why);
        }
      }
    }
    if (candidates.size() == before) {
      blame(relevance, trace.creation(object).stream(), "never binds " + what);
    }
  }

  private Stream<CodeLocation> bindings(EObject object, EStructuralFeature feature) {
    return trace.creation(object).stream().flatMap(site -> module.bindings(site, feature));
  }

  private void guards(Relevance relevance, EObject object) {
    if (trace.isUnmatched(object)) {
      String why = "did not match " + Model.describe(object) + ", nor did any other rule";
      blame(relevance, module.guards(object.eClass()), why);
    }
  }

  private void maker(Relevance relevance, EObject object) {
    if (trace.inTarget(object)) {
      blame(relevance, trace.creation(object).stream(), "made " + Model.describe(object));
    }
  }

  private void blame(Relevance relevance, Stream<CodeLocation> sites, String why) {
    sites.forEach(site -> candidates.add(new Candidate(relevance, site, why)));
  }
}
