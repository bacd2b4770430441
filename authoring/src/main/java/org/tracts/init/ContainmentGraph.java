package org.tracts.init;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.tracts.collect.Lists;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;

/**
 * Which concrete classes can hold which, by the types of their containments alone. One that takes
 * any object says nothing of a model's shape, and is left out.
 */
final class ContainmentGraph {
  private final Metamodel metamodel;
  private final Map<EClass, List<EClass>> kinds = new HashMap<>();
  private final Map<EClass, Set<EClass>> parts = new LinkedHashMap<>();
  private final Map<EClass, Set<EClass>> reach = new HashMap<>();
  private final Set<EReference> crossReferences = new HashSet<>();

  ContainmentGraph(Metamodel metamodel) {
    this.metamodel = metamodel;
    for (EClass type : metamodel.concreteClasses()) {
      parts.put(type, new LinkedHashSet<>());
      for (EReference reference : references(type)) {
        if (reference.isContainment()) {
          parts.get(type).addAll(targets(reference));
        } else if (!reference.isContainer()) {
          crossReferences.add(reference);
        }
      }
    }
  }

  /** Those that a model file holds. */
  static List<EReference> references(EClass type) {
    return Lists.filter(type.getEAllReferences(), each -> Features.isStored(type, each));
  }

  static List<EReference> mandatoryContainers(EClass type) {
    return Lists.filter(references(type), back -> back.isContainer() && back.isRequired());
  }

  List<EClass> targets(EReference reference) {
    return reference.getEReferenceType().getInstanceClass() == EObject.class
        ? List.of()
        : kinds.computeIfAbsent(reference.getEReferenceType(), metamodel::concreteKindsOf);
  }

  Set<EClass> parts(EClass type) {
    return parts.get(type);
  }

  List<EClass> containers(EClass type) {
    return Lists.filter(parts.keySet(), whole -> parts(whole).contains(type));
  }

  /** The class, and all that can be below it. */
  Set<EClass> reach(EClass top) {
    return reach.computeIfAbsent(
        top,
        key -> {
          Set<EClass> reached = new HashSet<>(Set.of(top));
          for (Deque<EClass> open = new ArrayDeque<>(reached); !open.isEmpty(); ) {
            parts(open.remove()).stream().filter(reached::add).forEach(open::add);
          }
          return reached;
        });
  }

  /** The classes that can in turn hold whatever can hold them, which is mostly nothing. */
  List<EClass> tops() {
    return Lists.filter(
        parts.keySet(),
        type ->
            parts.keySet().stream()
                .allMatch(other -> !reach(other).contains(type) || reach(type).contains(other)));
  }

  /** How many cross-references can point at it. */
  long referrers(EClass type) {
    return crossReferences.stream().filter(each -> targets(each).contains(type)).count();
  }

  /** Whether it stands for a whole model: it has parts, and nothing holds it or points at it. */
  boolean isDocument(EClass type) {
    return !parts(type).isEmpty() && containers(type).isEmpty() && referrers(type) == 0;
  }
}
