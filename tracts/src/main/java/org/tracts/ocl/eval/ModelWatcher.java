package org.tracts.ocl.eval;

import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;

/** Hears of each stored feature that is read, each type test, and each {@code allInstances}. */
interface ModelWatcher {
  void read(EObject object, EStructuralFeature feature);

  /** {@code value} may be a collection. */
  default void tested(Object value, EClass type) {}

  default void enumerated(EClass type) {}
}
