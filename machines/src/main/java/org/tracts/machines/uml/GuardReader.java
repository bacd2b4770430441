package org.tracts.machines.uml;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.uml2.uml.Constraint;
import org.eclipse.uml2.uml.Trigger;
import org.tracts.collect.Lists;
import org.tracts.machines.chart.Condition;
import org.tracts.machines.chart.Event;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.chart.Vertex;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.uml.ExpandedMachine.TransitionCopy;

/** Reads the guards of a machine, and knows which arguments each transition can see. */
final class GuardReader {
  private final ConditionReader conditions;
  private final EventReader events;
  private final Findings findings;
  private final Map<Vertex, List<TransitionCopy>> outgoing;
  private final Map<Vertex, List<TransitionCopy>> incoming;

  GuardReader(
      ExpandedMachine expanded, ConditionReader conditions, EventReader events, Findings findings) {
    this.findings = findings;
    this.conditions = conditions;
    this.events = events;
    outgoing = Lists.groupBy(expanded.transitionCopies(), TransitionCopy::source);
    incoming = Lists.groupBy(expanded.transitionCopies(), TransitionCopy::target);
  }

  /** The arguments that every trigger leading to this transition brings. */
  List<DataVariable> scope(TransitionCopy copy) {
    List<List<DataVariable>> lists = new ArrayList<>();
    collect(copy, new HashSet<>(), lists);
    return lists.stream()
        .limit(1)
        .flatMap(List::stream)
        .filter(variable -> lists.stream().allMatch(list -> list.contains(variable)))
        .toList();
  }

  private void collect(TransitionCopy copy, Set<Vertex> seen, List<List<DataVariable>> lists) {
    List<Trigger> triggers = copy.triggers();
    if (!triggers.isEmpty()) {
      triggers.forEach(trigger -> lists.add(events.parameters(trigger)));
    } else if (copy.source().isState() || !incoming.containsKey(copy.source())) {
      lists.add(List.of());
    } else if (seen.add(copy.source())) {
      incoming.get(copy.source()).forEach(earlier -> collect(earlier, seen, lists));
    }
  }

  /** {@code triggers} gives the events of a transition, by which a state's {@code else} is read. */
  Condition of(TransitionCopy copy, Function<TransitionCopy, List<Event>> triggers) {
    if (copy.element().getGuard() != null && !copy.hasGuard()) {
      findings.read(
          UmlFile.position(copy.element().getGuard()),
          "the guard of " + copy + " is empty, and is read as no guard");
    }
    if (isOneOfSeveralBare(copy)) {
      findings.read(
          UmlFile.position(copy.element()),
          "%s is one of several without a guard, and is read as guarded by the named condition '%s'"
              .formatted(copy, copy.name()));
      return ConditionReader.named(copy.name());
    }
    List<TransitionCopy> guarded =
        outgoing.get(copy.source()).stream()
            .filter(other -> other.hasGuard() && !isElse(other))
            .filter(other -> triggers.apply(other).equals(triggers.apply(copy)))
            .toList();
    // Several tools draw the last branch of a choice without a guard.
    boolean impliedElse = !copy.hasGuard() && !copy.source().isState() && !guarded.isEmpty();
    if (isElse(copy) || impliedElse) {
      Stream<SmtTerm> others = guarded.stream().map(other -> written(other).term());
      return new Condition("else", others.reduce(Constant.FALSE, SmtTerm::or).not());
    }
    return copy.hasGuard() ? written(copy) : Condition.NONE;
  }

  /** Whether it is a branch that nothing tells from another. */
  private boolean isOneOfSeveralBare(TransitionCopy copy) {
    boolean branches =
        switch (copy.source().kind()) {
          case CHOICE, JUNCTION, INITIAL, SHALLOW_HISTORY, DEEP_HISTORY -> true;
          default -> false;
        };
    List<TransitionCopy> bare =
        Lists.filter(
            outgoing.get(copy.source()), other -> !other.hasGuard() && other.triggers().isEmpty());
    return branches && bare.size() > 1 && bare.contains(copy);
  }

  private Condition written(TransitionCopy copy) {
    return conditions.guard(copy.element().getGuard(), scope(copy), copy.name());
  }

  private static boolean isElse(TransitionCopy copy) {
    Constraint guard = copy.element().getGuard();
    return guard != null
        && OpaqueText.of(guard.getSpecification()).oneLine().matches("(?i)else|\\[ ?else ?]");
  }
}
