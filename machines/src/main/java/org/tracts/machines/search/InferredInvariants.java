package org.tracts.machines.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.tracts.machines.flat.Edge;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.solver.SmtSolver;
import org.tracts.machines.term.Apply;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.Sort;

/**
 * Invariants that the model does not state: of the comparisons of attributes that it makes, those
 * that always hold in a flat state. All are assumed at first, and dropped as steps break them.
 */
final class InferredInvariants {
  private static final int MAX_CANDIDATES = 64;

  private final SmtSolver solver;
  private final Map<Integer, List<SmtTerm>> holding = new HashMap<>();

  InferredInvariants(FlatMachine machine, SmtSolver solver) {
    this.solver = solver;
    List<SmtTerm> candidates = candidates(machine);
    holding.put(FlatMachine.UNSTARTED, List.of());
    TreeSet<Integer> changed = new TreeSet<>(holding.keySet());
    while (!changed.isEmpty()) {
      for (Edge edge : machine.from(changed.pollFirst())) {
        List<SmtTerm> step = new ArrayList<>(holding.get(edge.source()));
        machine
            .states()
            .get(edge.source())
            .invariants(machine.chart())
            .forEach(invariant -> step.add(invariant.term()));
        edge.clauses().forEach(clause -> step.add(clause.term()));
        if (!solver.refutes(step)) {
          List<SmtTerm> kept =
              holding.getOrDefault(edge.target(), candidates).stream()
                  .filter(fact -> follows(step, fact.map(ref -> edge.last(ref.variable()))))
                  .toList();
          if (!kept.equals(holding.put(edge.target(), kept))) {
            changed.add(edge.target());
          }
        }
      }
    }
  }

  List<SmtTerm> in(int state) {
    return holding.getOrDefault(state, List.of(Constant.FALSE));
  }

  private boolean follows(List<SmtTerm> step, SmtTerm fact) {
    return step.contains(fact)
        || solver.refutes(Stream.concat(step.stream(), Stream.of(fact.not())).toList());
  }

  private static List<SmtTerm> candidates(FlatMachine machine) {
    return machine.edges().stream()
        .flatMap(edge -> edge.clauses().stream())
        .flatMap(clause -> clause.term().parts().stream())
        .filter(
            part ->
                part instanceof Apply apply
                    ? apply.operator().compares()
                    : part instanceof Ref && part.sort().equals(Sort.BOOLEAN))
        .filter(
            part ->
                part.refs().stream()
                    .allMatch(ref -> ref.variable().role() == DataVariable.Role.ATTRIBUTE))
        .filter(
            part ->
                part.refs().stream().map(Ref::variable).distinct().count() == part.refs().size())
        .map(part -> part.map(ref -> new Ref(ref.variable(), 0)))
        .distinct()
        .flatMap(part -> Stream.of(part, part.not()))
        .limit(MAX_CANDIDATES)
        .toList();
  }
}
