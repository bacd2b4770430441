package org.tracts.io;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EcorePackage;
import org.tracts.model.Features;
import org.tracts.model.ModelObject;

/**
 * Ecore holds a type twice, as a generic type and as its erasure. A file has one of them, and the
 * generated classes work out the other. This does so for dynamic objects.
 */
final class RawTypes {
  private static final Map<String, String> GENERIC =
      Map.of(
          "eType", "eGenericType",
          "eSuperTypes", "eGenericSuperTypes",
          "eExceptions", "eGenericExceptions");

  /** Bounds may form a cycle. */
  private static final int MAX_BOUNDS = 20;

  private RawTypes() {}

  /** Whether the feature only repeats a generic type, and so is not written. */
  static boolean isErasure(EObject owner, EStructuralFeature feature) {
    return !generic(owner, feature).isEmpty();
  }

  private static List<?> generic(EObject owner, EStructuralFeature raw) {
    return owner instanceof ModelObject
            && EcorePackage.eNS_URI.equals(owner.eClass().getEPackage().getNsURI())
            && GENERIC.containsKey(raw.getName())
        ? values(owner, GENERIC.get(raw.getName()))
        : List.of();
  }

  /** Sets the erasures in a file that has just been read. */
  static void complete(List<EObject> objects) {
    for (EObject object : objects) {
      for (EReference raw : object.eClass().getEAllReferences()) {
        List<EObject> erased =
            generic(object, raw).stream()
                .flatMap(type -> erasure((EObject) type, MAX_BOUNDS).stream())
                .filter(type -> Features.mayHold(object, raw, type))
                .distinct()
                .toList();
        if (!erased.isEmpty()) {
          object.eSet(raw, raw.isMany() ? erased : erased.get(0));
        }
      }
    }
  }

  /** Empty for a type parameter without bounds. */
  private static Optional<EObject> erasure(EObject type, int depth) {
    return first(type, "eClassifier")
        .or(
            () ->
                first(type, "eTypeParameter")
                    .filter(parameter -> depth > 0)
                    .flatMap(parameter -> first(parameter, "eBounds"))
                    .flatMap(bound -> erasure(bound, depth - 1)));
  }

  private static Optional<EObject> first(EObject owner, String name) {
    return values(owner, name).stream().findFirst().map(EObject.class::cast);
  }

  private static List<?> values(EObject owner, String name) {
    EStructuralFeature feature = owner.eClass().getEStructuralFeature(name);
    return feature == null ? List.of() : Features.unresolvedValues(owner, feature);
  }
}
