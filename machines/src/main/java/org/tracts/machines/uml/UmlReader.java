package org.tracts.machines.uml;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.uml2.uml.BehavioredClassifier;
import org.eclipse.uml2.uml.Classifier;
import org.eclipse.uml2.uml.State;
import org.eclipse.uml2.uml.StateMachine;
import org.eclipse.uml2.uml.Trigger;
import org.tracts.machines.chart.Condition;
import org.tracts.machines.chart.Effect;
import org.tracts.machines.chart.Event;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.chart.Statechart;
import org.tracts.machines.chart.StatechartValidator;
import org.tracts.machines.chart.Transition;
import org.tracts.machines.chart.Vertex;

/** Reads a state machine and its class from a Papyrus or Eclipse UML2 file. */
public final class UmlReader {
  private final Classifier owner;
  private final ExpandedMachine structure;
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
    structure = new ExpandedMachine(machine, name);
    EcoreView vocabulary = new EcoreView(owner);
    attributes = new AttributeReader(vocabulary);
    conditions = new ConditionReader(vocabulary, attributes, findings);
    events = new EventReader(vocabulary, conditions, findings);
  }

  public static Statechart read(Path file, Optional<String> machine, Findings findings) {
    return new UmlReader(UmlFile.machine(file, machine), findings).read();
  }

  private Statechart read() {
    GuardReader guards = new GuardReader(structure, conditions, events);
    Map<ExpandedMachine.Arrow, Effect> effects = new HashMap<>();
    for (ExpandedMachine.Arrow arrow : structure.arrows()) {
      arrow.element().getTriggers().forEach(events::prepare);
      effects.put(
          arrow, conditions.effect(arrow.element().getEffect(), "effect", guards.scope(arrow)));
    }
    structure.states().forEach((vertex, state) -> vertex.setConduct(conduct(vertex, state)));
    // Only now is it known which attributes the machine writes, and change events depend on that.
    structure.states().forEach(this::defer);
    for (ExpandedMachine.Arrow arrow : structure.arrows()) {
      Transition.Kind kind =
          Transition.Kind.valueOf(arrow.element().getKind().getName().toUpperCase(Locale.ROOT));
      Vertex.connect(
          new Transition(
              arrow.source(),
              arrow.target(),
              kind,
              triggers(arrow),
              guards.of(arrow, this::triggers),
              effects.get(arrow),
              UmlFile.position(arrow.element())));
    }
    List<Condition> invariants = new ArrayList<>();
    for (Classifier type : Stream.concat(Stream.of(owner), owner.allParents().stream()).toList()) {
      invariants.addAll(conditions.invariants(type.getOwnedRules(), UmlFile.name(type)));
    }
    Statechart chart =
        new Statechart(
            structure.root(),
            structure.vertices(),
            events.all(),
            attributes.initialValues(),
            invariants);
    StatechartValidator.check(chart);
    if (!chart.attributes().isEmpty()) {
      conditions.reportUnspecified();
    }
    return chart;
  }

  private Vertex.Conduct conduct(Vertex vertex, State state) {
    if (state.getDoActivity() != null) {
      findings.add(
          vertex.position(),
          "the do-activity of " + vertex + " is taken to end at once and to change nothing");
    }
    return new Vertex.Conduct(
        conditions.invariants(Stream.ofNullable(state.getStateInvariant()).toList(), vertex.name()),
        conditions.effect(state.getEntry(), "entry of " + vertex.name(), List.of()),
        conditions.effect(state.getExit(), "exit of " + vertex.name(), List.of()),
        List.of());
  }

  private void defer(Vertex vertex, State state) {
    if (!state.getDeferrableTriggers().isEmpty()) {
      findings.add(vertex.position(), vertex + " defers events, and no test sends them there");
      Vertex.Conduct conduct = vertex.conduct();
      vertex.setConduct(
          new Vertex.Conduct(
              conduct.invariants(),
              conduct.entry(),
              conduct.exit(),
              events(state.getDeferrableTriggers())));
    }
  }

  private List<Event> triggers(ExpandedMachine.Arrow arrow) {
    return events(arrow.element().getTriggers());
  }

  private List<Event> events(List<Trigger> triggers) {
    return triggers.stream()
        .map(
            trigger ->
                events.of(
                    trigger,
                    attribute ->
                        !conditions.isWritten(attribute) && !attributes.isReadOnly(attribute)))
        .toList();
  }
}
