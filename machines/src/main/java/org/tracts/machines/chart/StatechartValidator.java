package org.tracts.machines.chart;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.tracts.input.BadInputException;

/** Refuses the machines to which UML gives no meaning. */
public final class StatechartValidator {
  private StatechartValidator() {}

  public static void check(Statechart chart) {
    if (chart.root().regions().isEmpty()) {
      throw refusal(chart.root(), "has no states");
    }
    Set<Vertex> cleared = new HashSet<>();
    for (Vertex vertex : chart.vertices()) {
      vertex.outgoing().forEach(StatechartValidator::check);
      check(vertex);
      requireNoCycle(vertex, new HashSet<>(), cleared);
    }
  }

  private static void check(Vertex vertex) {
    int out = vertex.outgoing().size();
    switch (vertex.kind()) {
      case INITIAL, JOIN -> {
        if (out != 1) {
          throw refusal(vertex, "has " + out + " outgoing transitions, and needs exactly one");
        }
      }
      case FINAL_STATE, TERMINATE -> {
        if (out > 0) {
          throw refusal(vertex, "has an outgoing transition, and may have none");
        }
      }
      case SHALLOW_HISTORY, DEEP_HISTORY -> {
        if (out > 1) {
          throw refusal(vertex, "has " + out + " default transitions, and may have one");
        }
      }
      case CHOICE, JUNCTION, FORK, EXIT_POINT -> {
        if (out == 0 && !vertex.incoming().isEmpty() && !vertex.terminates()) {
          throw refusal(vertex, "has no outgoing transition");
        }
      }
      default -> {}
    }
    if (vertex.kind() == Vertex.Kind.INITIAL
        && vertex.region().find(Vertex.Kind.INITIAL).orElseThrow() != vertex) {
      throw new BadInputException(vertex.position(), vertex.region() + " has two initial states");
    }
    if (vertex.kind() == Vertex.Kind.FORK) {
      requireOrthogonal(vertex, vertex.outgoing().stream().map(Transition::target).toList());
    } else if (vertex.kind() == Vertex.Kind.JOIN) {
      requireOrthogonal(vertex, vertex.incoming().stream().map(Transition::source).toList());
    }
  }

  private static void requireOrthogonal(Vertex bar, List<Vertex> ends) {
    for (int i = 0; i < ends.size(); i++) {
      Vertex one = ends.get(i);
      for (Vertex other : ends.subList(0, i)) {
        Vertex around = one.parent();
        while (!around.encloses(other)) {
          around = around.parent();
        }
        if (around.regionAround(one).equals(around.regionAround(other))) {
          throw refusal(
              bar, "connects " + other + " and " + one + ", which are not in orthogonal regions");
        }
      }
    }
  }

  private static void check(Transition transition) {
    Vertex source = transition.source();
    Vertex target = transition.target();
    Optional<Region> from = top(source);
    Optional<Region> to = top(target);
    String fault = "";
    if (!source.isState() && !transition.triggers().isEmpty()) {
      fault = "has a trigger, which only a transition from a state may have";
    } else if (target.kind() == Vertex.Kind.INITIAL) {
      fault = "ends at an initial state; lead it to a state";
    } else if (target.kind() == Vertex.Kind.JOIN && !transition.isBareCompletion()) {
      fault = "must start at a state and have no trigger and no guard, as it enters a join";
    } else if (source.kind() == Vertex.Kind.FORK && !transition.guard().equals(Condition.NONE)) {
      fault = "has a guard, which a transition from a fork may not have";
    } else if (transition.kind() == Transition.Kind.INTERNAL
        && (source != target || !source.isState())) {
      fault = "is internal, and so must start and end at one state";
    } else if (from.isPresent() && to.isPresent() && !from.equals(to)) {
      fault = "crosses between the machine's top regions";
    }
    if (!fault.isEmpty()) {
      throw new BadInputException(transition.position(), transition + " " + fault);
    }
  }

  private static Optional<Region> top(Vertex vertex) {
    return vertex.parent().isState() ? top(vertex.parent()) : Optional.ofNullable(vertex.region());
  }

  /** Only a state or a choice lets the data change what happens on the next round. */
  private static void requireNoCycle(Vertex vertex, Set<Vertex> onPath, Set<Vertex> cleared) {
    if (vertex.isState() || vertex.kind() == Vertex.Kind.CHOICE || cleared.contains(vertex)) {
      return;
    }
    if (!onPath.add(vertex)) {
      throw refusal(vertex, "is on a cycle with no state and no choice");
    }
    vertex.outgoing().forEach(out -> requireNoCycle(out.target(), onPath, cleared));
    cleared.add(vertex);
  }

  private static BadInputException refusal(Vertex vertex, String fault) {
    return new BadInputException(vertex.position(), vertex + " " + fault);
  }
}
