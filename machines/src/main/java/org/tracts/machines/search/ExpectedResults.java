package org.tracts.machines.search;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.tracts.machines.chart.Condition;
import org.tracts.machines.flat.Clause;
import org.tracts.machines.flat.Edge;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtTerm;

/** The test oracle of a step whose data is chosen, but for its {@code open} values. */
record ExpectedResults(SymbolicPath path, ConstraintStore store, Set<SmtTerm> open) {
  TestStep step() {
    Edge edge = path.edge();
    Map<DataVariable, Constant> inputs = new LinkedHashMap<>();
    edge.inputs().forEach(input -> inputs.put(input.variable(), valueOf(input)));
    Map<DataVariable, Constant> expected = new LinkedHashMap<>();
    Map<DataVariable, Constant> adjustments = new LinkedHashMap<>();
    for (DataVariable variable : observable()) {
      if (!isOpen(edge.last(variable))) {
        expected.put(variable, valueOf(edge.last(variable)));
      } else if (variable.role() == DataVariable.Role.ATTRIBUTE) {
        adjustments.put(variable, valueOf(edge.last(variable)));
      }
    }
    List<Condition> checks = new ArrayList<>();
    List<String> unchecked = new ArrayList<>();
    for (Clause clause : edge.clauses()) {
      if (clause.text().isEmpty()
          || clause.kind() != Clause.Kind.POSTCONDITION && clause.kind() != Clause.Kind.INVARIANT) {
        continue;
      }
      if (clause.term().refs().stream().allMatch(ref -> isObserved(ref) || !isOpen(ref))) {
        SmtTerm check = clause.term().map(ref -> isObserved(ref) ? ref : valueOf(ref));
        checks.add(new Condition(clause.text(), check));
      } else {
        unchecked.add(clause.text());
      }
    }
    checks.removeIf(check -> check.term() instanceof Constant);
    return new TestStep(edge, inputs, expected, checks, unchecked, adjustments);
  }

  private List<DataVariable> observable() {
    return Stream.concat(
            path.edge().event().result().filter(path.edge().versions()::containsKey).stream()
                .flatMap(result -> result.parts().stream()),
            path.attributes().stream())
        .toList();
  }

  /** A settled collection is compared as a whole, so no check needs to read its parts. */
  private boolean isObserved(Ref ref) {
    return ref.equals(path.edge().last(ref.variable()))
        && (ref.variable().part().isEmpty() || isOpen(ref))
        && observable().contains(ref.variable());
  }

  private boolean isOpen(Ref ref) {
    return !open.isEmpty()
        && ref.variable().parts().stream()
            .anyMatch(part -> open.contains(path.bind(new Ref(part, ref.version()))));
  }

  private Constant valueOf(Ref ref) {
    return store.valueOf(path.bind(ref));
  }
}
