package org.tracts.machines.chart;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.tracts.collect.Lists;

/** The names under which a driver reports states: the shortest that tell them apart. */
public final class StateNames {
  private final Map<Vertex, String> names = new HashMap<>();

  public StateNames(Statechart chart) {
    List<Vertex> left = new ArrayList<>(Lists.filter(chart.vertices(), Vertex::isState));
    Set<String> taken = new HashSet<>();
    List<Function<Vertex, String>> schemes =
        List.of(
            StateNames::plain, state -> qualified(state, false), state -> qualified(state, true));
    for (Function<Vertex, String> scheme : schemes) {
      for (List<Vertex> namesakes : Lists.groupBy(left, scheme).values()) {
        String name = scheme.apply(namesakes.get(0));
        if (namesakes.size() == 1 && taken.add(name)) {
          names.put(namesakes.get(0), name);
        }
      }
      left.removeIf(names::containsKey);
    }
    left.forEach(state -> names.put(state, qualified(state, false) + "#" + state.id()));
  }

  public String of(Vertex state) {
    return names.get(state);
  }

  private static String plain(Vertex state) {
    if (!state.name().isEmpty()) {
      return state.name();
    }
    return state.kind() == Vertex.Kind.FINAL_STATE ? "final" : "state";
  }

  private static String qualified(Vertex state, boolean withRegions) {
    return (state.parent().isState() ? qualified(state.parent(), withRegions) + "." : "")
        + (withRegions ? state.region().name() + "." : "")
        + plain(state);
  }
}
