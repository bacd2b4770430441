package org.tracts.scope;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.input.Limit;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;

/**
 * A small set of objects that holds some wanted ones with their mandatory parts, partners and
 * containers. It is an estimate, used only to widen default bounds.
 */
final class MandatoryClosure {
  private static final long NEVER = 1L << 40;

  /** What all the closures of one scope share. */
  static final class Needs {
    private final Metamodel metamodel;
    private final DeclaredScope declared;
    private final int fallback;
    private final Map<EClass, Long> cost = new HashMap<>();
    private final Map<EClass, List<EClass>> kinds = new HashMap<>();
    private final Map<EClass, List<EReference>> mandatory = new HashMap<>();
    private final Map<ClassFeature, List<EClass>> targets = new HashMap<>();
    private final Set<EClass> roots = new HashSet<>();

    Needs(Metamodel metamodel, DeclaredScope declared, List<CountBound> rootBounds, int fallback) {
      this.metamodel = metamodel;
      this.declared = declared;
      this.fallback = fallback;
      rootBounds.forEach(bound -> roots.addAll(bound.classes()));
      for (EClass type : metamodel.concreteClasses()) {
        cost.put(type, NEVER);
        mandatory.put(
            type,
            type.getEAllReferences().stream()
                .filter(
                    r -> Features.isStored(type, r) && !r.isContainer() && links(type, r).min() > 0)
                .toList());
      }
      for (boolean changed = true; changed; ) {
        changed = false;
        for (EClass type : metamodel.concreteClasses()) {
          long sum = 1;
          for (EReference part : mandatory.get(type)) {
            long cheapest = kinds(type, part).stream().mapToLong(cost::get).min().orElse(NEVER);
            sum +=
                part.isContainment()
                    ? Math.min(links(type, part).min(), Limit.OBJECTS.max()) * cheapest
                    : 0;
          }
          changed |= cost.put(type, Math.min(sum, NEVER)) != Math.min(sum, NEVER);
        }
      }
    }

    private List<EClass> kinds(EClass type) {
      return kinds.computeIfAbsent(type, metamodel::concreteKindsOf);
    }

    private List<EClass> kinds(EClass owner, EReference reference) {
      return targets.computeIfAbsent(
          new ClassFeature(owner, reference),
          member ->
              kinds(reference.getEReferenceType()).stream()
                  .filter(kind -> Features.accepts(owner, reference, kind))
                  .toList());
    }

    private Range links(EClass type, EStructuralFeature feature) {
      return Scope.links(type, feature, declared);
    }

    private int bound(EClass type) {
      return declared.objects().containsKey(type) ? declared.objects().get(type).max() : fallback;
    }
  }

  private final Needs needs;
  private final Map<EClass, Integer> counts = new LinkedHashMap<>();
  private final Map<EClass, Integer> uncontained = new LinkedHashMap<>();
  private int size;

  private MandatoryClosure(Needs needs) {
    this.needs = needs;
  }

  /** The counts by class; those wanted, and no more, if the mandatory parts never end. */
  static Map<EClass, Integer> around(Map<EClass, Integer> wanted, Needs needs) {
    MandatoryClosure closure = new MandatoryClosure(needs);
    List<EClass> wholesFirst = new ArrayList<>(wanted.keySet());
    wholesFirst.sort(Comparator.comparingLong(type -> -needs.cost.getOrDefault(type, 0L)));
    for (EClass type : wholesFirst) {
      List<EClass> kinds = Metamodel.isConcrete(type) ? List.of(type) : needs.kinds(type);
      closure.fill(kinds, wanted.get(type) - closure.count(kinds), true);
    }
    for (int round = 0, before = -1; round < 8 && before != closure.size; round++) {
      before = closure.size;
      List.copyOf(closure.counts.keySet()).forEach(closure::addPartners);
      List.copyOf(closure.uncontained.keySet()).forEach(closure::addContainers);
      if (round == 7 || closure.size > Limit.OBJECTS.max()) {
        return wanted;
      }
    }
    return closure.counts;
  }

  private void addPartners(EClass type) {
    for (EReference reference : needs.mandatory.get(type)) {
      if (!reference.isContainment()) {
        long each = needs.links(type, reference).min();
        int shared =
            reference.getEOpposite() == null ? -1 : reference.getEOpposite().getUpperBound();
        long needed =
            shared <= 0 ? each : Math.max(each, (counts.get(type) * each + shared - 1) / shared);
        List<EClass> kinds = needs.kinds(type, reference);
        fill(kinds, needed - count(kinds), true);
      }
    }
  }

  private void addContainers(EClass type) {
    Map<EClass, Long> room = new LinkedHashMap<>();
    for (EClass whole : needs.metamodel.concreteClasses()) {
      for (EReference reference : whole.getEAllContainments()) {
        if (whole != type
            && Features.accepts(whole, reference, type)
            && Features.isStored(whole, reference)) {
          room.merge(
              whole,
              Math.min(needs.links(whole, reference).max(), (long) Limit.OBJECTS.max()),
              Long::sum);
        }
      }
    }
    room.values().removeIf(places -> places == 0);
    long places =
        room.keySet().stream()
            .mapToLong(whole -> room.get(whole) * counts.getOrDefault(whole, 0))
            .sum();
    if (!needs.roots.contains(type) && places < counts.get(type) && !room.isEmpty()) {
      long most = Collections.max(room.values());
      List<EClass> roomiest =
          room.keySet().stream().filter(whole -> room.get(whole) == most).toList();
      List<EClass> top = roomiest.stream().filter(needs.roots::contains).toList();
      fill(top.isEmpty() ? roomiest : top, (counts.get(type) - places + most - 1) / most, true);
    }
  }

  /** Adds objects of the cheapest kinds, taking first those whose bound has room. */
  private void fill(List<EClass> kinds, long number, boolean needsContainer) {
    for (long i = 0; i < number && size <= Limit.OBJECTS.max(); i++) {
      Optional<EClass> waiting =
          kinds.stream()
              .filter(type -> !needsContainer && uncontained.containsKey(type))
              .findFirst();
      if (waiting.isPresent()) {
        uncontained.computeIfPresent(waiting.get(), (type, count) -> count == 1 ? null : count - 1);
        continue;
      }
      Optional<EClass> choice =
          kinds.stream()
              .filter(type -> needs.cost.get(type) < NEVER)
              .filter(type -> hasRoom(type) || !needs.declared.objects().containsKey(type))
              .min(
                  Comparator.comparingLong(
                      type -> 2 * needs.cost.get(type) + (hasRoom(type) ? 0 : 1)));
      if (choice.isEmpty()) {
        return;
      }
      EClass type = choice.get();
      size++;
      counts.merge(type, 1, Integer::sum);
      if (needsContainer) {
        uncontained.merge(type, 1, Integer::sum);
      }
      for (EReference part : needs.mandatory.get(type)) {
        if (part.isContainment()) {
          List<EClass> smaller =
              needs.kinds(type, part).stream()
                  .filter(k -> needs.cost.get(k) < needs.cost.get(type))
                  .toList();
          fill(smaller, needs.links(type, part).min(), false);
        }
      }
    }
  }

  private boolean hasRoom(EClass type) {
    return counts.getOrDefault(type, 0) < needs.bound(type);
  }

  private int count(List<EClass> kinds) {
    return kinds.stream().mapToInt(type -> counts.getOrDefault(type, 0)).sum();
  }
}
