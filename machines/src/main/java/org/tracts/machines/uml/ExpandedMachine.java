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
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.uml2.uml.ConnectionPointReference;
import org.eclipse.uml2.uml.FinalState;
import org.eclipse.uml2.uml.NamedElement;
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
   * @param dangling whether one end is not known, so that the other stands in for it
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
          UmlFile.name(element), word(source) + " to " + (dangling ? "nowhere" : word(target)));
    }

    private static String word(Vertex end) {
      return StringUtils.defaultIfBlank(end.name(), Words.of(end.kind()) + end.id());
    }

    @Override
    public String toString() {
      return dangling
          ? "the loose transition at " + source
          : "the transition from " + source + " to " + target;
    }
  }

  private final Findings findings;
  private final Set<StateMachine> machines = new LinkedHashSet<>();
  private final Vertex root;
  private final List<Vertex> vertices = new ArrayList<>();
  private final Map<Vertex, State> states = new LinkedHashMap<>();
  private final List<TransitionCopy> transitionCopies = new ArrayList<>();
  private final Map<Vertex, org.eclipse.uml2.uml.Vertex> originals = new LinkedHashMap<>();
  private final Set<org.eclipse.uml2.uml.Transition> strays = new LinkedHashSet<>();
  private final Deque<StateMachine> open = new ArrayDeque<>();

  ExpandedMachine(StateMachine machine, String name, Findings findings) {
    this.findings = findings;
    root = Vertex.machine(name, UmlFile.position(machine));
    expand(machine, root);
    // A transition may start in a submachine, or in the machine around its own.
    for (org.eclipse.uml2.uml.Transition stray : strays) {
      originals.forEach(
          (vertex, original) -> {
            if (original == stray.getSource()) {
              dangle(stray, vertex);
            }
          });
    }
    vertices.forEach(this::mergeIntoNextJoin);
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
    Stream.concat(machine.getExtendedStateMachines().stream(), machine.getGenerals().stream())
        .filter(StateMachine.class::isInstance)
        .forEach(general -> inherits(into, general));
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
    if (source != null) {
      inherits(source.isState() ? source : source.parent(), transition.getRedefinedTransition());
    }
    if (source != null && target != null) {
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
            + " is left out: it has no "
            + (source == null ? "source" : "target")
            + " in this machine");
    if (source != null) {
      dangle(transition, source);
      return;
    }
    strays.add(transition);
    if (target != null && target.kind() == Vertex.Kind.JOIN) {
      dangle(transition, target);
    }
    if (target != null && target.region() != null) {
      target.region().enterFromNowhere();
    }
  }

  /** Keeps a transition at its one end, so that no test expects what would happen without it. */
  private void dangle(org.eclipse.uml2.uml.Transition transition, Vertex end) {
    transitionCopies.add(new TransitionCopy(transition, end, end, true));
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
      copies.put(point, count(made, point));
    }
    for (org.eclipse.uml2.uml.Region region : regions) {
      transitions.addAll(region.getTransitions());
      inherits(owner, region.getExtendedRegion());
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
            count(
                made.add(id, kind(element), UmlFile.name(element), UmlFile.position(element)),
                element);
        copies.put(element, vertex);
        if (element instanceof State state) {
          states.put(vertex, state);
          inherits(vertex, state.getRedefinedState());
          fill(vertex, state.getConnectionPoints(), state.getRegions(), copies, transitions);
          if (UmlFile.isThere(state.getSubmachine())) {
            connect(state, expand(state.getSubmachine(), vertex), copies);
          } else if (state.getSubmachine() != null) {
            leaveOut(
                vertex,
                "its submachine cannot be found at " + UmlFile.link(state, state.getSubmachine()));
          }
        }
      }
    }
  }

  /** {@code general} is what the state, or a part of it, redefines; null for nothing. */
  private void inherits(Vertex state, NamedElement general) {
    if (general != null) {
      String name =
          UmlFile.isThere(general)
              ? UmlFile.name(general)
              : UmlFile.link(machines.iterator().next(), general);
      leaveOut(state, "what it inherits from '" + name + "' is not read");
    }
  }

  private void leaveOut(Vertex state, String fault) {
    if (state == root) {
      throw new BadInputException(root.position(), root + " is refused: " + fault);
    }
    state.makeOpaque();
    findings.leaveOut(
        state.position(), state + " is left out, and so is every step that enters it: " + fault);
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

  private Vertex count(Vertex vertex, org.eclipse.uml2.uml.Vertex original) {
    originals.put(vertex, original);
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
