package org.tracts.machines.flat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.tracts.machines.chart.Effect;
import org.tracts.machines.chart.Event;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.chart.Statechart;
import org.tracts.machines.chart.Transition;
import org.tracts.machines.chart.Vertex;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtTerm;

/** One run-to-completion step, along the branches that its path condition decides. */
final class RunToCompletion {
  private final Statechart chart;
  private final Event event;
  private final PathCondition path;
  private final ActiveStates activeStates;
  private final TransitionSelector selector;
  private final TransitionFiring firing;

  /** The condition of each change event when it was last looked at. */
  private final Map<Event, SmtTerm> watched = new LinkedHashMap<>();

  RunToCompletion(
      Statechart chart, Configuration start, Event event, PathCondition path, Findings findings) {
    this.chart = chart;
    this.event = event;
    this.path = path;
    activeStates = new ActiveStates(start, path);
    selector = new TransitionSelector(path, activeStates, findings);
    firing = new TransitionFiring(chart.root(), path, activeStates, selector, findings);
  }

  Configuration run() {
    if (event.kind() == Event.Kind.START) {
      path.apply(Effect.assigning(chart.attributes()));
    }
    for (Event any : chart.events()) {
      any.change().ifPresent(change -> watched.put(any, path.now(change)));
    }
    if (event.kind() == Event.Kind.START) {
      firing.enterByDefault();
    } else if (event.change().isPresent()) {
      path.require(
          watched.get(event).not(), "the condition of " + event.name() + " is false before it");
      path.apply(event.contract());
      path.require(
          path.now(event.change().get()), "the condition of " + event.name() + " turns true");
    } else {
      dispatch();
    }
    runInternalEvents();
    return firing.terminated() ? Configuration.NONE : activeStates.configuration();
  }

  private void dispatch() {
    event.parameters().forEach(parameter -> path.limit(new Ref(parameter, 0)));
    path.requirePre(event.contract());
    List<Transition> chosen = selector.on(event, chart.root());
    if (chosen.isEmpty() && !event.contract().post().isEmpty()) {
      // UML does not say whether an operation runs when the machine refuses its call.
      throw new PrunedPath();
    }
    firing.fireOn(event.contract(), chosen);
  }

  private void runInternalEvents() {
    boolean busy = true;
    while (busy && !firing.terminated()) {
      Optional<Vertex> completed = activeStates.nextCompleted();
      completed
          .filter(activeStates::isComplete)
          .flatMap(selector::onCompletion)
          .ifPresent(out -> firing.fire(List.of(out)));
      busy = completed.isPresent() || fireChangeEvent();
    }
  }

  private boolean fireChangeEvent() {
    for (Map.Entry<Event, SmtTerm> watch : watched.entrySet()) {
      Event change = watch.getKey();
      SmtTerm now = path.now(change.change().orElseThrow());
      SmtTerm before = watch.setValue(now);
      Configuration configuration = activeStates.configuration();
      if (!now.equals(before)
          && (configuration.awaits(change) || configuration.defers(change))
          && path.decide(before.not().and(now), "the raising of " + change.name())) {
        if (configuration.defers(change)) {
          throw new PrunedPath();
        }
        firing.fire(selector.on(change, chart.root()));
        return true;
      }
    }
    return false;
  }

  Edge edge(int id, int source, int target) {
    Set<Vertex> entered = activeStates.entered();
    return new Edge(
        id, source, target, event, path.clauses(), path.versions(), firing.fired(), entered);
  }
}
