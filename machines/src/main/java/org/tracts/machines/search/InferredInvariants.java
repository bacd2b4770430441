package org.tracts.machines.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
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
 * that always hold in a flat state. As in the Houdini algorithm, all are assumed at first, and
 * dropped as steps break them.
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
        step.addAll(machine.invariants(edge.source()));
        edge.clauses().forEach(clause -> step.add(clause.term()));
        if (!solver.refutes(step)) {
          List<SmtTerm> kept =
              Lists.filter(
                  holding.getOrDefault(edge.target(), candidates),
                  invariant -> follows(step, invariant.map(ref -> edge.last(ref.variable()))));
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

  private boolean follows(List<SmtTerm> step, SmtTerm invariant) {
    return step.contains(invariant) || solver.refutes(Lists.concat(step, List.of(invariant.not())));
  }

  /** A comparison or a Boolean that reads only attributes, each in one version. */
  private static boolean isCandidate(SmtTerm part) {
    boolean atom =
        part instanceof Apply apply
            ? apply.operator().compares()
            : part instanceof Ref && part.sort().equals(Sort.BOOLEAN);
    List<DataVariable> read = Lists.map(part.refs(), Ref::variable);
    return atom
        && read.stream().allMatch(variable -> variable.role() == DataVariable.Role.ATTRIBUTE)
        && read.stream().distinct().count() == read.size();
  }

  private static List<SmtTerm> candidates(FlatMachine machine) {
    return machine.edges().stream()
        .flatMap(edge -> edge.clauses().stream())
        .flatMap(clause -> clause.term().parts().stream())
        .filter(InferredInvariants::isCandidate)
        .map(part -> part.map(ref -> new Ref(ref.variable(), 0)))
        .distinct()
        .flatMap(part -> Stream.of(part, part.not()))
        .limit(MAX_CANDIDATES)
        .toList();
  }
}
