package org.tracts.diagnosis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.TraceEntry;
import org.tracts.model.Model;

/** An ATL trace, on the objects of the source and target as they were read back. */
final class Provenance {
  private static final int MAX_REJECTED = 1_000;

  private final Model source;
  private final Model target;
  private final Map<String, List<TraceEntry>> byTarget = new HashMap<>();
  private final Map<String, List<TraceEntry>> bySource = new HashMap<>();

  private final Map<EObject, List<EObject>> images = new HashMap<>();
  private final Map<EObject, List<EObject>> origins = new HashMap<>();

  Provenance(List<TraceEntry> trace, Model source, Model target) {
    this.source = source;
    this.target = target;
    for (TraceEntry entry : trace) {
      byTarget.computeIfAbsent(entry.target(), key -> new ArrayList<>()).add(entry);
      for (String from : entry.sources()) {
        bySource.computeIfAbsent(from, key -> new ArrayList<>()).add(entry);
      }
    }
  }

  boolean inSource(EObject object) {
    return source.indexOf(object) >= 0;
  }

  boolean inTarget(EObject object) {
    return target.indexOf(object) >= 0;
  }

  /** The source objects that some guard rejected, in the order in which that first happened. */
  List<EObject> rejected() {
    return find(
        source,
        of(TraceEntry.Kind.REJECTED, byTarget.getOrDefault("", List.of()).stream())
            .flatMap(entry -> entry.sources().stream())
            .distinct()
            .limit(MAX_REJECTED));
  }

  /** The source objects of an entry, which may be of another run on this source. */
  List<EObject> sources(TraceEntry entry) {
    return find(source, entry.sources().stream());
  }

  List<EObject> targets() {
    return target.objects();
  }

  /** Whether this is a source object on which no rule did anything. */
  boolean isUnmatched(EObject object) {
    return inSource(object)
        && from(object).allMatch(entry -> entry.kind() == TraceEntry.Kind.REJECTED);
  }

  /** The guards that were false for a source object. */
  List<CodeLocation> rejections(EObject object) {
    return of(TraceEntry.Kind.REJECTED, from(object)).map(TraceEntry::site).toList();
  }

  /** The output element that made a target object, under the name of the rule that fired. */
  Optional<CodeLocation> creation(EObject object) {
    return of(TraceEntry.Kind.MADE, to(object)).map(TraceEntry::site).findFirst();
  }

  /** The places that gave a value to a feature of a target object. */
  Stream<CodeLocation> writes(EObject object, EStructuralFeature feature) {
    return of(TraceEntry.Kind.SET, to(object))
        .filter(entry -> entry.name().equals(feature.getName()))
        .map(TraceEntry::site);
  }

  /** The target objects that were made from a source object. */
  List<EObject> images(EObject object) {
    return images.computeIfAbsent(
        object, key -> find(target, of(TraceEntry.Kind.MADE, from(key)).map(TraceEntry::target)));
  }

  /** The source objects that a target object was made from. */
  List<EObject> origins(EObject object) {
    return origins.computeIfAbsent(
        object,
        key ->
            find(source, of(TraceEntry.Kind.MADE, to(key)).flatMap(it -> it.sources().stream())));
  }

  /** Whether one of the two was made from the other. */
  boolean correspond(EObject one, EObject other) {
    return inSource(one) ? images(one).contains(other) : origins(one).contains(other);
  }

  /**
   * Whether an attribute has the value of its namesake in an object that its owner was made from.
   */
  boolean isCopied(EObject made, EStructuralFeature feature) {
    return feature instanceof EAttribute
        && origins(made).stream()
            .anyMatch(from -> hasValue(from, feature.getName(), made.eGet(feature)));
  }

  private static boolean hasValue(EObject object, String name, Object value) {
    EStructuralFeature feature = object.eClass().getEStructuralFeature(name);
    return feature != null && Objects.equals(object.eGet(feature), value);
  }

  private Stream<TraceEntry> from(EObject object) {
    return inSource(object) ? entries(bySource, object) : Stream.empty();
  }

  private Stream<TraceEntry> to(EObject object) {
    return inTarget(object) ? entries(byTarget, object) : Stream.empty();
  }

  private static Stream<TraceEntry> entries(Map<String, List<TraceEntry>> index, EObject object) {
    return index.getOrDefault(object.eResource().getURIFragment(object), List.of()).stream();
  }

  private static Stream<TraceEntry> of(TraceEntry.Kind kind, Stream<TraceEntry> entries) {
    return entries.filter(entry -> entry.kind() == kind);
  }

  private static List<EObject> find(Model model, Stream<String> paths) {
    return paths
        .filter(path -> !path.isEmpty() && !model.roots().isEmpty())
        .map(path -> model.roots().get(0).eResource().getEObject(path))
        .filter(Objects::nonNull)
        .toList();
  }
}
