package org.tracts.model;

import org.eclipse.emf.common.notify.NotificationChain;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.impl.DynamicEObjectImpl;

/** An object of a metamodel that was read from a file. */
final class ModelObject extends DynamicEObjectImpl {
  ModelObject(EClass type) {
    super(type);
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

  @Override
  public void eSet(EStructuralFeature feature, Object value) {
    super.eSet(feature, value);
    if (feature == eClass().getEIDAttribute() && eResource() instanceof XmiResource home) {
      home.idsChanged();
    }
  }

  /** A link into another file that finds an object of the wrong class stays unresolved. */
  @Override
  public EObject eResolveProxy(InternalEObject proxy) {
    EObject found = super.eResolveProxy(proxy);
    return found instanceof ModelObject && !Features.conforms(found.eClass(), proxy.eClass())
        ? proxy
        : found;
  }
}
