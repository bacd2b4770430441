package org.tracts.ocl.eval;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.tracts.model.Features;
import org.tracts.ocl.OclNumbers;
import org.tracts.ocl.OclValues;

/** From single values to the places that have them, with OCL's equality. */
final class ValueIndex {
  private final Map<Object, List<Integer>> places = new HashMap<>();

  static ValueIndex of(List<?> elements) {
    ValueIndex index = new ValueIndex();
    for (int i = 0; i < elements.size(); i++) {
      index.add(elements.get(i), i);
    }
    return index;
  }

  /** Whether the value is equal to just those with the same key. */
  static boolean canFind(Object value) {
    return value != OclValues.INVALID && !OclNumbers.isNaN(value);
  }

  /** Places come in ascending order. */
  void add(Object value, int place) {
    List<Integer> known = places.computeIfAbsent(OclValues.key(value), key -> new ArrayList<>(1));
    if (known.isEmpty() || known.get(known.size() - 1) != place) {
      known.add(place);
    }
  }

  List<Integer> find(Object value) {
    return places.getOrDefault(OclValues.key(value), List.of());
  }

  /** From each target of a reference to those of the sources that refer to it. */
  static Map<Object, Set<EObject>> invert(Set<EObject> sources, EReference reference) {
    Map<Object, Set<EObject>> byTarget = new HashMap<>();
    for (EObject source : sources) {
      for (Object target : Features.values(source, reference)) {
        byTarget.computeIfAbsent(target, key -> new HashSet<>()).add(source);
      }
    }
    return byTarget;
  }
}
