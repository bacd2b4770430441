package org.tracts.notation;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.eclipse.emf.ecore.EClass;
import org.tracts.input.Limit;

/** Gives classes their superclasses, without the cycles and depths on which EMF would fail. */
final class Inheritance {
  private final EcoreDraft draft;
  private final Map<EClass, Set<EClass>> parents = new LinkedHashMap<>();
  private final Map<EClass, Integer> depths = new HashMap<>();
  private final Set<EClass> open = new HashSet<>();

  Inheritance(EcoreDraft draft) {
    this.draft = draft;
  }

  void add(EClass type, EClass parent) {
    parents.computeIfAbsent(type, key -> new LinkedHashSet<>()).add(parent);
  }

  void apply() {
    parents.keySet().forEach(this::link);
  }

  /** Returns the levels above the class. */
  private int link(EClass type) {
    if (depths.containsKey(type)) {
      return depths.get(type);
    }
    open.add(type);
    Limit.NESTING.check(open.size() - 1, draft.position(type));
    int depth = 0;
    for (EClass parent : parents.getOrDefault(type, Set.of())) {
      if (open.contains(parent)) {
        draft.refuse(draft.place(type), "class " + type.getName() + " inherits from itself");
      } else {
        depth = Math.max(depth, link(parent) + 1);
        type.getESuperTypes().add(parent);
      }
    }
    Limit.NESTING.check(depth, draft.position(type));
    open.remove(type);
    depths.put(type, depth);
    return depth;
  }
}
