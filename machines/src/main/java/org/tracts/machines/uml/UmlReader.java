package org.tracts.machines.uml;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.uml2.uml.BehavioredClassifier;
import org.eclipse.uml2.uml.Classifier;
import org.eclipse.uml2.uml.State;
import org.eclipse.uml2.uml.StateMachine;
import org.eclipse.uml2.uml.Trigger;
import org.tracts.input.Position;
import org.tracts.machines.chart.Condition;
import org.tracts.machines.chart.Effect;
import org.tracts.machines.chart.Event;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.chart.Statechart;
import org.tracts.machines.chart.StatechartValidator;
import org.tracts.machines.chart.Transition;
import org.tracts.machines.chart.Vertex;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.uml.ExpandedMachine.TransitionCopy;

/** Reads a state machine and its class from a Papyrus or Eclipse UML2 file. */
public final class UmlReader {
  private final Classifier owner;
  private final ExpandedMachine expanded;
  private final AttributeReader attributes;
  private final ConditionReader conditions;
  private final EventReader events;
  private final Findings findings;

  private UmlReader(StateMachine machine, Findings findings) {
    this.findings = findings;
    owner = machine.getOwner() instanceof BehavioredClassifier context ? context : machine;
    String name =
        Stream.of(machine, owner)
            .map(UmlFile::name)
            .filter(given -> !given.isBlank())
            .findFirst()
            .orElse("Machine");
    expanded = new ExpandedMachine(machine, name);
    EcoreView ecore = new EcoreView(owner);
    attributes = new AttributeReader(ecore);
    conditions = new ConditionReader(ecore, attributes, findings);
    events = new EventReader(ecore, conditions, findings);
  }

  public static Statechart read(Path file, Optional<String> machine, Findings findings) {
    return new UmlReader(UmlFile.machine(file, machine), findings).read();
  }

  private Statechart read() {
    GuardReader guards = new GuardReader(expanded, conditions, events);
    Map<TransitionCopy, Effect> effects = new HashMap<>();
    for (TransitionCopy copy : expanded.transitionCopies()) {
      copy.element().getTriggers().forEach(events::prepare);
      effects.put(
          copy, conditions.effect(copy.element().getEffect(), "effect", guards.scope(copy)));
    }
    expanded.states().forEach((vertex, state) -> vertex.setBehaviors(behaviors(vertex, state)));
    // Only now is it known which attributes the machine writes, and change events depend on that.
    expanded.states().forEach(this::defer);
    for (TransitionCopy copy : expanded.transitionCopies()) {
      Transition.Kind kind =
          Transition.Kind.valueOf(copy.element().getKind().getName().toUpperCase(Locale.ROOT));
      List<Event> triggers = triggers(copy);
      Condition guard = guards.of(copy, this::triggers);
      Position where = UmlFile.position(copy.element());
      Vertex.connect(
          new Transition(
              copy.source(), copy.target(), kind, triggers, guard, effects.get(copy), where));
    }
    List<Condition> invariants = new ArrayList<>();
    for (Classifier type : Stream.concat(Stream.of(owner), owner.allParents().stream()).toList()) {
      invariants.addAll(conditions.invariants(type.getOwnedRules(), UmlFile.name(type)));
    }
    Map<DataVariable, SmtTerm> initial = attributes.initialValues();
    Statechart chart =
        new Statechart(expanded.root(), expanded.vertices(), events.all(), initial, invariants);
    StatechartValidator.check(chart);
    if (!chart.attributes().isEmpty()) {
      conditions.reportUnspecified();
    }
    return chart;
  }

  private Vertex.Behaviors behaviors(Vertex vertex, State state) {
    if (state.getDoActivity() != null) {
      findings.add(
          vertex.position(),
          "the do-activity of " + vertex + " is taken to end at once and to change nothing");
    }
    return new Vertex.Behaviors(
        conditions.invariants(Stream.ofNullable(state.getStateInvariant()).toList(), vertex.name()),
        conditions.effect(state.getEntry(), "entry of " + vertex.name(), List.of()),
        conditions.effect(state.getExit(), "exit of " + vertex.name(), List.of()),
        List.of());
  }

  private void defer(Vertex vertex, State state) {
    if (!state.getDeferrableTriggers().isEmpty()) {
      findings.add(vertex.position(), vertex + " defers events, and no test sends them there");
      Vertex.Behaviors own = vertex.behaviors();
      List<Event> deferred = events(state.getDeferrableTriggers());
      vertex.setBehaviors(
          new Vertex.Behaviors(own.invariants(), own.entry(), own.exit(), deferred));
    }
  }

  private List<Event> triggers(TransitionCopy copy) {
    return events(copy.element().getTriggers());
  }

  private List<Event> events(List<Trigger> triggers) {
    Predicate<DataVariable> external =
        attribute -> !conditions.isWritten(attribute) && !attributes.isReadOnly(attribute);
    return triggers.stream().map(trigger -> events.of(trigger, external)).toList();
  }
}
