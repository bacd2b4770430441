package org.tracts.machines.flat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tracts.machines.chart.Effect;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.chart.Region;
import org.tracts.machines.chart.Transition;
import org.tracts.machines.chart.Vertex;

/** Takes chosen transitions through their pseudostates, until every region has a state again. */
final class TransitionFiring {
  private static final int MAX_ROUNDS = 16;

  private final Vertex root;
  private final PathCondition path;
  private final ActiveStates activeStates;
  private final TransitionSelector selector;
  private final Findings findings;

  private final List<Transition> fired = new ArrayList<>();
  private List<Transition> selected = List.of();
  private Transition current;
  private Effect contract = Effect.NONE;
  private Effect method = Effect.NONE;
  private boolean terminated;

  TransitionFiring(
      Vertex root,
      PathCondition path,
      ActiveStates activeStates,
      TransitionSelector selector,
      Findings findings) {
    this.root = root;
    this.path = path;
    this.activeStates = activeStates;
    this.selector = selector;
    this.findings = findings;
  }

  List<Transition> fired() {
    return List.copyOf(fired);
  }

  boolean terminated() {
    return terminated;
  }

  /** Runs a called operation first, and only once, though a transition's effect is its method. */
  void fireOn(Effect called, List<Transition> chosen) {
    contract = called;
    method =
        chosen.stream()
            .map(Transition::effect)
            .filter(effect -> effect.fulfils(called))
            .findFirst()
            .orElse(called);
    path.apply(method.withoutPreconditionsOf(contract));
    fire(chosen);
    contract = Effect.NONE;
    method = Effect.NONE;
  }

  void fire(List<Transition> chosen) {
    selected = chosen;
    for (Transition transition : chosen) {
      current = transition;
      follow(transition.target().joins() ? transition.target().incoming() : List.of(transition));
      enterByDefault();
    }
    selected = List.of();
  }

  void enterByDefault() {
    for (Optional<Region> inactive = activeStates.inactiveRegion(root);
        inactive.isPresent() && !terminated;
        inactive = activeStates.inactiveRegion(root)) {
      Region region = inactive.get();
      arrive(start(region));
    }
  }

  /** Where a region starts is not guessed: a right implementation may start elsewhere. */
  private Vertex start(Region region) {
    List<Vertex> starts = region.starts();
    boolean drawn = !starts.isEmpty() && !starts.get(0).isState();
    String fault = region + (drawn ? " has several initial states" : " has no initial transition");
    if (starts.size() != 1) {
      findings.leaveOut(
          region.position(),
          fault
              + (root.regions().contains(region)
                  ? ", and where it starts is not plain; give it one"
                  : ", so every transition that enters it by default is left out"));
      throw new PrunedPath();
    }
    if (!drawn) {
      findings.read(region.position(), fault + ", and is taken to start in " + starts.get(0));
    }
    return starts.get(0);
  }

  /** Follows one transition, or side by side those into a join or out of a fork. */
  private void follow(List<Transition> together) {
    if (terminated) {
      return;
    }
    together.forEach(transition -> transition.scope().ifPresent(this::exit));
    together.forEach(this::run);
    together.stream().map(Transition::target).distinct().forEach(this::arrive);
  }

  private void exit(Region region) {
    for (Transition other : selected) {
      if (other != current && region.encloses(other.source())) {
        if (path.isPossible()) {
          findings.add(
              current.position(),
              "%s conflicts with %s, and neither has priority; the tests avoid that case"
                  .formatted(current, other));
        }
        throw new PrunedPath();
      }
    }
    activeStates.exit(region);
  }

  private void run(Transition transition) {
    if (transition.isLeftOut()) {
      throw new PrunedPath();
    }
    if (fired.stream().filter(earlier -> earlier == transition).count() == MAX_ROUNDS) {
      if (path.isForced()) {
        findings.leaveOut(
            transition.position(),
            transition
                + " is on a loop that never waits for an event, so every transition into that loop is left out");
        throw new PrunedPath();
      }
      findings.add(
          transition.position(),
          "%s can fire more than %s times in one step; no test goes further"
              .formatted(transition, MAX_ROUNDS));
      throw new PrunedPath(true);
    }
    fired.add(transition);
    Effect effect = transition.effect();
    if (effect.equals(contract) || effect.equals(method)) {
      return;
    }
    if (effect.fulfils(contract)) {
      findings.leaveOut(
          transition.position(),
          transition
              + " is left out where its effect adds to the called operation, which has run already");
      throw new PrunedPath();
    }
    path.apply(effect);
  }

  private void arrive(Vertex vertex) {
    if (vertex.kind() != Vertex.Kind.EXIT_POINT && vertex.kind() != Vertex.Kind.JOIN) {
      activeStates.enter(vertex.isState() ? vertex : vertex.parent());
    }
    if (vertex.terminates()) {
      terminated = true;
    } else if (vertex.forks()) {
      follow(vertex.outgoing());
    } else if (!vertex.isState() && !restore(vertex) && !vertex.outgoing().isEmpty()) {
      follow(List.of(selector.from(vertex)));
    }
  }

  /** Whether the vertex is a history that had something to return to. */
  private boolean restore(Vertex vertex) {
    boolean deep = vertex.kind() == Vertex.Kind.DEEP_HISTORY;
    List<Vertex> states =
        deep || vertex.kind() == Vertex.Kind.SHALLOW_HISTORY
            ? activeStates.history(vertex.region(), deep)
            : List.of();
    states.forEach(activeStates::enter);
    return !states.isEmpty();
  }
}
