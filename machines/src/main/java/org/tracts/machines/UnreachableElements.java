package org.tracts.machines;

import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.tracts.collect.Lists;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.chart.Transition;
import org.tracts.machines.chart.Vertex;
import org.tracts.machines.flat.Edge;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.search.Criterion;
import org.tracts.machines.search.Goal;
import org.tracts.machines.search.TestSuite;

/** Names the states and transitions of the model that no run can come to. */
final class UnreachableElements {
  private UnreachableElements() {}

  static void report(FlatMachine machine, TestSuite suite, Findings findings) {
    if (!machine.truncated().isEmpty()) {
      return;
    }
    Set<Edge> possible = new HashSet<>(machine.edges());
    for (TestSuite.Outcome outcome : suite.outcomes()) {
      Goal goal = outcome.goal();
      if (outcome.status() == Goal.Status.UNREACHABLE
          && goal.criterion() == Criterion.TRANSITIONS) {
        possible.remove(goal.edges().get(0));
      }
    }
    Set<Vertex> entered =
        possible.stream().flatMap(edge -> edge.entered().stream()).collect(Collectors.toSet());
    Set<Transition> fired = Collections.newSetFromMap(new IdentityHashMap<>());
    possible.forEach(edge -> fired.addAll(edge.fired()));
    String within = within(machine, possible.size() < machine.edges().size());
    for (Vertex vertex : machine.chart().vertices()) {
      if (entered.contains(vertex)) {
        vertex.outgoing().stream()
            .filter(out -> !fired.contains(out) && !out.isLeftOut())
            .forEach(out -> findings.add(out.position(), out + " fires in no test" + within));
      } else if (vertex.isState()
          && (!vertex.parent().isState() || entered.contains(vertex.parent()))) {
        findings.add(vertex.position(), vertex + " is unreachable: " + cause(vertex, within));
      }
    }
  }

  /** The bounds that may be all that stands in the way. */
  private static String within(FlatMachine machine, boolean searched) {
    List<String> bounds =
        Lists.concat(searched ? List.of("--depth") : List.of(), machine.chart().bounds());
    return bounds.isEmpty() ? "" : ", within " + String.join(", ", bounds);
  }

  private static String cause(Vertex state, String within) {
    return state.incoming().isEmpty()
        ? "no transition leads to it"
        : "no test can take a transition into it" + within;
  }
}
