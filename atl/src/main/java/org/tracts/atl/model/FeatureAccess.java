package org.tracts.atl.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.emf.common.util.Enumerator;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EDataType;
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
public record FeatureAccess(AtlModels models, Links links, Observer observer) {
  /** The pseudo-feature for an object's {@code xmi:id}. */
  public static final String XMI_ID = "__xmiID__";

  /** The source of an annotation on a data type whose Java class is not in its own file. */
  private static final String NO_JAVA_CLASS = "urn:tracts:no-java-class";

  /** What may be given an object of another model. */
  public enum Links {
    NONE,
    /** Any feature but a containment that is given a collection, as on EMFVM. */
    MOST,
    /** Any feature but a containment, as on EMFTVM. */
    CROSS_REFERENCES
  }

  /** Hears of what a write does. */
  public interface Observer {
    /** Comes before the object is written to or moved, and may refuse that by a fault. */
    void changing(EObject object);

    void assigned(EObject target, EStructuralFeature feature, Object value);

    void warn(String message);

    /** A list was given an object of the wrong class, and stays as it was. */
    void misfit(String feature, EObject value, String message);
  }

  /** A many-valued feature gives its live list, as in EMFVM. */
  public Object get(EObject object, String name) {
    if (XMI_ID.equals(name)) {
      return modelOf(object).idOf(object);
    }
    EStructuralFeature feature = feature(object, name);
    if (holdsNothing(feature)) {
      observer.warn(noJavaClass(feature, "reads it as OclUndefined"));
      return Undefined.VALUE;
    }
    Object value = object.eGet(feature);
    if (feature.getEType() instanceof EEnum && value instanceof Collection<?> literals) {
      return literals.stream()
          .map(literal -> new EnumValue(literal.toString()))
          .collect(Collectors.toCollection(ArrayList::new));
    }
    return value instanceof Enumerator ? new EnumValue(value.toString()) : Undefined.ifNull(value);
  }

  /** Whether it is an attribute of one value that Eclipse ATL can neither load nor set. */
  public static boolean holdsNothing(EStructuralFeature feature) {
    return feature instanceof EAttribute && !feature.isMany() && lacksJavaClass(feature.getEType());
  }

  private static boolean lacksJavaClass(EClassifier type) {
    return type instanceof EDataType
        && !(type instanceof EEnum)
        && (type.getInstanceClass() == null
            || type.getEAnnotation(NO_JAVA_CLASS) != null && !Classifiers.getsJavaClass(type));
  }

  private static String noJavaClass(EStructuralFeature feature, String effect) {
    return "%s has the data type %s, which has no Java class, so EMFVM %s; give the type an instanceClassName"
        .formatted(label(feature), feature.getEType().getName(), effect);
  }

  public void unset(EObject object, String name) {
    EStructuralFeature feature = feature(object, name);
    observer.changing(object);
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
    observer.changing(object);
    if (!(value instanceof Collection<?> values)) {
      store(object, feature, widen(feature, value), false);
    } else if (feature.isMany()) {
      // Not a copy: moving the children of another object changes their list, as in EMFVM.
      for (Object element : values) {
        store(object, feature, Undefined.ifNull(element), true);
      }
    } else if (!values.isEmpty()) {
      if (values.size() > 1) {
        observer.warn(label(feature) + " holds one value, so all but the first are dropped");
      }
      store(object, feature, Undefined.ifNull(values.iterator().next()), false);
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

  private void store(
      EObject object, EStructuralFeature feature, Object given, boolean oneOfSeveral) {
    Object value = feature.getEType() instanceof EEnum type ? literal(type, given) : given;
    if (value instanceof EObject other
        && !(feature.getEType() instanceof EEnum)
        && !mayRefer(object, feature, other, oneOfSeveral)) {
      return;
    } else if (!fits(feature, value)) {
      return;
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

  /** Fails where EMF would, which does not check a list of dynamic objects that has no opposite. */
  private boolean fits(EStructuralFeature feature, Object value) {
    EClassifier type = feature.getEType();
    if (holdsNothing(feature)) {
      throw new EvaluationFault(noJavaClass(feature, "cannot set it"));
    } else if (type.isInstance(value) || type.getInstanceClass() == null && lacksJavaClass(type)) {
      return true;
    }
    String misfit =
        "%s has type %s and cannot hold %s"
            .formatted(label(feature), type.getName(), AtlValues.describe(value));

    if (feature instanceof EReference reference
        && reference.isMany()
        && reference.getEOpposite() == null
        && type.getInstanceClass() == null
        && value instanceof EObject other) {
      observer.misfit(label(feature), other, misfit + ", which EMFVM adds all the same");
      return false;
    } else if (value == Undefined.VALUE) {
      throw new EvaluationFault(
          misfit
              + ", which EMFVM does not drop from a collection in refining mode or in refSetValue()");
    } else {
      throw new EvaluationFault(misfit).about(value);
    }
  }

  /** EMFVM tests an object's model before the feature's type, so also for an attribute. */
  private boolean mayRefer(
      EObject object, EStructuralFeature feature, EObject other, boolean oneOfSeveral) {
    boolean contains =
        feature instanceof EReference reference
            && (reference.isContainment() || reference.isContainer());
    boolean linkable =
        switch (links) {
          case NONE -> false;
          case MOST -> !oneOfSeveral || feature instanceof EReference && !contains;
          case CROSS_REFERENCES -> !contains;
        };
    boolean allowed = models.ownerOf(object) == models.ownerOf(other) || linkable;
    if (!allowed) {
      boolean fits =
          links == Links.NONE
              && feature.getEType().isInstance(other)
              && !(feature instanceof EReference reference
                  && reference.isMany()
                  && reference.isContainment());
      String advice =
          fits
              ? "if the link is meant, turn on inter-model-references"
              : feature instanceof EReference
                  ? "does a rule match it? inter-model-references would not help"
                  : "is one of its attributes meant?";
      observer.warn(
          "%s is not given %s, which is in another model; %s"
              .formatted(label(feature), AtlValues.describe(other), advice));
    }
    return allowed;
  }

  private void contain(EObject parent, EReference containment, EObject child) {
    if (EcoreUtil.isAncestor(child, parent)) {
      throw new EvaluationFault(label(containment) + " would make an object contain itself");
    }
    observer.changing(child);
    if (!containment.isResolveProxies()) {
      models.adopt(child);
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
