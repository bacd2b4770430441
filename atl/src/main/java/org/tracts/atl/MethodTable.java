package org.tracts.atl;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EcorePackage;
import org.tracts.atl.value.BuiltinType;

/**
 * All that is declared under one name, by the type it is declared on: an {@link EClass} or a {@link
 * BuiltinType}. ATL does not overload by parameters, so a later declaration replaces an earlier
 * one.
 */
public final class MethodTable<T> {
  private final Map<Object, T> declared = new HashMap<>();
  private final Map<Object, Optional<T>> found = new ConcurrentHashMap<>();

  public MethodTable() {}

  public void declare(Object type, T member) {
    declared.put(type == BuiltinType.CLASS ? EcorePackage.Literals.ECLASS : type, member);
  }

  Optional<T> forValue(Object value) {
    return declared.isEmpty()
        ? Optional.empty()
        : forType(value instanceof EObject object ? object.eClass() : BuiltinType.of(value));
  }

  /** May be asked only after the last declaration. */
  public Optional<T> forType(Object type) {
    Optional<T> member = found.get(type);
    if (member == null) {
      member = search(type, new HashSet<>());
      found.put(type, member);
    }
    return member;
  }

  /** Depth first from the last supertype, so OclAny is reached before an earlier supertype. */
  private Optional<T> search(Object type, Set<Object> visited) {
    if (!visited.add(type)) {
      return Optional.empty();
    } else if (declared.containsKey(type)) {
      return Optional.of(declared.get(type));
    } else if (type instanceof BuiltinType kind) {
      return kind.parent().flatMap(parent -> search(parent, visited));
    }
    List<EClass> parents = ((EClass) type).getESuperTypes();
    Optional<T> member = parents.isEmpty() ? search(BuiltinType.ANY, visited) : Optional.empty();
    for (int i = parents.size() - 1; i >= 0 && member.isEmpty(); i--) {
      member = search(parents.get(i), visited);
    }
    return member;
  }
}
