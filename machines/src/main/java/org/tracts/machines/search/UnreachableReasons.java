package org.tracts.machines.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.tracts.collect.Lists;
import org.tracts.machines.flat.Clause;
import org.tracts.machines.flat.Edge;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.solver.SmtSolver;

/** Explains an unreachable goal by the first of its conditions that no path gets past. */
final class UnreachableReasons {
  /** A clause of one of a goal's edges. */
  private record Place(int edge, int clause) {}

  private final FlatMachine machine;
  private final SmtSolver solver;

  /** For each goal, the paths that got furthest along it, and ended before the edge that failed. */
  private final Map<Goal, List<SymbolicPath>> furthest = new HashMap<>();

  private final Map<Goal, Integer> edgesTaken = new HashMap<>();

  UnreachableReasons(FlatMachine machine, SmtSolver solver) {
    this.machine = machine;
    this.solver = solver;
  }

  /** The path has taken so many of the goal's edges, and cannot take the next. */
  void failed(Goal goal, SymbolicPath path, int taken) {
    if (taken > edgesTaken.getOrDefault(goal, -1)) {
      edgesTaken.put(goal, taken);
      furthest.put(goal, new ArrayList<>());
    }
    if (taken == edgesTaken.get(goal)) {
      furthest.get(goal).add(path);
    }
  }

  /** For a goal that was tried from every path to its start. */
  String within(Goal goal, int depth) {
    String paths = paths("within " + depth + " steps");
    return furthest.containsKey(goal)
        ? describe(goal, stop(goal), paths)
        : paths + " reaches " + machine.name(goal.start());
  }

  /** For a goal that the backward search refuted, and that other paths may get further along. */
  String atAnyDepth(Goal goal, BackwardSearch backward) {
    String paths = paths("of any length");
    boolean tried = furthest.containsKey(goal);
    if (!tried && backward.refutes(goal.start(), List.of())) {
      return paths + " reaches " + machine.name(goal.start());
    }
    Place from = tried ? stop(goal) : new Place(0, 0);
    for (int i = from.edge(); i < goal.edges().size(); i++) {
      Edge edge = goal.edges().get(i);
      for (int clause = i == from.edge() ? from.clause() : 0;
          clause < edge.clauses().size();
          clause++) {
        if (backward.refutes(
            goal.start(),
            Lists.concat(goal.edges().subList(0, i), List.of(edge.upTo(clause + 1))))) {
          return describe(goal, new Place(i, clause), paths);
        }
      }
    }
    return paths + " meets all its conditions";
  }

  /** Nothing is proved of data past the bounds. */
  private String paths(String length) {
    List<String> bounds = machine.chart().bounds();
    return "no path "
        + length
        + (bounds.isEmpty() ? "" : " (within " + String.join(", ", bounds) + ")");
  }

  private Place stop(Goal goal) {
    Edge edge = goal.edges().get(edgesTaken.get(goal));
    int met = 0;
    for (SymbolicPath path : furthest.get(goal)) {
      while (met + 1 < edge.clauses().size()
          && !solver.refutes(new SymbolicPath(path, edge.upTo(met + 1)).query())) {
        met++;
      }
    }
    return new Place(edgesTaken.get(goal), met);
  }

  private String describe(Goal goal, Place place, String paths) {
    Edge edge = goal.edges().get(place.edge());
    List<Clause> before =
        Lists.filter(
            edge.clauses().subList(0, place.clause()),
            clause -> clause.kind() == Clause.Kind.DECISION);
    String given =
        before.stream().map(Clause::text).distinct().collect(Collectors.joining(" and "));
    // A clause without words says that the next one is defined.
    String needed =
        edge.clauses().stream()
            .skip(place.clause())
            .map(Clause::text)
            .filter(text -> !text.isEmpty())
            .findFirst()
            .orElse("a defined result");
    return "on %s in %s, %s meets this%s: %s"
        .formatted(
            edge.event().name(),
            machine.name(edge.source()),
            paths,
            given.isEmpty() ? "" : " while " + given,
            needed);
  }
}
