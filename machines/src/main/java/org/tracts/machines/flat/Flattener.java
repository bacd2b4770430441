package org.tracts.machines.flat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.tracts.input.BadInputException;
import org.tracts.machines.chart.Condition;
import org.tracts.machines.chart.Event;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.chart.MachineLimit;
import org.tracts.machines.chart.Statechart;
import org.tracts.machines.chart.Vertex;
import org.tracts.machines.solver.SmtSolver;

/** Builds the flat machine outwards from its start, so that it holds no state that cannot occur. */
public final class Flattener {
  private final Statechart chart;
  private final SmtSolver solver;
  private final Findings findings;
  private final List<Configuration> states = new ArrayList<>(List.of(Configuration.NONE));
  private final Map<Configuration, Integer> numbers = new HashMap<>();
  private final List<Edge> edges = new ArrayList<>();
  private final Set<Integer> truncated = new HashSet<>();
  private int branches;

  private Flattener(Statechart chart, SmtSolver solver, Findings findings) {
    this.chart = chart;
    this.solver = solver;
    this.findings = findings;
  }

  public static FlatMachine flatten(Statechart chart, SmtSolver solver, Findings findings) {
    return new Flattener(chart, solver, findings).flatten();
  }

  private FlatMachine flatten() {
    explore(FlatMachine.UNSTARTED, Event.START);
    if (edges.isEmpty()) {
      List<String> lines = new ArrayList<>(findings.messages());
      String fault =
          " cannot start: it has no one first state, its start runs into what is left out, or no initial values meet its invariants";
      lines.add(0, chart.root() + fault);
      throw new BadInputException(chart.root().position(), String.join("\n  ", lines));
    }
    for (int state = 1; state < states.size(); state++) {
      for (Event event : chart.events()) {
        if (canSend(event, states.get(state))) {
          explore(state, event);
        }
      }
    }
    return new FlatMachine(chart, states, edges, truncated);
  }

  private static boolean canSend(Event event, Configuration configuration) {
    boolean onlyFromWithin = event.change().isPresent() && event.contract().written().isEmpty();
    return !onlyFromWithin && configuration.awaits(event) && !configuration.defers(event);
  }

  private void explore(int source, Event event) {
    Configuration start = states.get(source);
    Deque<List<Boolean>> prefixes = new ArrayDeque<>(List.of(List.of()));
    while (!prefixes.isEmpty()) {
      MachineLimit.BRANCHES.check(++branches, chart.root());
      PathCondition path =
          new PathCondition(
              solver,
              chart.attributes().keySet(),
              start.invariants(chart),
              prefixes.pop(),
              prefixes::push);
      RunToCompletion step = new RunToCompletion(chart, start, event, path, findings);
      try {
        Configuration end = step.run();
        for (Condition invariant : end.invariants(chart)) {
          path.assume(Clause.Kind.INVARIANT, invariant.text(), path.now(invariant.term()));
        }
        if (path.isPossible()) {
          edges.add(step.edge(edges.size(), source, number(end)));
          MachineLimit.FLAT_TRANSITIONS.check(edges.size(), chart.root());
        } else {
          noteContradiction(end);
        }
      } catch (PrunedPath end) {
        if (end.truncated()) {
          truncated.add(source);
        }
      }
    }
  }

  private int number(Configuration configuration) {
    if (numbers.putIfAbsent(configuration, states.size()) == null) {
      MachineLimit.FLAT_STATES.check(states.size(), chart.root());
      states.add(configuration);
    }
    return numbers.get(configuration);
  }

  /** Names the fewest states whose invariants cannot hold together, if there are any. */
  private void noteContradiction(Configuration end) {
    if (!contradict(end.active())) {
      return;
    }
    List<Vertex> core = new ArrayList<>(end.active());
    for (Vertex state : end.active()) {
      if (contradict(core.stream().filter(other -> other != state).toList())) {
        core.remove(state);
      }
    }
    findings.add(
        core.get(0).position(),
        "no values meet the invariants of "
            + core.stream().map(Vertex::toString).collect(Collectors.joining(" and "))
            + "; the flat states with them are dropped");
  }

  private boolean contradict(List<Vertex> active) {
    return solver.refutes(
        new Configuration(active, List.of())
            .invariants(chart).stream().map(Condition::term).toList());
  }
}
