package org.tracts.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;

/**
 * What a file says that no model of its metamodel can hold. The objects in memory cannot show it,
 * so the reader notes it here: the first of each kind, for each class and feature.
 */
final class Flaws {
  /**
   * @param feature null if the flaw is the object's own
   * @param complaint follows the name of the feature and its object
   */
  record Flaw(EObject object, EStructuralFeature feature, boolean tooMany, String complaint) {
    /** An object has its path only once the whole file is read. */
    Conformance.Fault fault() {
      String subject = Model.describe(object) + " " + complaint;
      return feature == null
          ? new Conformance.Fault(object, object.eClass().getName(), Optional.empty(), subject)
          : new Conformance.Fault(
              object,
              Features.name(feature),
              Optional.of(feature).filter(bounded -> tooMany),
              "The feature '" + feature.getName() + "' of " + subject);
    }
  }

  private record Kind(EClass type, EStructuralFeature feature, boolean tooMany) {}

  private final Set<Kind> kinds = new HashSet<>();
  private final List<Flaw> found = new ArrayList<>();

  void add(EObject object, EStructuralFeature feature, String complaint) {
    add(new Flaw(object, feature, false, complaint));
  }

  void tooMany(EObject object, EStructuralFeature feature) {
    add(new Flaw(object, feature, true, "may have one value, and the file gives it several"));
  }

  void wrongClass(EObject object, EStructuralFeature feature, EObject value) {
    add(object, feature, "cannot hold an object of class " + value.eClass().getName());
  }

  private void add(Flaw flaw) {
    if (kinds.add(new Kind(flaw.object().eClass(), flaw.feature(), flaw.tooMany()))) {
      found.add(flaw);
    }
  }

  List<Conformance.Fault> faults() {
    return found.stream().map(Flaw::fault).toList();
  }
}
