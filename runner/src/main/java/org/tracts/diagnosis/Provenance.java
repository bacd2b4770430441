package org.tracts.diagnosis;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.TraceEntry;
import org.tracts.model.Model;

/** An ATL trace, on the objects of the source and target as they were read back. */
final class Provenance {
  private final Model source;
  private final Model target;
  private final Map<String, List<TraceEntry>> steps;
  private final Set<String> matched;

  Provenance(List<TraceEntry> trace, Model source, Model target) {
    this.source = source;
    this.target = target;
    steps = trace.stream().collect(Collectors.groupingBy(TraceEntry::target));
    matched = trace.stream().flatMap(step -> step.sources().stream()).collect(Collectors.toSet());
  }

  boolean inSource(EObject object) {
    return source.indexOf(object) >= 0;
  }

  boolean inTarget(EObject object) {
    return target.indexOf(object) >= 0;
  }

  List<EObject> targets() {
    return target.objects();
  }

  /** Whether this is a source object on which no rule did anything. */
  boolean isUnmatched(EObject object) {
    return inSource(object) && !matched.contains(path(object));
  }

  Optional<CodeLocation> creation(EObject object) {
    return steps(object, "").map(TraceEntry::site).findFirst();
  }

  /** The places that gave a value to a feature of a target object. */
  Stream<CodeLocation> writes(EObject object, EStructuralFeature feature) {
    return steps(object, feature.getName()).map(TraceEntry::site);
  }

  boolean isMadeFrom(EObject made, EObject from) {
    return inSource(from) && steps(made, "").anyMatch(step -> step.sources().contains(path(from)));
  }

  /**
   * Whether an attribute has the value of its namesake in an object that its owner was made from.
   */
  boolean isCopied(EObject made, EStructuralFeature feature) {
    return feature instanceof EAttribute
        && source.objects().stream()
            .filter(from -> isMadeFrom(made, from))
            .anyMatch(from -> hasValue(from, feature.getName(), made.eGet(feature)));
  }

  private static boolean hasValue(EObject object, String name, Object value) {
    EStructuralFeature feature = object.eClass().getEStructuralFeature(name);
    return feature != null && Objects.equals(object.eGet(feature), value);
  }

  private Stream<TraceEntry> steps(EObject object, String feature) {
    List<TraceEntry> all =
        inTarget(object) ? steps.getOrDefault(path(object), List.of()) : List.of();
    return all.stream().filter(step -> step.feature().equals(feature));
  }

  private static String path(EObject object) {
    return object.eResource().getURIFragment(object);
  }
}
