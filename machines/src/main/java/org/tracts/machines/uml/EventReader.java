package org.tracts.machines.uml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.uml2.uml.CallEvent;
import org.eclipse.uml2.uml.ChangeEvent;
import org.eclipse.uml2.uml.MultiplicityElement;
import org.eclipse.uml2.uml.NamedElement;
import org.eclipse.uml2.uml.Operation;
import org.eclipse.uml2.uml.Signal;
import org.eclipse.uml2.uml.SignalEvent;
import org.eclipse.uml2.uml.TimeEvent;
import org.eclipse.uml2.uml.Trigger;
import org.eclipse.uml2.uml.TypedElement;
import org.tracts.machines.chart.Effect;
import org.tracts.machines.chart.Event;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.Sort;

/** Reads triggers. Those that wait for one signal, operation or condition share an event. */
final class EventReader {
  private final EcoreView ecore;
  private final ConditionReader conditions;
  private final Findings findings;
  private final Map<EObject, Event> bySubject = new HashMap<>();
  private final Map<String, Event> byName = new LinkedHashMap<>();

  EventReader(EcoreView ecore, ConditionReader conditions, Findings findings) {
    this.ecore = ecore;
    this.conditions = conditions;
    this.findings = findings;
  }

  List<Event> all() {
    return List.copyOf(byName.values());
  }

  /** The arguments that come with a trigger, and that OCL can therefore name. */
  List<DataVariable> parameters(Trigger trigger) {
    EObject subject = subject(trigger);
    if (subject instanceof Signal signal) {
      return arguments(signal.getAllAttributes());
    }
    return subject instanceof Operation operation
        ? arguments(EcoreView.inputs(operation))
        : List.of();
  }

  private <T extends TypedElement & MultiplicityElement> List<DataVariable> arguments(
      List<T> declared) {
    List<DataVariable> arguments = new ArrayList<>();
    for (T parameter : declared) {
      String name = UmlFile.name(parameter);
      Optional<Sort> sort = ecore.sort(parameter);
      if (sort.isPresent()) {
        arguments.add(new DataVariable(DataVariable.Role.ARGUMENT, name, sort.get()));
      } else {
        findings.add(
            UmlFile.position(parameter),
            "parameter '%s' is of no type that can be solved, so the driver must supply it"
                .formatted(name));
      }
    }
    return arguments;
  }

  /** Reads a call's contract now, so that all writing is known when change events are read. */
  void prepare(Trigger trigger) {
    if (subject(trigger) instanceof Operation operation) {
      conditions.contract(operation, parameters(trigger));
    }
  }

  /** {@code external} picks the attributes that a test may change to raise a change event. */
  Event of(Trigger trigger, Predicate<DataVariable> external) {
    return bySubject.computeIfAbsent(
        subject(trigger),
        subject -> {
          Event event = read(trigger, subject, external);
          for (Event other : byName.values()) {
            if (other.change().isPresent() && other.change().equals(event.change())) {
              return other;
            }
          }
          byName.put(event.name(), event);
          return event;
        });
  }

  private static EObject subject(Trigger trigger) {
    org.eclipse.uml2.uml.Event event = UmlFile.resolved(trigger.getEvent(), trigger, "event");
    if (event instanceof SignalEvent signal) {
      return UmlFile.resolved(signal.getSignal(), event, "signal");
    }
    return event instanceof CallEvent call
        ? UmlFile.resolved(call.getOperation(), event, "operation")
        : event;
  }

  private Event read(Trigger trigger, EObject subject, Predicate<DataVariable> external) {
    List<DataVariable> parameters = parameters(trigger);
    if (subject instanceof Signal signal) {
      String name = name(signal, "signal");
      return new Event(
          Event.Kind.SIGNAL, name, parameters, Optional.empty(), Effect.NONE, Optional.empty());
    }
    if (subject instanceof Operation operation) {
      String name = name(operation, "call");
      Optional<DataVariable> result = conditions.result(operation);
      Effect contract = conditions.contract(operation, parameters);
      return new Event(Event.Kind.CALL, name, parameters, result, contract, Optional.empty());
    }
    if (subject instanceof TimeEvent time) {
      String when =
          (time.isRelative() ? "after " : "at ") + OpaqueText.of(time.getWhen()).oneLine();
      return Event.named(Event.Kind.TIME, name(time, when));
    }
    if (subject instanceof ChangeEvent change) {
      return change(change, external);
    }
    throw UmlFile.error(
        trigger,
        "this trigger waits for "
            + subject.eClass().getName()
            + "; only signal, call, change and time events can be tested");
  }

  private Event change(ChangeEvent change, Predicate<DataVariable> external) {
    OpaqueText text =
        OpaqueText.of(UmlFile.resolved(change.getChangeExpression(), change, "condition"));
    String name = name(change, "when " + text.oneLine());
    if (!text.isOcl()) {
      return Event.named(Event.Kind.CHANGE, name);
    }
    SmtTerm condition = conditions.statePredicate(text, change.getChangeExpression());
    Map<DataVariable, SmtTerm> settings = new LinkedHashMap<>();
    condition.refs().stream()
        .map(Ref::variable)
        .filter(external)
        .forEach(attribute -> settings.put(attribute, new Ref(attribute.setting(), 0)));
    Effect effect = Effect.assigning(settings);
    return new Event(
        Event.Kind.CHANGE, name, List.of(), Optional.empty(), effect, Optional.of(condition));
  }

  private String name(NamedElement element, String fallback) {
    String plain = UmlFile.name(element).isEmpty() ? fallback : element.getName();
    String name = plain;
    for (int i = 2; byName.containsKey(name); i++) {
      name = plain + "#" + i;
    }
    return name;
  }
}
