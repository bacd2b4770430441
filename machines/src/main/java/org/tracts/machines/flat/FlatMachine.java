package org.tracts.machines.flat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.tracts.machines.chart.Condition;
import org.tracts.machines.chart.StateNames;
import org.tracts.machines.chart.Statechart;
import org.tracts.machines.term.SmtTerm;

/** A machine without hierarchy. Its states are numbers, and {@link #UNSTARTED} is the first. */
public final class FlatMachine {
  public static final int UNSTARTED = 0;

  private final Statechart chart;
  private final StateNames names;
  private final List<Configuration> states;
  private final List<Edge> edges;
  private final Map<Integer, List<Edge>> outgoing;
  private final Map<Integer, List<Edge>> incoming;
  private final Set<Integer> truncated;

  FlatMachine(
      Statechart chart, List<Configuration> states, List<Edge> edges, Set<Integer> truncated) {
    this.chart = chart;
    this.names = new StateNames(chart);
    this.states = List.copyOf(states);
    this.edges = List.copyOf(edges);
    this.outgoing = edges.stream().collect(Collectors.groupingBy(Edge::source));
    this.incoming = edges.stream().collect(Collectors.groupingBy(Edge::target));
    this.truncated = Set.copyOf(truncated);
  }

  public Statechart chart() {
    return chart;
  }

  public List<Configuration> states() {
    return states;
  }

  public List<Edge> edges() {
    return edges;
  }

  public List<Edge> from(int state) {
    return outgoing.getOrDefault(state, List.of());
  }

  public List<Edge> into(int state) {
    return incoming.getOrDefault(state, List.of());
  }

  /** The states that lack edges, because a loop within one step was not followed to its end. */
  public Set<Integer> truncated() {
    return truncated;
  }

  /** What the class and the active states guarantee in this state. */
  public List<SmtTerm> invariants(int state) {
    return states.get(state).invariants(chart).stream().map(Condition::term).toList();
  }

  /** What a driver reports in this state. */
  public List<String> observed(int state) {
    return states.get(state).innermost().stream().map(names::of).toList();
  }

  public String name(int state) {
    Configuration configuration = states.get(state);
    if (configuration.active().isEmpty()) {
      return state == UNSTARTED ? "(new)" : "(terminated)";
    }
    String history =
        configuration.remembered().stream().map(names::of).collect(Collectors.joining(", "));
    return String.join(", ", observed(state))
        + (history.isEmpty() ? "" : " (history: " + history + ")");
  }
}
