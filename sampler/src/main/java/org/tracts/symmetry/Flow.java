package org.tracts.symmetry;

import java.util.HashSet;
import java.util.Set;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EStructuralFeature;

/**
 * Where the value of an OCL expression may come from.
 *
 * @param orders the features whose order shows in it
 * @param fileOrdered whether the order of the file shows in it, as when a set is made a sequence
 * @param attributes those whose values it may hold unchanged
 * @param literals the strings and numbers of the OCL that it may hold unchanged
 * @param computed whether it may hold other strings or numbers
 */
record Flow(
    Set<EStructuralFeature> orders,
    boolean fileOrdered,
    Set<EAttribute> attributes,
    Set<Object> literals,
    boolean computed) {
  static final Flow NONE = new Flow(Set.of(), false, Set.of(), Set.of(), false);
  static final Flow FILE_ORDER = new Flow(Set.of(), true, Set.of(), Set.of(), false);
  static final Flow COMPUTED = new Flow(Set.of(), false, Set.of(), Set.of(), true);

  static Flow of(EStructuralFeature feature) {
    return new Flow(
        feature.isMany() && feature.isOrdered() ? Set.of(feature) : Set.of(),
        false,
        feature instanceof EAttribute attribute ? Set.of(attribute) : Set.of(),
        Set.of(),
        false);
  }

  static Flow literal(Object value) {
    return new Flow(Set.of(), false, Set.of(), Set.of(value), false);
  }

  Flow or(Flow other) {
    return new Flow(
        union(orders, other.orders),
        fileOrdered || other.fileOrdered,
        union(attributes, other.attributes),
        union(literals, other.literals),
        computed || other.computed);
  }

  Flow onlyOrders() {
    return new Flow(orders, fileOrdered, Set.of(), Set.of(), false);
  }

  Flow onlyValues() {
    return new Flow(Set.of(), false, attributes, literals, computed);
  }

  private static <T> Set<T> union(Set<T> one, Set<T> other) {
    if (one.containsAll(other)) {
      return one;
    }
    Set<T> both = new HashSet<>(one);
    both.addAll(other);
    return both;
  }
}
