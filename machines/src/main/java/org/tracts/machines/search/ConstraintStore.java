package org.tracts.machines.search;

import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tracts.machines.solver.SmtResult;
import org.tracts.machines.solver.SmtSolver;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.Sort;

/** Satisfiable constraints with a solution, to which soft constraints are added greedily. */
final class ConstraintStore {
  private static final List<Integer> DECIMALS = List.of(0, 1, 2, 3, 4, 6, 9, 12);

  private final SmtSolver solver;
  private final List<SmtTerm> conditions = new ArrayList<>();
  private SmtResult.Values values = new SmtResult.Values(Map.of());

  ConstraintStore(SmtSolver solver) {
    this.solver = solver;
  }

  /** Adds the conditions if they can be met together with the earlier ones. */
  boolean tryAdd(List<SmtTerm> wanted) {
    List<SmtTerm> all = Stream.concat(conditions.stream(), wanted.stream()).toList();
    if (!wanted.stream().allMatch(term -> values.of(term).equals(Constant.TRUE))) {
      if (!(solver.solve(all) instanceof SmtResult.Values found)) {
        return false;
      }
      values = found;
    }
    conditions.addAll(wanted);
    return true;
  }

  boolean tryAdd(SmtTerm wanted) {
    return !wanted.equals(Constant.FALSE) && tryAdd(List.of(wanted));
  }

  /** Fixes a reference at a value that can be written down exactly, in as few digits as will do. */
  boolean fix(Ref ref) {
    Constant value = values.of(ref);
    if (ref.sort().equals(Sort.STRING)
        && tryAdd(ref.is(Constant.of(value.text().replaceAll("[^ -~]", "x"))))) {
      return true;
    }
    if (!ref.sort().equals(Sort.REAL)) {
      return tryAdd(ref.is(value));
    }
    return DECIMALS.stream()
        .flatMap(
            digits ->
                Stream.of(RoundingMode.FLOOR, RoundingMode.CEILING)
                    .map(mode -> value.decimal().setScale(digits, mode)))
        .anyMatch(near -> tryAdd(ref.is(Constant.of(near))));
  }

  Constant valueOf(SmtTerm term) {
    return values.of(term);
  }
}
