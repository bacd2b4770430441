package org.tracts.machines.uml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.uml2.uml.AnyReceiveEvent;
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
import org.tracts.input.BadInputException;
import org.tracts.machines.chart.Effect;
import org.tracts.machines.chart.Event;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtTerm;

/** Reads triggers. Those that wait for one signal, operation or condition share an event. */
final class EventReader {
  private final EcoreView ecore;
  private final ConditionReader conditions;
  private final Findings findings;
  private final Map<EObject, Event> bySubject = new HashMap<>();
  private final Map<String, Event> plain = new HashMap<>();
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
      Optional<DataVariable> argument = ecore.variable(DataVariable.Role.ARGUMENT, name, parameter);
      if (argument.isPresent()) {
        arguments.add(argument.get());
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

  /**
   * {@code external} picks the attributes that a test may change to raise a change event, and
   * {@code fallback} names an event of which the model says nothing.
   */
  Event of(Trigger trigger, Predicate<DataVariable> external, String fallback) {
    return bySubject.computeIfAbsent(
        subject(trigger),
        subject -> {
          Event event = read(trigger, subject, external, fallback);
          for (Event other : byName.values()) {
            if (other.change().isPresent() && other.change().equals(event.change())) {
              return other;
            }
          }
          byName.put(event.name(), event);
          return event;
        });
  }

  /** An event of which only the name is known. */
  Event plain(Event.Kind kind, String name) {
    Event event = plain.computeIfAbsent(name, key -> Event.named(kind, distinct(name)));
    byName.put(event.name(), event);
    return event;
  }

  /** The signal or operation, or as much of the way there as the file has. */
  private static EObject subject(Trigger trigger) {
    org.eclipse.uml2.uml.Event event = trigger.getEvent();
    EObject subject =
        event instanceof SignalEvent signal
            ? signal.getSignal()
            : event instanceof CallEvent call ? call.getOperation() : event;
    return UmlFile.isThere(subject) ? subject : UmlFile.isThere(event) ? event : trigger;
  }

  private Event read(
      Trigger trigger, EObject subject, Predicate<DataVariable> external, String fallback) {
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
    if (subject instanceof AnyReceiveEvent any) {
      return Event.named(Event.Kind.SIGNAL, name(any, "all"));
    }
    boolean call = subject instanceof CallEvent;
    Event event =
        plain(
            call ? Event.Kind.CALL : Event.Kind.SIGNAL,
            StringUtils.firstNonBlank(
                UmlFile.name((NamedElement) subject), UmlFile.name(trigger), fallback));
    String lacking = subject == trigger ? "event" : call ? "operation" : "signal";
    findings.read(
        UmlFile.position(subject),
        "this %s has no %s that can be found, and is read as the event '%s', without data"
            .formatted(subject.eClass().getName(), lacking, event.name()));
    return event;
  }

  private Event change(ChangeEvent change, Predicate<DataVariable> external) {
    OpaqueText text = OpaqueText.of(change.getChangeExpression());
    String name = name(change, "when " + text.oneLine());
    if (!text.isOcl()) {
      return Event.named(Event.Kind.CHANGE, name);
    }
    SmtTerm condition;
    try {
      condition = conditions.statePredicate(text, change.getChangeExpression());
    } catch (BadInputException e) {
      findings.read(
          ConditionReader.place(e),
          "the change event '%s' is read as a plain event, which the test sends: %s"
              .formatted(name, ConditionReader.cause(e)));
      return Event.named(Event.Kind.CHANGE, name);
    }
    Map<DataVariable, SmtTerm> settings = new LinkedHashMap<>();
    condition.refs().stream()
        .map(Ref::variable)
        .filter(external)
        .flatMap(attribute -> attribute.parts().stream())
        .forEach(attribute -> settings.put(attribute, new Ref(attribute.setting(), 0)));
    Effect effect = Effect.assigning(settings);
    return new Event(
        Event.Kind.CHANGE, name, List.of(), Optional.empty(), effect, Optional.of(condition));
  }

  private String name(NamedElement element, String fallback) {
    return distinct(UmlFile.name(element).isEmpty() ? fallback : element.getName());
  }

  private String distinct(String wanted) {
    String name = wanted;
    for (int i = 2; byName.containsKey(name); i++) {
      name = wanted + "#" + i;
    }
    return name;
  }
}
