package org.tracts.universe;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.emf.ecore.EClass;
import org.tracts.circuit.Slot;
import org.tracts.scope.Range;

/**
 * A guess at a container for each object, grown from the roots down. It has no cycle and overfills
 * no place, which a solver takes very long to achieve where places are scarce, as in a long chain.
 */
public final class ContainmentGuess {
  private final SlotLayout layout;
  private final Set<Integer> unplaced = new HashSet<>();
  private final Map<ContainmentPlace, Integer> filled = new HashMap<>();
  private final Map<Slot, Integer> chosen = new LinkedHashMap<>();

  private ContainmentGuess(SlotLayout layout) {
    this.layout = layout;
  }

  /** An option for as many of the container slots among {@code slots} as it finds one for. */
  public static Map<Slot, Integer> grow(SlotLayout layout, List<Slot> slots) {
    return new ContainmentGuess(layout).grow(slots);
  }

  private Map<Slot, Integer> grow(List<Slot> slots) {
    List<Slot> pending = new ArrayList<>(slots);
    pending.removeIf(slot -> slot.role().kind() != Slot.Kind.CONTAINER);
    // Leaves come last, or they would take the places that the tree needs to go on.
    pending.sort(Comparator.comparing(slot -> type(slot).getEAllContainments().isEmpty()));
    pending.forEach(slot -> unplaced.add(slot.role().object()));
    while (forFirstOfAClass(pending, slot -> place(slot, true))
        || forFirstOfAClass(pending, slot -> place(slot, false))
        || forFirstOfAClass(pending, this::makeRoot)) {
      pending.removeIf(chosen::containsKey);
    }
    return chosen;
  }

  /** The objects of one class have the same options, so one of them answers for all. */
  private boolean forFirstOfAClass(List<Slot> pending, Predicate<Slot> placed) {
    Set<EClass> tried = new HashSet<>();
    for (Slot slot : pending) {
      if (tried.add(type(slot)) && placed.test(slot)) {
        return true;
      }
    }
    return false;
  }

  private EClass type(Slot slot) {
    return layout.atoms().get(slot.role().object()).type();
  }

  private boolean place(Slot slot, boolean onlyIfNeeded) {
    for (int option = 0; option < slot.options().size(); option++) {
      if (slot.options().value(option) instanceof ContainmentPlace place
          && !unplaced.contains(place.owner().index())) {
        Range room = layout.scope().links(place.owner().type(), place.feature());
        if (filled.getOrDefault(place, 0) < (onlyIfNeeded ? room.min() : room.max())) {
          filled.merge(place, 1, Integer::sum);
          choose(slot, option);
          return true;
        }
      }
    }
    return false;
  }

  private boolean makeRoot(Slot slot) {
    int option = slot.options().indexOf(null);
    if (option >= 0) {
      choose(slot, option);
    }
    return option >= 0;
  }

  private void choose(Slot slot, int option) {
    chosen.put(slot, option);
    unplaced.remove(slot.role().object());
  }
}
