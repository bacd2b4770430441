package org.tracts.machines.chart;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;

/** Leaves out the transitions to which UML gives no meaning, and says how others are read. */
public final class StatechartValidator {
  private final Findings findings;

  private StatechartValidator(Findings findings) {
    this.findings = findings;
  }

  /** {@code dangling} are the transitions of which one end is not known. */
  public static void check(Statechart chart, List<Transition> dangling, Findings findings) {
    if (chart.vertices().stream().noneMatch(Vertex::isState)) {
      throw new BadInputException(chart.root().position(), chart.root() + " has no states");
    }
    dangling.forEach(transition -> transition.source().leaveOut(transition));
    StatechartValidator validator = new StatechartValidator(findings);
    chart.vertices().forEach(vertex -> vertex.outgoing().forEach(validator::check));
    Set<Vertex> cleared = new HashSet<>();
    for (Vertex vertex : chart.vertices()) {
      validator.check(vertex);
      validator.breakCycles(vertex, new HashSet<>(), cleared);
    }
  }

  private void check(Vertex vertex) {
    List<Transition> outgoing = vertex.outgoing();
    switch (vertex.kind()) {
      case CHOICE, JUNCTION, FORK, JOIN, EXIT_POINT -> {
        if (outgoing.isEmpty() && !vertex.terminates()) {
          leaveOut(vertex, "has no outgoing transition");
        }
      }
      case INITIAL ->
          vertex.incoming().stream()
              .filter(in -> !in.isLeftOut())
              .forEach(
                  in ->
                      findings.read(
                          in.position(), in + " is taken to go on as the initial state does"));
      default -> {}
    }
    if (vertex.forks()) {
      boolean sound = isSound(vertex, outgoing, Transition::target);
      if (sound && vertex.kind() == Vertex.Kind.JOIN) {
        findings.read(
            vertex.position(),
            vertex + " has several outgoing transitions, and is read as a join and then a fork");
      }
    } else if (vertex.kind() == Vertex.Kind.JOIN && outgoing.size() > 1) {
      findings.read(
          vertex.position(),
          vertex
              + " has several outgoing transitions with guards, and is read as a join and then a junction");
    }
    if (vertex.joins()) {
      isSound(vertex, vertex.incoming(), Transition::source);
    }
  }

  /** The transitions on one side of a fork or join fire together, and so stand or fall together. */
  private boolean isSound(Vertex bar, List<Transition> side, Function<Transition, Vertex> end) {
    if (side.stream().anyMatch(Transition::isLeftOut)) {
      leaveOut(bar, "needs a transition that is left out");
      return false;
    }
    List<Vertex> ends = Lists.map(side, end);
    for (int i = 0; i < ends.size(); i++) {
      Vertex one = ends.get(i);
      for (Vertex other : ends.subList(0, i)) {
        if (!one.isOrthogonalTo(other)) {
          leaveOut(
              bar, "connects " + other + " and " + one + ", which are not in orthogonal regions");
          return false;
        }
      }
    }
    return true;
  }

  private void check(Transition transition) {
    Vertex source = transition.source();
    Optional<Region> from = top(source);
    Optional<Region> to = top(transition.target());
    if (source.kind() == Vertex.Kind.FINAL_STATE || source.kind() == Vertex.Kind.TERMINATE) {
      leaveOut(transition, "its source may have no outgoing transition");
    } else if (!source.isState() && !transition.triggers().isEmpty()) {
      leaveOut(transition, "it has a trigger, which only a transition from a state may have");
    } else if (transition.target().kind() == Vertex.Kind.JOIN && !transition.isBareCompletion()) {
      leaveOut(
          transition,
          "it enters a join, and so must start at a state and have no trigger and no guard");
    } else if (source.kind() == Vertex.Kind.FORK && !transition.guard().equals(Condition.NONE)) {
      leaveOut(transition, "it has a guard, which a transition from a fork may not have");
    } else if (from.isPresent() && to.isPresent() && !from.equals(to)) {
      leaveOut(transition, "it crosses between the machine's top regions");
    }
  }

  private static Optional<Region> top(Vertex vertex) {
    return vertex.parent().isState() ? top(vertex.parent()) : Optional.ofNullable(vertex.region());
  }

  /** Only a state or a choice lets the data change what happens on the next round. */
  private void breakCycles(Vertex vertex, Set<Vertex> onPath, Set<Vertex> cleared) {
    if (vertex.isState() || vertex.kind() == Vertex.Kind.CHOICE || cleared.contains(vertex)) {
      return;
    }
    if (!onPath.add(vertex)) {
      leaveOut(vertex, "is on a cycle with no state and no choice");
      return;
    }
    vertex.outgoing().stream()
        .filter(out -> !out.isLeftOut())
        .forEach(out -> breakCycles(out.target(), onPath, cleared));
    cleared.add(vertex);
  }

  private void leaveOut(Vertex vertex, String fault) {
    vertex.incoming().forEach(in -> leaveOut(in, vertex + " " + fault));
  }

  private void leaveOut(Transition transition, String cause) {
    if (transition.source().leaveOut(transition)) {
      findings.leaveOut(transition.position(), transition + " is left out: " + cause);
    }
  }
}
