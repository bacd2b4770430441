package org.tracts.machines.uml;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eclipse.uml2.uml.ConnectionPointReference;
import org.eclipse.uml2.uml.FinalState;
import org.eclipse.uml2.uml.Pseudostate;
import org.eclipse.uml2.uml.State;
import org.eclipse.uml2.uml.StateMachine;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.machines.chart.MachineLimit;
import org.tracts.machines.chart.Region;
import org.tracts.machines.chart.Vertex;

/** A machine's vertices, with each submachine copied into the states that use it. */
final class ExpandedMachine {
  /** A transition of the file, between the vertices of one copy. */
  record TransitionCopy(org.eclipse.uml2.uml.Transition element, Vertex source, Vertex target) {}

  private final Vertex root;
  private final List<Vertex> vertices = new ArrayList<>();
  private final Map<Vertex, State> states = new LinkedHashMap<>();
  private final List<TransitionCopy> transitionCopies = new ArrayList<>();
  private final Deque<StateMachine> open = new ArrayDeque<>();

  ExpandedMachine(StateMachine machine, String name) {
    root = Vertex.machine(name, UmlFile.position(machine));
    expand(machine, root);
  }

  Vertex root() {
    return root;
  }

  List<Vertex> vertices() {
    return vertices;
  }

  Map<Vertex, State> states() {
    return states;
  }

  List<TransitionCopy> transitionCopies() {
    return transitionCopies;
  }

  private Map<org.eclipse.uml2.uml.Vertex, Vertex> expand(StateMachine machine, Vertex into) {
    if (open.contains(machine)) {
      throw new BadInputException(
          into.position(),
          "%s has the submachine '%s', which it is itself a part of"
              .formatted(into, UmlFile.name(machine)));
    }
    open.push(machine);
    Map<org.eclipse.uml2.uml.Vertex, Vertex> copies = new HashMap<>();
    List<org.eclipse.uml2.uml.Transition> transitions = new ArrayList<>();
    fill(into, machine.getConnectionPoints(), machine.getRegions(), copies, transitions);
    for (org.eclipse.uml2.uml.Transition transition : transitions) {
      transitionCopies.add(
          new TransitionCopy(
              transition,
              end(transition, transition.getSource(), "source", copies),
              end(transition, transition.getTarget(), "target", copies)));
    }
    open.pop();
    return copies;
  }

  private static Vertex end(
      org.eclipse.uml2.uml.Transition transition,
      org.eclipse.uml2.uml.Vertex end,
      String role,
      Map<org.eclipse.uml2.uml.Vertex, Vertex> copies) {
    Vertex copy = copies.get(UmlFile.resolved(end, transition, role));
    if (copy == null) {
      throw UmlFile.error(
          transition,
          "this transition's %s '%s' is in another machine; use a connection point reference"
              .formatted(role, UmlFile.name(end)));
    }
    return copy;
  }

  private void fill(
      Vertex owner,
      List<Pseudostate> points,
      List<org.eclipse.uml2.uml.Region> regions,
      Map<org.eclipse.uml2.uml.Vertex, Vertex> copies,
      List<org.eclipse.uml2.uml.Transition> transitions) {
    for (Pseudostate point : points) {
      if (kind(point) != Vertex.Kind.ENTRY_POINT && kind(point) != Vertex.Kind.EXIT_POINT) {
        throw UmlFile.error(
            point, "a connection point of " + owner + " must be an entry or exit point");
      }
      int id = vertices.size() + 1;
      Vertex made = owner.addPoint(id, kind(point), UmlFile.name(point), UmlFile.position(point));
      copies.put(point, count(made));
    }
    for (org.eclipse.uml2.uml.Region region : regions) {
      transitions.addAll(region.getTransitions());
      if (region.getSubvertices().isEmpty()) {
        continue;
      }
      Region made = owner.addRegion(UmlFile.name(region), UmlFile.position(region));
      for (org.eclipse.uml2.uml.Vertex element : region.getSubvertices()) {
        int id = vertices.size() + 1;
        Vertex vertex =
            count(made.add(id, kind(element), UmlFile.name(element), UmlFile.position(element)));
        copies.put(element, vertex);
        if (element instanceof State state) {
          states.put(vertex, state);
          fill(vertex, state.getConnectionPoints(), state.getRegions(), copies, transitions);
          if (state.getSubmachine() != null) {
            StateMachine submachine = UmlFile.resolved(state.getSubmachine(), state, "submachine");
            connect(state, expand(submachine, vertex), copies);
          }
        }
      }
    }
  }

  private static void connect(
      State state,
      Map<org.eclipse.uml2.uml.Vertex, Vertex> inner,
      Map<org.eclipse.uml2.uml.Vertex, Vertex> copies) {
    for (ConnectionPointReference reference : state.getConnections()) {
      List<Pseudostate> points = Lists.concat(reference.getEntries(), reference.getExits());
      if (points.size() != 1 || !inner.containsKey(points.get(0))) {
        throw UmlFile.error(
            reference,
            "connection point reference '"
                + UmlFile.name(reference)
                + "' must name one entry or exit point of the submachine");
      }
      copies.put(reference, inner.get(points.get(0)));
    }
  }

  private Vertex count(Vertex vertex) {
    vertices.add(vertex);
    MachineLimit.VERTICES.check(vertices.size(), root);
    return vertex;
  }

  private static Vertex.Kind kind(org.eclipse.uml2.uml.Vertex element) {
    if (element instanceof Pseudostate pseudostate) {
      return Vertex.Kind.valueOf(
          pseudostate.getKind().getName().replaceAll("[A-Z]", "_$0").toUpperCase(Locale.ROOT));
    }
    if (!(element instanceof State)) {
      throw UmlFile.error(element, "a connection point reference belongs on a submachine state");
    }
    return element instanceof FinalState ? Vertex.Kind.FINAL_STATE : Vertex.Kind.STATE;
  }
}
