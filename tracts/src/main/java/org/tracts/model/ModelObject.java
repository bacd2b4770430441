package org.tracts.model;

import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.lang3.CharUtils;
import org.eclipse.emf.common.notify.NotificationChain;
import org.eclipse.emf.common.util.EList;
import org.eclipse.emf.ecore.EAnnotation;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EModelElement;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.impl.DynamicEObjectImpl;
import org.eclipse.emf.ecore.impl.EStructuralFeatureImpl;

/** An object of a metamodel that was read from a file. */
public sealed class ModelObject extends DynamicEObjectImpl
    permits EcoreObject, ModelObject.Annotated {
  private static final int MAX_UNIT = 1_000_000_000;

  private final int hash = ThreadLocalRandom.current().nextInt();
  private ClassShape shape;

  ModelObject(EClass type) {
    super(type);
  }

  public static ModelObject of(EClass type) {
    if (EcorePackage.eNS_URI.equals(type.getEPackage().getNsURI())) {
      return new EcoreObject(type);
    }
    return EcorePackage.Literals.EMODEL_ELEMENT.isSuperTypeOf(type)
        ? new Annotated(type)
        : new ModelObject(type);
  }

  /**
   * EMF asks the container for the feature by its number in the declaring class, which is another
   * feature where the container inherits it from a second superclass.
   */
  @Override
  public NotificationChain eBasicRemoveFromContainerFeature(NotificationChain notifications) {
    InternalEObject container = eInternalContainer();
    return container.eInverseRemove(
        this, container.eClass().getFeatureID(eContainmentFeature()), null, notifications);
  }

  /** The feature's ID, without EMF's search; -1 if that is needed. */
  final int slot(EStructuralFeature feature) {
    ClassShape own = shape();
    return own == null ? -1 : own.idOf(feature);
  }

  /**
   * What is stored for the feature of this ID, with no default or derivation and no proxy resolved.
   * Null if there is nothing, or if this class has the feature under another ID.
   */
  public final Object held(int id, EStructuralFeature feature) {
    ClassShape own = shape();
    return own != null
            && eSettings != null
            && id >= 0
            && id < eSettings.length
            && own.byId[id] == feature
        ? eSettings[id]
        : null;
  }

  @Override
  public final Object eGet(EStructuralFeature feature) {
    return eGet(feature, true, true);
  }

  @Override
  public final Object eGet(EStructuralFeature feature, boolean resolve) {
    return eGet(feature, resolve, true);
  }

  @Override
  public final Object eGet(EStructuralFeature feature, boolean resolve, boolean coreType) {
    int slot = slot(feature);
    Object held = slot < 0 || eSettings == null ? null : eSettings[slot];
    if (held instanceof String
        || held instanceof Integer
        || held != null && held.getClass() == ReferenceList.class) {
      return held;
    }
    return slot < 0
        ? super.eGet(feature, resolve, coreType)
        : eSettingDelegate(feature).dynamicGet(this, eSettings(), slot, resolve, coreType);
  }

  @Override
  public boolean eIsSet(EStructuralFeature feature) {
    int slot = slot(feature);
    return slot < 0
        ? super.eIsSet(feature)
        : eSettingDelegate(feature).dynamicIsSet(this, eSettings(), slot);
  }

  @Override
  public void eSet(EStructuralFeature feature, Object value) {
    int slot = slot(feature);
    if (slot < 0 || !feature.isChangeable()) {
      super.eSet(feature, value);
    } else {
      eSettingDelegate(feature).dynamicSet(this, eSettings(), slot, value);
    }
    if (feature == eClass().getEIDAttribute() && eResource() instanceof ModelResource home) {
      home.idsChanged();
    }
  }

  /** Null where the class's package has a factory of its own. */
  final ClassShape shape() {
    if (shape == null) {
      shape = ModelFactory.shape(eClass());
    }
    return shape;
  }

  /** EMF's cast to an interface is most of the cost of reading a feature. */
  @Override
  protected EStructuralFeature.Internal.SettingDelegate eSettingDelegate(
      EStructuralFeature feature) {
    return feature instanceof EStructuralFeatureImpl known
        ? known.getSettingDelegate()
        : super.eSettingDelegate(feature);
  }

  @Override
  public final boolean equals(Object other) {
    return this == other;
  }

  /** The JVM's own takes longer to make than the object does. */
  @Override
  public final int hashCode() {
    return hash;
  }

  /** Exceptions and users' code quote this, and an address would differ from run to run. */
  @Override
  public String toString() {
    return Model.describe(this);
  }

  /** The part that a step such as {@code @parts.3} leads to. Null if only EMF can tell. */
  public final EObject partAt(String step) {
    int dot = step.length() - 1;
    int index = 0;
    for (int unit = 1;
        dot > 0 && unit < MAX_UNIT && CharUtils.isAsciiNumeric(step.charAt(dot));
        unit *= 10) {
      index += unit * (step.charAt(dot--) - '0');
    }
    ClassShape own = shape();
    if (own == null
        || own.plainFeatures == null
        || dot < 1
        || dot == step.length() - 1
        || step.charAt(dot) != '.'
        || step.charAt(0) != '@') {
      return null;
    }
    for (EStructuralFeature containment : own.containments) {
      String name = containment.getName();
      if (name.length() == dot - 1
          && step.startsWith(name, 1)
          && eGet(containment, false) instanceof ReferenceList parts
          && index < parts.size()) {
        return parts.basicGet(index) instanceof ModelObject part && !part.eIsProxy() ? part : null;
      }
    }
    return null;
  }

  /** A link into another file that finds an object of the wrong class stays unresolved. */
  @Override
  public EObject eResolveProxy(InternalEObject proxy) {
    EObject found = super.eResolveProxy(proxy);
    return found instanceof ModelObject
            && !Features.conforms(found.eClass(), Submodel.declared(proxy.eClass()))
        ? proxy
        : found;
  }

  /** Ecore's annotations ask of their owner that it has this Java interface. */
  static final class Annotated extends ModelObject implements EModelElement {
    private static final EReference ANNOTATIONS =
        EcorePackage.Literals.EMODEL_ELEMENT__EANNOTATIONS;

    Annotated(EClass type) {
      super(type);
    }

    @Override
    @SuppressWarnings("unchecked") // EMF types the lists of dynamic objects by their feature only
    public EList<EAnnotation> getEAnnotations() {
      return (EList<EAnnotation>) eGet(ANNOTATIONS);
    }

    @Override
    public EAnnotation getEAnnotation(String source) {
      return getEAnnotations().stream()
          .filter(one -> Objects.equals(one.getSource(), source))
          .findFirst()
          .orElse(null);
    }

    @Override
    public int eDerivedStructuralFeatureID(int base, Class<?> baseClass) {
      return baseClass == EModelElement.class && base == ANNOTATIONS.getFeatureID()
          ? eClass().getFeatureID(ANNOTATIONS)
          : base;
    }
  }
}
