package org.tracts.machines.flat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.machines.chart.Event;
import org.tracts.machines.chart.Transition;
import org.tracts.machines.chart.Vertex;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtTerm;

/**
 * A flat transition: one event, and everything that follows until the configuration is stable.
 *
 * @param fired empty where the guards refuse the event
 * @param versions the last version of each variable that the step writes
 */
public record Edge(
    int id,
    int source,
    int target,
    Event event,
    List<Clause> clauses,
    Map<DataVariable, Integer> versions,
    List<Transition> fired,
    Set<Vertex> entered) {
  /** The event with the guards that hold. */
  public String label() {
    if (fired.isEmpty()) {
      return event.name() + " (refused)";
    }
    return fired.stream()
        .map(transition -> transition.guard().text())
        .filter(text -> !text.isEmpty())
        .distinct()
        .map(text -> " [" + text + "]")
        .collect(Collectors.joining("", event.name(), ""));
  }

  public boolean terminates() {
    return fired.stream().anyMatch(transition -> transition.target().terminates());
  }

  public List<SmtTerm> terms(Clause.Kind kind) {
    return clauses.stream().filter(clause -> clause.kind() == kind).map(Clause::term).toList();
  }

  /** This step as far as its first clauses go. */
  public Edge upTo(int clauseCount) {
    return new Edge(
        id, source, target, event, clauses.subList(0, clauseCount), versions, fired, entered);
  }

  /** This step under another number, with one more condition. */
  public Edge requiring(int otherId, SmtTerm condition) {
    return new Edge(
        otherId,
        source,
        target,
        event,
        Lists.concat(clauses, List.of(new Clause(Clause.Kind.DECISION, "", condition))),
        versions,
        fired,
        entered);
  }

  /** The value that a variable has after the step. */
  public Ref last(DataVariable variable) {
    return new Ref(variable, versions.getOrDefault(variable, 0));
  }

  /** What the test chooses in this step. */
  public List<Ref> inputs() {
    return Stream.concat(
            event.parameters().stream().map(this::last),
            clauses.stream().flatMap(clause -> clause.term().refs().stream()))
        .filter(ref -> ref.variable().isInput())
        .flatMap(ref -> ref.variable().parts().stream().map(this::last))
        .distinct()
        .toList();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Edge edge && edge.id == id;
  }

  @Override
  public int hashCode() {
    return id;
  }
}
