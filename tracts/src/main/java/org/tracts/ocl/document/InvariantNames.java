package org.tracts.ocl.document;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.tracts.ocl.document.Declaration.Constraint;

/**
 * Gives each invariant of a tract a name of its own, the user's wherever that is enough. Those that
 * are skipped or cannot be read take part, so that skipping one renames no other.
 */
final class InvariantNames {
  private InvariantNames() {}

  /** The names, in the order of the invariants. */
  static List<String> distinct(List<Constraint> all) {
    List<String> names = new ArrayList<>();
    all.forEach(
        one -> names.add(one.name().isEmpty() ? one.context().getName() + "::inv" : one.name()));
    qualify(
        names,
        i -> names.get(i).contains("::") ? "" : all.get(i).context().getName() + "::",
        i -> all.get(i).context());
    qualify(names, i -> all.get(i).side().prefix() + "::", i -> all.get(i).side());
    Map<String, Integer> seen = new HashMap<>();
    names.replaceAll(
        name -> {
          int count = seen.merge(name, 1, Integer::sum);
          return count == 1 ? name : name + "#" + count;
        });
    return names;
  }

  /** Puts a prefix before the names whose bearers the given aspect tells apart. */
  private static <T> void qualify(
      List<String> names, IntFunction<String> prefix, IntFunction<T> aspect) {
    Map<String, Set<T>> aspects = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      aspects.computeIfAbsent(names.get(i), name -> new HashSet<>()).add(aspect.apply(i));
    }
    for (int i = 0; i < names.size(); i++) {
      if (aspects.get(names.get(i)).size() > 1) {
        names.set(i, prefix.apply(i) + names.get(i));
      }
    }
  }
}
