package org.tracts.machines.uml;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.uml2.uml.ConnectionPointReference;
import org.eclipse.uml2.uml.FinalState;
import org.eclipse.uml2.uml.Pseudostate;
import org.eclipse.uml2.uml.State;
import org.eclipse.uml2.uml.StateMachine;
import org.eclipse.uml2.uml.Trigger;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Words;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.chart.MachineLimit;
import org.tracts.machines.chart.Region;
import org.tracts.machines.chart.Vertex;

/** A machine's vertices, with each submachine copied into the states that use it. */
final class ExpandedMachine {
  /**
   * A transition of the file, between the vertices of one copy.
   *
   * @param dangling whether its target is not known, so that its source stands in
   */
  record TransitionCopy(
      org.eclipse.uml2.uml.Transition element, Vertex source, Vertex target, boolean dangling) {
    boolean hasGuard() {
      return element.getGuard() != null && !OpaqueText.isEmpty(element.getGuard());
    }

    /** That of an initial transition is the object's creation, and is no event of the machine. */
    List<Trigger> triggers() {
      return source.kind() == Vertex.Kind.INITIAL ? List.of() : element.getTriggers();
    }

    /** Its own name, or else those of its ends. */
    String name() {
      return StringUtils.defaultIfBlank(
          UmlFile.name(element), word(source) + " to " + word(target));
    }

    private static String word(Vertex end) {
      return StringUtils.defaultIfBlank(end.name(), Words.of(end.kind()) + end.id());
    }

    @Override
    public String toString() {
      return "the transition from " + source + " to " + target;
    }
  }

  private final Findings findings;
  private final Set<StateMachine> machines = new LinkedHashSet<>();
  private final Vertex root;
  private final List<Vertex> vertices = new ArrayList<>();
  private final Map<Vertex, State> states = new LinkedHashMap<>();
  private final List<TransitionCopy> transitionCopies = new ArrayList<>();
  private final Deque<StateMachine> open = new ArrayDeque<>();

  ExpandedMachine(StateMachine machine, String name, Findings findings) {
    this.findings = findings;
    root = Vertex.machine(name, UmlFile.position(machine));
    expand(machine, root);
    vertices.forEach(this::mergeIntoNextJoin);
    if (!machine.getExtendedStateMachines().isEmpty()
        && root.regions().stream().anyMatch(top -> top.find(Vertex.Kind.INITIAL).isEmpty())) {
      throw new BadInputException(
          root.position(),
          root + " cannot start: it inherits its start, and what it inherits is not read");
    }
  }

  /** The machine and its submachines. */
  Set<StateMachine> machines() {
    return machines;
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
    machines.add(machine);
    for (StateMachine general : machine.getExtendedStateMachines()) {
      findings.leaveOut(
          UmlFile.position(machine),
          "what machine '%s' inherits from '%s' is left out"
              .formatted(UmlFile.name(machine), UmlFile.name(general)));
    }
    Map<org.eclipse.uml2.uml.Vertex, Vertex> copies = new HashMap<>();
    List<org.eclipse.uml2.uml.Transition> transitions = new ArrayList<>();
    fill(into, machine.getConnectionPoints(), machine.getRegions(), copies, transitions);
    transitions.forEach(
        transition ->
            copy(
                transition,
                copies.get(transition.getSource()),
                copies.get(transition.getTarget())));
    open.pop();
    return copies;
  }

  /** An end is null if the transition has none, or if it lies outside this machine. */
  private void copy(org.eclipse.uml2.uml.Transition transition, Vertex source, Vertex target) {
    String fault =
        source == null
            ? "it has no source in this machine"
            : target == null
                ? "it has no target in this machine"
                : source.kind() == Vertex.Kind.FINAL_STATE || source.kind() == Vertex.Kind.TERMINATE
                    ? "its source may have no outgoing transition"
                    : "";
    if (fault.isEmpty()) {
      transitionCopies.add(new TransitionCopy(transition, source, target, false));
      return;
    }
    String name = UmlFile.name(transition);
    findings.leaveOut(
        UmlFile.position(transition),
        "the transition"
            + (name.isEmpty() ? "" : " '" + name + "'")
            + (source == null ? "" : " from " + source)
            + (target == null ? "" : " to " + target)
            + " is left out: "
            + fault);
    // No test may expect the machine to stay where it has this event or this guard.
    if (source != null
        && target == null
        && (transition.getGuard() != null || !transition.getTriggers().isEmpty())) {
      transitionCopies.add(new TransitionCopy(transition, source, source, true));
    }
  }

  private void mergeIntoNextJoin(Vertex join) {
    if (join.kind() != Vertex.Kind.JOIN) {
      return;
    }
    List<TransitionCopy> outgoing = Lists.filter(transitionCopies, copy -> copy.source() == join);
    TransitionCopy next = outgoing.size() == 1 ? outgoing.get(0) : null;
    if (next != null
        && next.target() != join
        && next.target().kind() == Vertex.Kind.JOIN
        && !next.hasGuard()
        && next.triggers().isEmpty()
        && next.element().getEffect() == null) {
      findings.read(
          join.position(),
          "%s leads to %s, and the two are read as one".formatted(join, next.target()));
      transitionCopies.remove(next);
      transitionCopies.replaceAll(
          copy ->
              copy.target() == join
                  ? new TransitionCopy(copy.element(), copy.source(), next.target(), false)
                  : copy);
    }
  }

  private void fill(
      Vertex owner,
      List<Pseudostate> points,
      List<org.eclipse.uml2.uml.Region> regions,
      Map<org.eclipse.uml2.uml.Vertex, Vertex> copies,
      List<org.eclipse.uml2.uml.Transition> transitions) {
    for (Pseudostate point : points) {
      if (kind(point) != Vertex.Kind.ENTRY_POINT && kind(point) != Vertex.Kind.EXIT_POINT) {
        findings.leaveOut(
            UmlFile.position(point),
            "connection point '%s' of %s is left out: it is no entry or exit point"
                .formatted(UmlFile.name(point), owner));
        continue;
      }
      int id = vertices.size() + 1;
      Vertex made = owner.addPoint(id, kind(point), UmlFile.name(point), UmlFile.position(point));
      copies.put(point, count(made));
    }
    for (org.eclipse.uml2.uml.Region region : regions) {
      transitions.addAll(region.getTransitions());
      boolean empty =
          region.getSubvertices().stream().allMatch(ConnectionPointReference.class::isInstance);
      Region made = empty ? null : owner.addRegion(UmlFile.name(region), UmlFile.position(region));
      for (org.eclipse.uml2.uml.Vertex element : region.getSubvertices()) {
        if (element instanceof ConnectionPointReference) {
          findings.leaveOut(
              UmlFile.position(element),
              "connection point reference '%s' is left out: it belongs on a submachine state"
                  .formatted(UmlFile.name(element)));
          continue;
        }
        int id = vertices.size() + 1;
        Vertex vertex =
            count(made.add(id, kind(element), UmlFile.name(element), UmlFile.position(element)));
        copies.put(element, vertex);
        if (element instanceof State state) {
          states.put(vertex, state);
          fill(vertex, state.getConnectionPoints(), state.getRegions(), copies, transitions);
          if (UmlFile.isThere(state.getSubmachine())) {
            connect(state, expand(state.getSubmachine(), vertex), copies);
          } else if (state.getSubmachine() != null) {
            findings.leaveOut(
                vertex.position(),
                "the submachine of %s is left out: it cannot be found at %s"
                    .formatted(vertex, EcoreUtil.getURI(state.getSubmachine())));
          }
        }
      }
    }
  }

  private void connect(
      State state,
      Map<org.eclipse.uml2.uml.Vertex, Vertex> inner,
      Map<org.eclipse.uml2.uml.Vertex, Vertex> copies) {
    for (ConnectionPointReference reference : state.getConnections()) {
      List<Pseudostate> points = Lists.concat(reference.getEntries(), reference.getExits());
      if (points.size() != 1 || !inner.containsKey(points.get(0))) {
        findings.leaveOut(
            UmlFile.position(reference),
            "connection point reference '%s' is left out: it must name one entry or exit point of the submachine"
                .formatted(UmlFile.name(reference)));
        continue;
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

    return element instanceof FinalState ? Vertex.Kind.FINAL_STATE : Vertex.Kind.STATE;
  }
}
