package org.tracts.notation;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.tracts.collect.Lists;
import org.tracts.graph.StronglyConnectedComponents;
import org.tracts.input.BadInputException;
import org.tracts.notation.Association.End;
import org.tracts.notation.Association.Kind;

/**
 * USE's rules for parts: no object is a part of itself, through any aggregations and compositions,
 * and none is a part in two compositions. Containment keeps them where it can, and else invariants.
 */
final class PartWhole {
  /** The invariants grow with the square of this. */
  private static final int MOST_RELATED = 200;

  private final EcoreDraft draft;
  private final Subsets subsets;
  private final List<Association> all;
  private final Map<EClass, Set<EClass>> kinds = new HashMap<>();

  PartWhole(
      EcoreDraft draft, List<EClass> classes, List<Association> associations, Subsets subsets) {
    this.draft = draft;
    this.subsets = subsets;
    this.all = associations.stream().filter(PartWhole::hasParts).toList();
    for (EClass type : classes) {
      lineage(type)
          .forEach(up -> kinds.computeIfAbsent(up, key -> new LinkedHashSet<>()).add(type));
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
    Map<Association, List<Association>> cycles =
        StronglyConnectedComponents.of(all, withPartsAt(Association::whole));
    Function<Association, List<Association>> sharing = withPartsAt(Association::part);
    for (Association association : all) {
      if (!association.part().feature.isContainment()) {
        if (cycles.containsKey(association)) {
          forbidCycles(association, cycles.get(association));
        }
        if (isComposition(association)) {
          List<Association> rivals = sharing.apply(association);
          forbidSharing(association, Lists.filter(rivals, PartWhole::isComposition));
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

  private void forbidSharing(Association association, List<Association> rivals) {
    requireFew(association, rivals, "compositions of one part, where one is no containment");
    End whole = association.whole();
    EClass part = association.part().type;
    String wholes = "self." + whole.role;
    if (whole.multiplicity.isMany()) {
      draft.implied(
          part, association.name + "_oneWhole", wholes + "->size() <= 1", association.place);
    }
    Set<Association> above = subsets.above(association);
    for (Association rival : rivals) {
      if (rival != association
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

  private void forbidCycles(Association association, List<Association> cycle) {
    requireFew(association, cycle, "aggregations and compositions that can form cycles together");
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

  private void requireFew(Association association, List<Association> others, String what) {
    if (others.size() > MOST_RELATED) {
      throw new BadInputException(
          draft.position(association.place), "past the limit of " + MOST_RELATED + " " + what);
    }
  }

  /** For an association, those whose objects at one end can be its parts. */
  private Function<Association, List<Association>> withPartsAt(Function<Association, End> end) {
    Map<EClass, List<Association>> byType =
        all.stream().collect(Collectors.groupingBy(one -> end.apply(one).type));
    return association ->
        kinds.get(association.part().type).stream()
            .flatMap(PartWhole::lineage)
            .distinct()
            .flatMap(type -> byType.getOrDefault(type, List.of()).stream())
            .toList();
  }
}
