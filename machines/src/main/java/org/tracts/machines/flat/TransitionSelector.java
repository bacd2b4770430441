package org.tracts.machines.flat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tracts.collect.Lists;
import org.tracts.machines.chart.Event;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.chart.Region;
import org.tracts.machines.chart.Transition;
import org.tracts.machines.chart.Vertex;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.SmtTerm;

/** Chooses the transitions that fire, and prunes a path on which UML is nondeterministic. */
final class TransitionSelector {
  private final PathCondition path;
  private final ActiveStates activeStates;
  private final Findings findings;
  private final Map<Vertex, Transition> route = new HashMap<>();

  TransitionSelector(PathCondition path, ActiveStates activeStates, Findings findings) {
    this.path = path;
    this.activeStates = activeStates;
    this.findings = findings;
  }

  /** A state's own transitions count only if no state inside it takes the event. */
  List<Transition> on(Event event, Vertex state) {
    List<Transition> inner = new ArrayList<>();
    for (Region region : state.regions()) {
      activeStates.in(region).ifPresent(active -> inner.addAll(on(event, active)));
    }
    if (inner.isEmpty()) {
      among(Lists.filter(state.outgoing(), out -> out.triggers().contains(event)))
          .ifPresent(inner::add);
    }
    return inner;
  }

  Optional<Transition> onCompletion(Vertex state) {
    return among(Lists.filter(state.outgoing(), out -> out.triggers().isEmpty() && isReady(out)));
  }

  /**
   * A join waits for the states beside this one. Any other source makes it one that is left out.
   */
  private boolean isReady(Transition out) {
    return !out.target().joins()
        || out.target().incoming().stream()
            .map(Transition::source)
            .filter(other -> other.isState() && other.isOrthogonalTo(out.source()))
            .allMatch(activeStates::isComplete);
  }

  /** The transition out of a pseudostate: the one planned before the firing, if any. */
  Transition from(Vertex pseudostate) {
    if (!route.containsKey(pseudostate)) {
      plan(pseudostate);
    }
    return route.remove(pseudostate);
  }

  private void plan(Vertex pseudostate) {
    Optional<Transition> enabled = among(pseudostate.outgoing());
    if (enabled.isEmpty()) {
      if (!pseudostate.outgoing().stream().allMatch(TransitionSelector::isNamed)
          && path.isPossible()) {
        findings.add(
            pseudostate.position(),
            "the guards after " + pseudostate + " can all be false; add an else branch");
      }
      throw new PrunedPath();
    }
    route.put(pseudostate, enabled.get());
  }

  private Optional<Transition> among(List<Transition> candidates) {
    Transition chosen = null;
    for (Transition candidate : candidates) {
      if (path.decide(path.now(enabling(candidate)), words(candidate))) {
        if (chosen != null) {
          throw overlap(chosen, candidate);
        }
        chosen = candidate;
      }
    }
    if (chosen != null && chosen.isLeftOut()) {
      throw new PrunedPath();
    }
    if (chosen != null && isStatic(chosen.target())) {
      plan(chosen.target());
    }
    return Optional.ofNullable(chosen);
  }

  private PrunedPath overlap(Transition one, Transition other) {
    if (!(isNamed(one) && isNamed(other))
        && !one.isLeftOut()
        && !other.isLeftOut()
        && path.isPossible()) {
      findings.add(
          other.position(),
          "overlapping guards: %s can go both to %s and to %s; the tests avoid that case"
              .formatted(one.source(), branch(one), branch(other)));
    }
    return new PrunedPath();
  }

  private static String words(Transition transition) {
    boolean alone = enabling(transition).equals(transition.guard().term());
    return alone ? "[" + transition.guard().text() + "]" : "a way through " + branch(transition);
  }

  private static String branch(Transition transition) {
    String guard = transition.guard().text();
    return transition.target() + (guard.isEmpty() ? "" : " [" + guard + "]");
  }

  /** Named conditions are opaque, so their overlaps and gaps are not reported. */
  private static boolean isNamed(Transition transition) {
    return transition.guard().term().refs().stream()
        .anyMatch(ref -> ref.variable().role() == DataVariable.Role.CONDITION);
  }

  private static SmtTerm enabling(Transition transition) {
    SmtTerm onward =
        isStatic(transition.target()) && !transition.isLeftOut()
            ? transition.target().outgoing().stream()
                .map(TransitionSelector::enabling)
                .reduce(Constant.FALSE, SmtTerm::or)
            : Constant.TRUE;
    return transition.guard().term().and(onward);
  }

  /** Whether the guards after this vertex are read before any effect runs. */
  private static boolean isStatic(Vertex vertex) {
    return switch (vertex.kind()) {
      case JUNCTION, JOIN, ENTRY_POINT, EXIT_POINT ->
          !vertex.outgoing().isEmpty() && !vertex.forks();
      default -> false;
    };
  }
}
