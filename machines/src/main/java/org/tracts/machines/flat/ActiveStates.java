package org.tracts.machines.flat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.tracts.machines.chart.Region;
import org.tracts.machines.chart.Vertex;

/** The active states and the history, as they change during a step. */
final class ActiveStates {
  private static final Comparator<Vertex> IN_ORDER = Comparator.comparingInt(Vertex::id);

  private final PathCondition path;
  private final Map<Region, Vertex> active = new HashMap<>();
  private final Map<Region, Vertex> last = new HashMap<>();
  private final Deque<Vertex> completed = new ArrayDeque<>();
  private final Set<Vertex> entered = new HashSet<>();

  ActiveStates(Configuration start, PathCondition path) {
    this.path = path;
    start.active().forEach(state -> active.put(state.region(), state));
    start.remembered().forEach(state -> last.put(state.region(), state));
  }

  Optional<Vertex> in(Region region) {
    return Optional.ofNullable(active.get(region));
  }

  boolean isActive(Vertex state) {
    return active.get(state.region()) == state;
  }

  boolean isComplete(Vertex state) {
    return isActive(state)
        && state.regions().stream()
            .map(active::get)
            .allMatch(inner -> inner != null && inner.kind() == Vertex.Kind.FINAL_STATE);
  }

  /** Enters a state and those around it, as far as they are not active. */
  void enter(Vertex state) {
    if (!state.isState() || isActive(state)) {
      return;
    }
    if (state.isOpaque()) {
      throw new PrunedPath();
    }
    enter(state.parent());
    active.put(state.region(), state);
    last.remove(state.region());
    state.regions().stream().filter(region -> !hasHistory(region)).forEach(last::remove);
    entered.add(state);
    path.apply(state.behaviors().entry());
    if (isComplete(state)) {
      completed.add(state);
    }
    if (state.kind() == Vertex.Kind.FINAL_STATE && isComplete(state.parent())) {
      completed.add(state.parent());
    }
  }

  void exit(Region region) {
    Vertex state = active.remove(region);
    if (state != null) {
      state.regions().forEach(this::exit);
      path.apply(state.behaviors().exit());
      completed.remove(state);
      last.put(region, state);
    }
  }

  /** The states to which a history of this region returns, outermost first. */
  List<Vertex> history(Region region, boolean deep) {
    boolean finished =
        last.containsKey(region) && last.get(region).kind() == Vertex.Kind.FINAL_STATE;
    return finished ? List.of() : lastIn(region, deep);
  }

  private List<Vertex> lastIn(Region region, boolean deep) {
    List<Vertex> states = new ArrayList<>();
    Vertex state = last.get(region);
    if (state != null) {
      states.add(state);
      if (deep) {
        state.regions().forEach(inner -> states.addAll(lastIn(inner, true)));
      }
    }
    return states;
  }

  /** The first region of an active state that has no active state itself. */
  Optional<Region> inactiveRegion(Vertex state) {
    return state.regions().stream()
        .flatMap(
            region -> in(region).map(this::inactiveRegion).orElse(Optional.of(region)).stream())
        .findFirst();
  }

  Optional<Vertex> nextCompleted() {
    return Optional.ofNullable(completed.poll());
  }

  Set<Vertex> entered() {
    return entered;
  }

  /** Drops what no history pseudostate can restore, so that equivalent configurations are equal. */
  Configuration configuration() {
    SortedSet<Vertex> remembered = new TreeSet<>(IN_ORDER);
    for (Region region : last.keySet()) {
      if (hasHistory(region)) {
        remembered.addAll(history(region, region.find(Vertex.Kind.DEEP_HISTORY).isPresent()));
      }
    }
    return new Configuration(
        active.values().stream().sorted(IN_ORDER).toList(), List.copyOf(remembered));
  }

  private static boolean hasHistory(Region region) {
    return region.find(Vertex.Kind.SHALLOW_HISTORY).isPresent()
        || region.find(Vertex.Kind.DEEP_HISTORY).isPresent();
  }
}
