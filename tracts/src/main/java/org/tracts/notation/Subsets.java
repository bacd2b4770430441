package org.tracts.notation;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.tracts.graph.Reachability;
import org.tracts.notation.Association.End;
import org.tracts.notation.grammar.UseParser.ModifierContext;

/**
 * The meaning of {@code subsets}, {@code redefines} and {@code union}. Each relates whole
 * associations, so what is said at one end holds at the other too.
 */
final class Subsets {
  private final EcoreDraft draft;
  private final Roles roles;
  private final Map<End, Set<End>> parents = new HashMap<>();
  private final Map<End, Set<End>> children = new LinkedHashMap<>();
  private final Map<End, Set<End>> redefinitions = new LinkedHashMap<>();

  Subsets(EcoreDraft draft, List<Association> binary) {
    this.draft = draft;
    this.roles = new Roles(draft);
    List<End> ends = binary.stream().flatMap(association -> association.ends.stream()).toList();
    Map<String, List<End>> byRole = ends.stream().collect(Collectors.groupingBy(end -> end.role));
    for (End end : ends) {
      for (ModifierContext modifier : end.modifiers("subsets|redefines")) {
        relate(end, modifier, byRole.getOrDefault(modifier.name().getText(), List.of()));
      }
    }
    for (Association association : binary) {
      if (above(association).contains(association)) {
        draft.refuse(association.place, association.name + " subsets or redefines itself");
      }
    }
  }

  private void relate(End end, ModifierContext modifier, List<End> named) {
    String what = "'" + modifier.kind.getText() + " " + modifier.name().getText() + "'";
    List<End> found =
        named.stream()
            .filter(parent -> parent.association() != end.association())
            .filter(parent -> parent.type.isSuperTypeOf(end.type))
            .filter(parent -> parent.owner().isSuperTypeOf(end.owner()))
            .toList();
    if (found.isEmpty()) {
      draft.refuse(
          modifier.start,
          "%s finds no such end of a plain binary association from %s to %s, or their superclasses"
              .formatted(what, end.owner().getName(), end.type.getName()));
    }
    for (End parent : found) {
      put(children, parent, end);
      put(parents, end, parent);
      if (modifier.kind.getText().equals("redefines")) {
        put(redefinitions, parent, end);
        if (parent.association().isComputed()) {
          draft.refuse(modifier.start, "Ecore cannot hold " + what + ", since that end is derived");
        }
      }
    }
  }

  private static void put(Map<End, Set<End>> relation, End from, End to) {
    relation.computeIfAbsent(from, key -> new LinkedHashSet<>()).add(to);
    relation.computeIfAbsent(from.other(), key -> new LinkedHashSet<>()).add(to.other());
  }

  /** The associations that have all the links of this one. */
  Set<Association> above(Association association) {
    return Reachability.from(directlyAbove(association).toList(), this::directlyAbove);
  }

  private Stream<Association> directlyAbove(Association association) {
    return parents.getOrDefault(association.whole(), Set.of()).stream().map(End::association);
  }

  /** OCL for the objects at an end of a union. */
  String union(End end) {
    return all(children.getOrDefault(end, Set.of()), end, end.owner());
  }

  private static String all(Set<End> ends, End parent, EClass context) {
    String type = parent.type.getName();
    return ends.stream()
        .map(end -> end.from("self", context, type))
        .reduce((some, more) -> some + "->union(" + more + ")")
        .orElse("oclEmpty(Set(" + type + "))");
  }

  /** Adds the invariants, of which a union needs none. */
  void require() {
    for (End parent : children.keySet()) {
      if (parent == parent.association().part() && !parent.association().isUnion()) {
        for (End end : children.get(parent)) {
          roles.require(
              end.owner(), end, "subsets_" + parent.role, includes("self." + parent.role, end));
        }
      }
    }
    // An object of a class for which the association is redefined has no links but the new ones.
    for (End parent : redefinitions.keySet()) {
      for (End end : redefinitions.get(parent)) {
        if (end.owner() != parent.owner()) {
          String allowed = all(redefinitions.get(parent), parent, end.owner());
          roles.require(end.owner(), end, "redefines_" + parent.role, includes(allowed, parent));
        }
      }
    }
  }

  private static String includes(String collection, End end) {
    return collection + "->includesAll(self." + end.role + "->asSet())";
  }
}
