package org.tracts.machines.flat;

import java.util.ArrayList;
import java.util.List;
import org.tracts.machines.chart.Condition;
import org.tracts.machines.chart.Statechart;
import org.tracts.machines.chart.Vertex;

/**
 * Where a machine rests, data apart. Both lists are in the file's order.
 *
 * @param active empty once the machine has terminated
 * @param remembered the states to which a history would return
 */
public record Configuration(List<Vertex> active, List<Vertex> remembered) {
  static final Configuration NONE = new Configuration(List.of(), List.of());

  public List<Vertex> innermost() {
    return active.stream().filter(state -> state.regions().isEmpty()).toList();
  }

  /** What the class and the active states promise. */
  public List<Condition> invariants(Statechart chart) {
    List<Condition> all = new ArrayList<>(active.isEmpty() ? List.of() : chart.invariants());
    active.forEach(state -> all.addAll(state.conduct().invariants()));
    return all;
  }
}
