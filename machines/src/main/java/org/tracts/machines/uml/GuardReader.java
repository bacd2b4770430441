package org.tracts.machines.uml;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.eclipse.uml2.uml.Constraint;
import org.eclipse.uml2.uml.Trigger;
import org.tracts.machines.chart.Condition;
import org.tracts.machines.chart.Event;
import org.tracts.machines.chart.Vertex;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.SmtTerm;

/** Reads the guards of a machine, and knows which arguments each transition can see. */
final class GuardReader {
  private final ConditionReader conditions;
  private final EventReader events;
  private final Map<Vertex, List<ExpandedMachine.Arrow>> outgoing;
  private final Map<Vertex, List<ExpandedMachine.Arrow>> incoming;

  GuardReader(ExpandedMachine structure, ConditionReader conditions, EventReader events) {
    this.conditions = conditions;
    this.events = events;
    outgoing =
        structure.arrows().stream().collect(Collectors.groupingBy(ExpandedMachine.Arrow::source));
    incoming =
        structure.arrows().stream().collect(Collectors.groupingBy(ExpandedMachine.Arrow::target));
  }

  /** The arguments that every trigger leading to this transition brings. */
  List<DataVariable> scope(ExpandedMachine.Arrow arrow) {
    List<List<DataVariable>> offers = new ArrayList<>();
    collect(arrow, new HashSet<>(), offers);
    return offers.stream()
        .limit(1)
        .flatMap(List::stream)
        .filter(variable -> offers.stream().allMatch(offer -> offer.contains(variable)))
        .toList();
  }

  private void collect(
      ExpandedMachine.Arrow arrow, Set<Vertex> seen, List<List<DataVariable>> offers) {
    List<Trigger> triggers = arrow.element().getTriggers();
    if (!triggers.isEmpty()) {
      triggers.forEach(trigger -> offers.add(events.parameters(trigger)));
    } else if (arrow.source().isState() || !incoming.containsKey(arrow.source())) {
      offers.add(List.of());
    } else if (seen.add(arrow.source())) {
      incoming.get(arrow.source()).forEach(earlier -> collect(earlier, seen, offers));
    }
  }

  /** {@code triggers} gives the events of a transition, by which a state's {@code else} is read. */
  Condition of(ExpandedMachine.Arrow arrow, Function<ExpandedMachine.Arrow, List<Event>> triggers) {
    List<ExpandedMachine.Arrow> guarded =
        outgoing.get(arrow.source()).stream()
            .filter(other -> other.element().getGuard() != null && !isElse(other))
            .filter(other -> triggers.apply(other).equals(triggers.apply(arrow)))
            .toList();
    // Several tools draw the last branch of a choice without a guard.
    boolean impliedElse =
        arrow.element().getGuard() == null && !arrow.source().isState() && !guarded.isEmpty();
    if (isElse(arrow) || impliedElse) {
      return new Condition(
          "else",
          guarded.stream()
              .map(other -> written(other).term())
              .reduce(Constant.FALSE, SmtTerm::or)
              .not());
    }
    return arrow.element().getGuard() == null ? Condition.NONE : written(arrow);
  }

  private Condition written(ExpandedMachine.Arrow arrow) {
    return conditions.guard(arrow.element().getGuard(), scope(arrow));
  }

  private static boolean isElse(ExpandedMachine.Arrow arrow) {
    Constraint guard = arrow.element().getGuard();
    return guard != null && OpaqueText.of(guard.getSpecification()).oneLine().equals("else");
  }
}
