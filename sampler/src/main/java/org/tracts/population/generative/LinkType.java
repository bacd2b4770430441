package org.tracts.population.generative;

import java.util.Comparator;
import java.util.List;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.tracts.model.Features;
import org.tracts.scope.ClassFeature;
import org.tracts.scope.Range;

/**
 * A containment or a cross-reference on one class.
 *
 * @param index its place among the class's links
 * @param drawn false for an end that no file holds, which only limits its opposite
 * @param external the elements of Ecore that it points to, in place of objects of the model
 * @param acyclic the entries of {@code scope.acyclic} on this reference
 * @param otherEnd the reference's opposite, or null
 */
record LinkType(
    int index,
    EReference reference,
    Range entries,
    TypeSet targets,
    boolean drawn,
    List<EObject> external,
    List<ClassFeature> acyclic,
    boolean isContainment,
    EReference otherEnd) {
  private static final Comparator<EClass> BY_OWNER =
      Comparator.comparing(EClass::getName).thenComparing(type -> type.getEPackage().getNsURI());

  /**
   * Whether a link is set from this end, and EMF sets the other. A list keeps its order if it is
   * set itself.
   */
  boolean leads(LinkType opposite) {
    if (opposite == null) {
      return true;
    }
    int order = Integer.compare(rank(), opposite.rank());
    EReference other = opposite.reference;
    order = order != 0 ? order : reference.getName().compareTo(other.getName());
    return (order != 0
            ? order
            : BY_OWNER.compare(reference.getEContainingClass(), other.getEContainingClass()))
        >= 0;
  }

  private int rank() {
    return (reference.isChangeable() ? 4 : 0) + (drawn ? 2 : 0) + (reference.isMany() ? 1 : 0);
  }

  /** The other end on this object; null for a containment or a one-way reference. */
  LinkType opposite(DraftObject target) {
    return otherEnd == null ? null : target.type.linksByFeature.get(otherEnd);
  }

  boolean mayRepeat() {
    return otherEnd == null && Features.mayRepeat(reference);
  }
}
