package org.tracts.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;

/**
 * What a file says that no model of its metamodel can hold. The objects in memory cannot show it,
 * so the reader notes it here: the first of each kind, for each class and feature.
 */
public final class ReaderDefects {
  public enum Kind {
    TOO_MANY,
    /** The model holds all that the file says, so a reader that does not judge may go on. */
    HARMLESS,
    OTHER
  }

  /**
   * @param feature null if the defect is the object's own
   * @param complaint follows the name of the feature and its object
   */
  record Defect(EObject object, EStructuralFeature feature, Kind kind, String complaint) {
    /** An object has its path only once the whole file is read. */
    Conformance.Fault fault() {
      String subject = Model.describe(object) + " " + complaint;
      return feature == null
          ? new Conformance.Fault(object, object.eClass().getName(), Optional.empty(), subject)
          : new Conformance.Fault(
              object,
              Features.name(feature),
              Optional.of(feature).filter(bounded -> kind == Kind.TOO_MANY),
              "The feature '" + feature.getName() + "' of " + subject);
    }
  }

  private record Key(EClass type, EStructuralFeature feature, Kind kind) {}

  private final Map<Key, Defect> found = new LinkedHashMap<>();

  public void add(EObject object, EStructuralFeature feature, Kind kind, String complaint) {
    found.putIfAbsent(
        new Key(object.eClass(), feature, kind), new Defect(object, feature, kind, complaint));
  }

  public void add(EObject object, EStructuralFeature feature, String complaint) {
    add(object, feature, Kind.OTHER, complaint);
  }

  public void tooMany(EObject object, EStructuralFeature feature) {
    add(object, feature, Kind.TOO_MANY, "may have one value, and the file gives it several");
  }

  public void wrongClass(EObject object, EStructuralFeature feature, EObject value) {
    if (feature instanceof EReference link
        && !link.isContainment()
        && Submodel.separates(object.eClass(), link, value.eClass())) {
      add(
          object,
          feature,
          "points from %s into %s; if it may, list %s under source.inter-model-references"
              .formatted(
                  Submodel.of(object.eClass()).name(),
                  Submodel.of(value.eClass()).name(),
                  Features.name(link)));
    } else {
      add(object, feature, "cannot hold an object of class " + value.eClass().getName());
    }
  }

  public void addAll(ReaderDefects others) {
    others.found.forEach(found::putIfAbsent);
  }

  public List<Conformance.Fault> faults() {
    return Lists.map(found.values(), Defect::fault);
  }

  /** The first defect by which the model differs from the file. */
  public Optional<Conformance.Fault> firstLoss() {
    return found.values().stream()
        .filter(defect -> defect.kind() != Kind.HARMLESS)
        .findFirst()
        .map(Defect::fault);
  }
}
