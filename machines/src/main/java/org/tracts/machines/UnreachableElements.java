package org.tracts.machines;

import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.chart.Statechart;
import org.tracts.machines.chart.Transition;
import org.tracts.machines.chart.Vertex;
import org.tracts.machines.flat.Edge;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.search.Criterion;
import org.tracts.machines.search.Goal;
import org.tracts.machines.search.TestSuite;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.Sort;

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
    String within = hasBoundedData(machine.chart()) ? ", within --length and --elements" : "";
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

  private static boolean hasBoundedData(Statechart chart) {
    Stream<DataVariable> guarding =
        chart.vertices().stream()
            .flatMap(vertex -> vertex.outgoing().stream())
            .flatMap(out -> out.guard().term().refs().stream())
            .map(Ref::variable);
    Stream<DataVariable> held =
        Stream.concat(
            chart.attributes().keySet().stream(),
            chart.events().stream().flatMap(event -> event.parameters().stream()));
    return Stream.concat(guarding, held)
        .anyMatch(variable -> variable.part().isPresent() || variable.sort().equals(Sort.STRING));
  }

  private static String cause(Vertex state, String within) {
    return state.incoming().isEmpty()
        ? "no transition leads to it"
        : "no test can take a transition into it" + within;
  }
}
