package org.tracts.notation;

import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.notation.Association.End;

/** Makes the references by which association ends are reached. */
record Roles(EcoreDraft draft) {
  static final String DERIVATION = "derivation";

  static void markDerived(EStructuralFeature feature) {
    feature.setDerived(true);
    feature.setTransient(true);
    feature.setVolatile(true);
  }

  /** Gives a class a reference that stands where an end does. */
  EReference add(
      EReference feature, EClass owner, String name, EClass type, Multiplicity size, End end) {
    draft.declare(feature, name, end.place());
    feature.setEType(type);
    feature.setLowerBound(size.lower());
    feature.setUpperBound(size.upper() == 0 ? 1 : size.upper());
    feature.setOrdered(end.has("ordered"));
    owner.getEStructuralFeatures().add(feature);
    return feature;
  }

  /** Gives the class at the other end the reference to this one. */
  void add(End end) {
    add(end.feature, end.owner(), end.role, end.type, end.multiplicity, end);
  }

  /** Has a reference computed from OCL for a collection. */
  void derive(EReference feature, String collection) {
    markDerived(feature);
    String kind =
        !feature.isMany() ? "->any(true)" : feature.isOrdered() ? "->asOrderedSet()" : "->asSet()";
    draft.implied(feature, DERIVATION, collection + kind, draft.place(feature));
  }

  /** States an end's multiplicity as an invariant, about OCL for a collection. */
  void requireSize(End end, String collection) {
    if (!end.multiplicity.admitsAll()) {
      require(end.owner(), end, "multiplicity", end.multiplicity.test(collection));
    }
  }

  /** Adds an invariant that is named after an end and one of its rules. */
  void require(EClass context, End end, String rule, String ocl) {
    draft.implied(context, end.association().name + "_" + end.role + "_" + rule, ocl, end.place());
  }

  static void oppose(EReference one, EReference other) {
    one.setEOpposite(other);
    other.setEOpposite(one);
  }
}
