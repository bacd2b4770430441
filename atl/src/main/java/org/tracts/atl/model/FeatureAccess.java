package org.tracts.atl.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.emf.common.util.Enumerator;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.atl.value.AtlValues;
import org.tracts.atl.value.EnumValue;
import org.tracts.atl.value.EvaluationFault;
import org.tracts.atl.value.Undefined;

/** Reads and writes the features of model objects by EMFVM's rules. */
public record FeatureAccess(AtlModels models, boolean interModelReferences, Observer observer) {
  /** The pseudo-feature for an object's {@code xmi:id}. */
  public static final String XMI_ID = "__xmiID__";

  /** Hears of what a write did. */
  public interface Observer {
    void assigned(EObject target, EStructuralFeature feature, Object value);

    void warn(String message);
  }

  /** A many-valued feature gives its live list, as in EMFVM. */
  public Object get(EObject object, String name) {
    if (XMI_ID.equals(name)) {
      return modelOf(object).idOf(object);
    }
    EStructuralFeature feature = feature(object, name);
    Object value = object.eGet(feature);
    if (feature.getEType() instanceof EEnum && value instanceof Collection<?> literals) {
      return literals.stream()
          .map(literal -> new EnumValue(literal.toString()))
          .collect(Collectors.toCollection(ArrayList::new));
    }
    return value instanceof Enumerator ? new EnumValue(value.toString()) : Undefined.ifNull(value);
  }

  public void unset(EObject object, String name) {
    EStructuralFeature feature = feature(object, name);
    object.eUnset(feature);
    observer.assigned(object, feature, null);
  }

  /** Adds to a many-valued feature and overwrites any other. OclUndefined changes nothing. */
  public void set(EObject object, String name, Object value) {
    if (value == Undefined.VALUE) {
      return;
    } else if (XMI_ID.equals(name)) {
      modelOf(object).setId(object, value.toString());
      return;
    }
    EStructuralFeature feature = feature(object, name);
    if (!(value instanceof Collection<?> values)) {
      store(object, feature, widen(feature, value));
      return;
    }
    List<Object> defined = new ArrayList<>(values);
    defined.removeIf(element -> element == Undefined.VALUE);
    if (feature.isMany()) {
      defined.forEach(element -> store(object, feature, element));
      return;
    }
    if (defined.size() > 1) {
      observer.warn(label(feature) + " holds one value, so all but the first are dropped");
    }
    if (!defined.isEmpty()) {
      store(object, feature, defined.get(0));
    } else if (!(feature.getEType() instanceof EEnum)) {
      object.eSet(feature, null);
      observer.assigned(object, feature, null);
    }
  }

  private static Object widen(EStructuralFeature feature, Object value) {
    if (!(value instanceof Integer || value instanceof Double)) {
      return value;
    }
    Class<?> type = feature.getEType().getInstanceClass();
    if (type == double.class || type == Double.class) {
      return ((Number) value).doubleValue();
    } else if (type == float.class || type == Float.class) {
      return ((Number) value).floatValue();
    }
    return value;
  }

  private void store(EObject object, EStructuralFeature feature, Object given) {
    Object value = feature.getEType() instanceof EEnum type ? literal(type, given) : given;
    if (feature instanceof EReference reference
        && value instanceof EObject other
        && !mayRefer(object, reference, other)) {
      return;
    } else if (!feature.getEType().isInstance(value)) {
      throw new EvaluationFault(
              "%s has type %s and cannot hold %s"
                  .formatted(
                      label(feature), feature.getEType().getName(), AtlValues.describe(value)))
          .about(value);
    }
    if (feature instanceof EReference reference && reference.isContainment()) {
      contain(object, reference, (EObject) value);
    } else if (feature instanceof EReference reference && reference.isContainer()) {
      contain((EObject) value, reference.getEOpposite(), object);
    }
    if (feature.isMany()) {
      list(object, feature).add(value);
    } else if (feature.isChangeable()) {
      object.eSet(feature, value);
    } else {
      throw new EvaluationFault(label(feature) + " is not changeable");
    }
    observer.assigned(object, feature, value);
  }

  private boolean mayRefer(EObject object, EReference reference, EObject other) {
    boolean allowed =
        models.ownerOf(object) == models.ownerOf(other)
            || interModelReferences && !(reference.isMany() && reference.isContainment());
    if (!allowed) {
      boolean fits =
          reference.getEType().isInstance(other)
              && !(reference.isMany() && reference.isContainment());
      observer.warn(
          "%s is not given %s, which is in another model; %s"
              .formatted(
                  label(reference),
                  AtlValues.describe(other),
                  fits
                      ? "if the link is meant, turn on inter-model-references"
                      : "does a rule match it? inter-model-references would not help"));
    }
    return allowed;
  }

  private void contain(EObject parent, EReference containment, EObject child) {
    if (EcoreUtil.isAncestor(child, parent)) {
      throw new EvaluationFault(label(containment) + " would make an object contain itself");
    }
    AtlModel owner = containment.isResolveProxies() ? null : models.ownerOf(child);
    if (owner != null) {
      owner.adopt(child);
    }
  }

  private static Enumerator literal(EEnum type, Object value) {
    EEnumLiteral literal = type.getEEnumLiteralByLiteral(value.toString());
    if (literal == null) {
      literal = type.getEEnumLiteral(value.toString());
    }
    if (literal == null) {
      throw new EvaluationFault(
          "enumeration " + type.getName() + " has no literal '" + value + "'");
    }
    return literal.getInstance();
  }

  @SuppressWarnings("unchecked") // EMF's reflective API has no typed access to a feature's list.
  private static List<Object> list(EObject object, EStructuralFeature feature) {
    return (List<Object>) object.eGet(feature);
  }

  private AtlModel modelOf(EObject object) {
    AtlModel model = models.ownerOf(object);
    if (model == null) {
      throw new EvaluationFault(
          AtlValues.describe(object) + " is in no model, so it has no XMI id");
    }
    return model;
  }

  private static EStructuralFeature feature(EObject object, String name) {
    EStructuralFeature feature = object.eClass().getEStructuralFeature(name);
    if (feature == null) {
      throw new EvaluationFault(
              "class " + object.eClass().getName() + " has no feature '" + name + "'")
          .about(object);
    }
    return feature;
  }

  private static String label(EStructuralFeature feature) {
    return feature.getEContainingClass().getName() + "." + feature.getName();
  }
}
