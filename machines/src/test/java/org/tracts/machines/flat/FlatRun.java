package org.tracts.machines.flat;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tracts.machines.term.Conjunction;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtTerm;

/** Runs a flat machine on known data, by finding the one edge whose clauses hold. */
final class FlatRun {
  private final FlatMachine machine;
  private final Map<String, SmtTerm> data = new HashMap<>();
  private int state = FlatMachine.UNSTARTED;

  FlatRun(FlatMachine machine) {
    this.machine = machine;
    assertThat(send("start", false)).isTrue();
  }

  /** Whether an edge took the event, with every named condition at the given value. */
  boolean send(String event, boolean named) {
    Map<Edge, Map<Ref, SmtTerm>> taken = new HashMap<>();
    for (Edge edge : machine.from(state)) {
      if (edge.event().name().equals(event)) {
        Conjunction.Reduced reduced =
            Conjunction.of(
                    edge.clauses().stream()
                        .map(clause -> clause.term().map(ref -> before(ref, named)))
                        .toList())
                .reduce(ref -> true);
        if (reduced.rest().terms().isEmpty()) {
          taken.put(edge, reduced.known());
        }
      }
    }
    assertThat(taken).hasSizeLessThan(2);
    taken.forEach(
        (edge, values) -> {
          state = edge.target();
          edge.versions()
              .keySet()
              .forEach(variable -> data.put(variable.name(), values.get(edge.last(variable))));
        });
    return !taken.isEmpty();
  }

  private SmtTerm before(Ref ref, boolean named) {
    if (ref.variable().isFaked()) {
      return Constant.of(named);
    }
    return ref.version() == 0 ? data.get(ref.variable().name()) : ref;
  }

  FlatRun then(String events) {
    for (String event : events.split(" ")) {
      assertThat(send(event, false)).as(event).isTrue();
    }
    return this;
  }

  List<String> state() {
    return machine.observed(state);
  }

  String value(String attribute) {
    return ((Constant) data.get(attribute)).text();
  }
}
