package org.tracts.atl;

import java.util.ArrayList;
import java.util.Collections;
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

  private final List<Map.Entry<Object, T>> declarations = new ArrayList<>();

  public MethodTable() {}

  public void declare(Object type, T member) {
    Object owner = type == BuiltinType.CLASS ? EcorePackage.Literals.ECLASS : type;
    declared.put(owner, member);
    declarations.add(Map.entry(owner, member));
  }

  /** In their order, with those that were replaced. */
  List<Map.Entry<Object, T>> declarations() {
    return declarations;
  }

  static Object typeOf(Object value) {
    return value instanceof EObject object ? object.eClass() : BuiltinType.of(value);
  }

  /** What {@code super} finds in a helper that is declared on this type. */
  Optional<T> above(Object type) {
    return parents(type).stream().flatMap(parent -> forType(parent).stream()).findFirst();
  }

  /** The last supertype is searched first, so OclAny is reached before an earlier supertype. */
  static List<?> parents(Object type) {
    if (type instanceof BuiltinType kind) {
      return kind.parent().stream().toList();
    }
    List<Object> parents =
        new ArrayList<>(type instanceof EClass known ? known.getESuperTypes() : List.of());
    Collections.reverse(parents);
    return parents.isEmpty() ? List.of(BuiltinType.ANY) : parents;
  }

  Optional<T> forValue(Object value) {
    return declared.isEmpty() ? Optional.empty() : forType(typeOf(value));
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

  private Optional<T> search(Object type, Set<Object> visited) {
    if (!visited.add(type)) {
      return Optional.empty();
    }
    Optional<T> member = Optional.ofNullable(declared.get(type));
    for (Object parent : parents(type)) {
      member = member.or(() -> search(parent, visited));
    }
    return member;
  }
}
