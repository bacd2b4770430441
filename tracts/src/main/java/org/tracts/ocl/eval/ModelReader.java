package org.tracts.ocl.eval;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.ocl.expressions.CollectionKind;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.model.ModelObject;
import org.tracts.model.ReferenceList;
import org.tracts.ocl.Definition;
import org.tracts.ocl.OclTypes;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.ScalarOperations;
import org.tracts.ocl.Side;

/** Gives an evaluator what its models hold: the instances of classes, and the stored features. */
final class ModelReader {
  private final Evaluator evaluator;
  private final Function<Side, Model> models;

  /** Hears what is read; may be null. */
  ModelWatcher watcher;

  ModelReader(Evaluator evaluator, Function<Side, Model> models) {
    this.evaluator = evaluator;
    this.models = models;
  }

  Set<EObject> instances(Definition.Extent extent) {
    if (watcher != null) {
      watcher.enumerated(extent.type());
    }
    return models.apply(extent.side()).instances(extent.type());
  }

  Collection<?> instances(CompiledNode node) {
    EClassifier type = node.extent != null ? node.extent : (EClassifier) node.parts[0].constant;
    if (node.extent == null && !OclTypes.isClass(type)) {
      return ScalarOperations.literals(type).orElseThrow().stream()
          .map(value -> value instanceof EEnumLiteral literal ? literal.getInstance() : value)
          .toList();
    }
    if (watcher != null) {
      watcher.enumerated((EClass) type);
    }
    return node.extent == null
        ? Set.of(EcoreUtil.create((EClass) type))
        : models.apply(node.side == null ? evaluator.home() : node.side).instances(node.extent);
  }

  /** The feature that a node reads. */
  Object stored(ModelObject object, CompiledNode node) {
    Object held = watcher == null ? object.held(node.featureId, node.feature) : null;
    if (held instanceof String || held instanceof Integer) {
      return held;
    }
    return held instanceof ReferenceList list && node.links && list.size() < EvaluationCache.LARGE
        ? OclValues.distinct(node.kind, list)
        : stored(object, node.feature, node.kind);
  }

  /** A list is of the given kind, if there is one. */
  Object stored(EObject object, EStructuralFeature feature, CollectionKind kind) {
    // A model that does not conform may hold an object of another class.
    if (!Features.has(object, feature)) {
      return OclValues.INVALID;
    }
    if (watcher != null) {
      watcher.read(object, feature);
    }
    if (!feature.isMany()) {
      return OclValues.of(object.eGet(feature));
    }
    List<?> held = Features.values(object, feature);
    return evaluator.cache.isWorthIndexing(held)
        ? evaluator.cache.get(object, feature, () -> entries(held, feature, kind))
        : entries(held, feature, kind);
  }

  private static Collection<Object> entries(
      List<?> held, EStructuralFeature feature, CollectionKind kind) {
    if (kind != null && feature instanceof EReference) {
      return OclValues.distinct(kind, held);
    }
    List<Object> entries = new ArrayList<>(held.size());
    for (int i = 0; i < held.size(); i++) {
      entries.add(OclValues.of(held.get(i)));
    }
    return entries;
  }

  Object referrers(EReference reference, EObject target) {
    if (reference.isContainment()) {
      return target.eContainmentFeature() == reference ? target.eContainer() : null;
    }
    Set<EObject> candidates =
        models.apply(evaluator.sideOf(target)).instances(reference.getEContainingClass());
    Map<?, ?> byTarget =
        (Map<?, ?>)
            evaluator.cache.about(
                candidates, reference, () -> ValueIndex.invert(candidates, reference));
    return byTarget.containsKey(target) ? byTarget.get(target) : new HashSet<>();
  }
}
