package org.tracts.machines.flat;

import java.util.ArrayList;
import java.util.List;
import org.tracts.machines.chart.Condition;
import org.tracts.machines.chart.Event;
import org.tracts.machines.chart.Statechart;
import org.tracts.machines.chart.Vertex;

/**
 * A stable state configuration with its history, but without data. Both lists are in the file's
 * order.
 *
 * @param active empty once the machine has terminated
 * @param remembered the states to which a history would return
 */
public record Configuration(List<Vertex> active, List<Vertex> remembered) {
  static final Configuration NONE = new Configuration(List.of(), List.of());

  public List<Vertex> innermost() {
    return active.stream().filter(state -> state.regions().isEmpty()).toList();
  }

  boolean awaits(Event event) {
    return active.stream()
        .flatMap(state -> state.outgoing().stream())
        .anyMatch(out -> out.triggers().contains(event));
  }

  boolean defers(Event event) {
    return active.stream().anyMatch(state -> state.behaviors().deferred().contains(event));
  }

  /** What the class and the active states guarantee. */
  public List<Condition> invariants(Statechart chart) {
    List<Condition> all = new ArrayList<>(active.isEmpty() ? List.of() : chart.invariants());
    active.forEach(state -> all.addAll(state.behaviors().invariants()));
    return all;
  }
}
