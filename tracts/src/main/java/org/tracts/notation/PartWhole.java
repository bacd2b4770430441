package org.tracts.notation;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.tracts.notation.Association.End;
import org.tracts.notation.Association.Kind;

/**
 * USE's rules for parts: no object is a part of itself, through any aggregations and compositions,
 * and none is a part in two compositions. Containment keeps them where it can, and else invariants.
 */
final class PartWhole {
  private final Draft draft;
  private final Subsets subsets;
  private final List<Association> all;
  private final Map<EClass, Set<EClass>> kinds = new HashMap<>();

  PartWhole(Draft draft, List<EClass> classes, List<Association> associations, Subsets subsets) {
    this.draft = draft;
    this.subsets = subsets;
    this.all = associations.stream().filter(PartWhole::hasParts).toList();
    for (EClass type : classes) {
      lineage(type).forEach(up -> kinds.computeIfAbsent(up, key -> new HashSet<>()).add(type));
    }
  }

  private static boolean hasParts(Association association) {
    return association.kind != Kind.ASSOCIATION && !association.isComputed();
  }

  private static boolean isComposition(Association association) {
    return hasParts(association) && association.kind == Kind.COMPOSITION;
  }

  private static Stream<EClass> lineage(EClass type) {
    return Stream.concat(type.getEAllSuperTypes().stream(), Stream.of(type));
  }

  void require() {
    for (Association association : all) {
      association.part().feature.setContainment(canContain(association));
    }
    for (Association association : all) {
      if (!association.part().feature.isContainment()) {
        forbidCycles(association);
        if (isComposition(association)) {
          forbidSharing(association);
        }
      }
    }
  }

  /** EMF has each object in one list of parts, and gives it one container. */
  private boolean canContain(Association association) {
    return isComposition(association)
        && association.linkClass == null
        && !association.whole().multiplicity.isMany()
        && subsets.above(association).stream().noneMatch(PartWhole::isComposition);
  }

  private void forbidSharing(Association association) {
    End whole = association.whole();
    EClass part = association.part().type;
    String wholes = "self." + whole.role;
    if (whole.multiplicity.isMany()) {
      draft.implied(
          part, association.name + "_oneWhole", wholes + "->size() <= 1", association.place);
    }
    Set<Association> above = subsets.above(association);
    for (Association rival : all) {
      if (rival != association
          && isComposition(rival)
          && !Collections.disjoint(kinds.get(part), kinds.get(rival.part().type))
          && !above.contains(rival)
          && !subsets.above(rival).contains(association)) {
        End other = rival.whole();
        draft.implied(
            part,
            association.name + "_excludes_" + rival.name,
            "%s->isEmpty() or %s->isEmpty()"
                .formatted(wholes, other.from("self", part, other.type.getName())),
            association.place);
      }
    }
  }

  private void forbidCycles(Association association) {
    Set<Association> below = reach(association, Association::part, Association::whole);
    if (!below.contains(association)) {
      return;
    }
    below.retainAll(reach(association, Association::whole, Association::part));
    List<Association> cycle = all.stream().filter(below::contains).toList();
    EClass context = association.whole().type;
    EClass common =
        lineage(context)
            .filter(type -> cycle.stream().allMatch(one -> type.isSuperTypeOf(one.whole().type)))
            .reduce((far, near) -> near)
            .orElse(null);
    String wanted = common == null ? "OclAny" : common.getName();
    String parts =
        cycle.stream()
            .map(one -> one.part().from("w_", common, wanted))
            .reduce((some, more) -> some + "->union(" + more + ")")
            .orElseThrow();
    draft.implied(
        context,
        association.name + "_acyclic",
        "%s->closure(w_ | %s)->excludes(self)"
            .formatted(association.part().from("self", context, wanted), parts),
        association.place);
  }

  /** The associations that a path can go on with, leaving each at one end for another's. */
  private Set<Association> reach(
      Association start, Function<Association, End> exit, Function<Association, End> entry) {
    Map<EClass, List<Association>> entered =
        all.stream().collect(Collectors.groupingBy(one -> entry.apply(one).type));
    Set<Association> found = new HashSet<>();
    Set<EClass> seen = new HashSet<>();
    Deque<Association> pending = new ArrayDeque<>(List.of(start));
    while (!pending.isEmpty()) {
      kinds.get(exit.apply(pending.remove()).type).stream()
          .filter(seen::add)
          .flatMap(PartWhole::lineage)
          .flatMap(type -> entered.getOrDefault(type, List.of()).stream())
          .filter(found::add)
          .forEach(pending::add);
    }
    return found;
  }
}
