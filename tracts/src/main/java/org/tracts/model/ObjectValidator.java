package org.tracts.model;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.emf.common.util.BasicDiagnostic;
import org.eclipse.emf.common.util.Diagnostic;
import org.eclipse.emf.common.util.DiagnosticChain;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.impl.BasicEObjectImpl;
import org.eclipse.emf.ecore.util.EObjectValidator;
import org.eclipse.emf.ecore.util.InternalEList;

/** EMF's rules for one object, each asked only about the features that could break it. */
final class ObjectValidator extends EObjectValidator {
  @Override
  public boolean validate_EveryDefaultConstraint(
      EObject object, DiagnosticChain diagnostics, Map<Object, Object> context) {
    ClassShape shape = ClassShape.of(object);
    if (shape == null || shape.hasFeatureMap) {
      return super.validate_EveryDefaultConstraint(object, diagnostics, context);
    }
    if (!validate_NoCircularContainment(object, diagnostics, context)) {
      return false;
    }
    boolean valid = true;
    for (EStructuralFeature feature : shape.bounded) {
      valid &= validate_MultiplicityConforms(object, feature, diagnostics, context);
    }
    if (!hasTargetsAtHand(object, shape)) {
      valid &= validate_EveryProxyResolves(object, diagnostics, context);
      valid &= validate_EveryReferenceIsContained(object, diagnostics, context);
    }
    for (EReference reference : shape.paired) {
      valid &=
          validate_BidirectionalReferenceIsPaired(
              object, reference, reference.getEOpposite(), diagnostics, context);
    }
    for (int i = 0; i < shape.attributes.length; i++) {
      EAttribute attribute = shape.attributes[i];
      if (!shape.plain[i]
          || object.eIsSet(attribute)
              && !attribute.getEAttributeType().isInstance(object.eGet(attribute))) {
        valid &= validate_DataValueConforms(object, attribute, diagnostics, context);
      }
    }
    valid &= validate_UniqueID(object, diagnostics, context);
    if (shape.hasKeys) {
      valid &= validate_EveryKeyUnique(object, diagnostics, context);
      valid &= validate_EveryMapEntryUnique(object, diagnostics, context);
    }
    return valid;
  }

  /** Whether all that it refers to is in a resource, and no proxy. */
  private static boolean hasTargetsAtHand(EObject object, ClassShape shape) {
    for (EStructuralFeature reference : shape.crossReferences) {
      Object held = object.eIsSet(reference) ? object.eGet(reference, false) : null;
      if (held != null && reference.isMany()) {
        InternalEList<?> targets = (InternalEList<?>) held;
        for (int i = 0; i < targets.size(); i++) {
          if (!isAtHand(targets.basicGet(i))) {
            return false;
          }
        }
      } else if (held != null && !isAtHand(held)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isAtHand(Object target) {
    return target instanceof BasicEObjectImpl object
        && !object.eIsProxy()
        && object.eResource() != null;
  }

  /** EMF would scan the map for each of its entries. */
  @Override
  protected boolean validate_MapEntryUnique(
      EObject object, EReference map, DiagnosticChain diagnostics, Map<Object, Object> context) {
    Set<Object> keys = new HashSet<>();
    for (Object value :
        map.isMany() && map.isContainment() ? Features.values(object, map) : List.of()) {
      if (value instanceof Map.Entry<?, ?> entry && !keys.add(entry.getKey())) {
        diagnostics.add(
            new BasicDiagnostic(
                Diagnostic.ERROR,
                DIAGNOSTIC_SOURCE,
                EOBJECT__EVERY_MAP_ENTRY_UNIQUE,
                "The feature '"
                    + map.getName()
                    + "' of "
                    + Model.describe(object)
                    + " has two entries with the key '"
                    + entry.getKey()
                    + "'",
                new Object[] {object, map}));
        return false;
      }
    }
    return true;
  }

  /** EMF asks the whole file, and {@link SubmodelConformance} each model in it. */
  @Override
  public boolean validate_UniqueID(
      EObject object, DiagnosticChain diagnostics, Map<Object, Object> context) {
    return Submodel.of(object.eClass()) != null
        || super.validate_UniqueID(object, diagnostics, context);
  }
}
