package org.tracts.machines.flat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tracts.machines.chart.Effect;
import org.tracts.machines.chart.Event;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.chart.Statechart;
import org.tracts.machines.chart.Transition;
import org.tracts.machines.chart.Vertex;
import org.tracts.machines.term.SmtTerm;

/** Runs one event to completion, along the way that a trail dictates. */
final class RunToCompletion {
  private final Statechart chart;
  private final Event event;
  private final PathCondition trail;
  private final ActiveStates activity;
  private final TransitionSelector selection;
  private final TransitionFiring firing;

  /** The condition of each change event when it was last looked at. */
  private final Map<Event, SmtTerm> watched = new LinkedHashMap<>();

  RunToCompletion(
      Statechart chart, Configuration start, Event event, PathCondition trail, Findings findings) {
    this.chart = chart;
    this.event = event;
    this.trail = trail;
    activity = new ActiveStates(start, trail);
    selection = new TransitionSelector(trail, activity, findings);
    firing =
        new TransitionFiring(chart.root(), trail, activity, selection, findings, event.contract());
  }

  Configuration run() {
    if (event.kind() == Event.Kind.START) {
      trail.apply(Effect.assigning(chart.attributes()));
    }
    chart
        .events()
        .forEach(any -> any.change().ifPresent(change -> watched.put(any, trail.now(change))));
    if (event.kind() == Event.Kind.START) {
      firing.enterByDefault();
    } else if (event.change().isPresent()) {
      trail.require(watched.get(event).not());
      trail.apply(event.contract());
      trail.require(trail.now(event.change().get()));
    } else {
      dispatch();
    }
    settle();
    return firing.terminated() ? Configuration.NONE : activity.configuration();
  }

  private void dispatch() {
    trail.requirePre(event.contract());
    List<Transition> chosen = selection.on(event, chart.root());
    if (chosen.isEmpty() && !event.contract().post().isEmpty()) {
      // UML does not say whether an operation runs when the machine refuses its call.
      throw new PrunedPath();
    }
    trail.apply(new Effect(List.of(), event.contract().post(), event.contract().written()));
    firing.fire(chosen);
  }

  private void settle() {
    boolean busy = true;
    while (busy && !firing.terminated()) {
      Optional<Vertex> completed = activity.nextCompleted();
      completed
          .filter(activity::isComplete)
          .flatMap(selection::onCompletion)
          .ifPresent(out -> firing.fire(List.of(out)));
      busy = completed.isPresent() || noticeChange();
    }
  }

  private boolean noticeChange() {
    for (Map.Entry<Event, SmtTerm> watch : watched.entrySet()) {
      Event change = watch.getKey();
      SmtTerm now = trail.now(change.change().orElseThrow());
      SmtTerm before = watch.setValue(now);
      if (!now.equals(before)
          && awaits(activity.configuration(), change)
          && trail.decide(before.not().and(now))) {
        firing.fire(selection.on(change, chart.root()));
        return true;
      }
    }
    return false;
  }

  static boolean awaits(Configuration configuration, Event event) {
    return configuration.active().stream()
        .flatMap(state -> state.outgoing().stream())
        .anyMatch(out -> out.triggers().contains(event));
  }

  Edge edge(int id, int source, int target) {
    return new Edge(
        id,
        source,
        target,
        event,
        trail.clauses(),
        trail.versions(),
        firing.fired(),
        activity.entered());
  }
}
