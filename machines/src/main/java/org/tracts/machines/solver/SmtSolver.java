package org.tracts.machines.solver;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tracts.machines.term.Conjunction;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.Renaming;
import org.tracts.machines.term.SmtOperator;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.Sort;

/** Solves conditions. Z3 sees only the independent parts that are new and not plain equations. */
public final class SmtSolver implements AutoCloseable {
  private final Map<List<SmtTerm>, SmtResult> answers = new HashMap<>();
  private final Z3Backend z3;
  private final long bound;
  private final int length;

  /**
   * @param budget for each query, in Z3's resource units, which do not depend on the clock
   * @param bound of the size of the numbers that a test puts in
   * @param length the most characters of a string that a test puts in
   */
  public SmtSolver(int budget, long bound, int length) {
    this.length = length;
    this.z3 = new Z3Backend(budget);
    this.bound = bound;
  }

  public boolean refutes(Collection<SmtTerm> conditions) {
    return solve(conditions) == SmtResult.None.IMPOSSIBLE;
  }

  public SmtResult solve(Collection<SmtTerm> conditions) {
    List<SmtTerm> all = new ArrayList<>(conditions);
    Conjunction.of(conditions).refs().forEach(ref -> all.add(range(ref)));
    Conjunction.Reduced reduced = Conjunction.of(all).reduce(ref -> true);
    if (reduced.rest().isFalse()) {
      return SmtResult.None.IMPOSSIBLE;
    }
    Map<Ref, Constant> values = new HashMap<>();
    reduced.known().forEach((ref, value) -> values.put(ref, (Constant) value));
    boolean unknown = false;
    for (Conjunction part : reduced.rest().components()) {
      Renaming renaming = new Renaming();
      SmtResult answer = answers.computeIfAbsent(renaming.apply(part.terms()), z3::solve);
      if (answer instanceof SmtResult.Values found) {
        part.refs().forEach(ref -> values.put(ref, found.of(renaming.of(ref))));
      } else if (answer == SmtResult.None.IMPOSSIBLE) {
        return answer;
      } else {
        unknown = true;
      }
    }
    return unknown ? SmtResult.None.UNKNOWN : new SmtResult.Values(values);
  }

  private SmtTerm range(Ref ref) {
    if (ref.sort().kind() == Sort.Kind.ENUMERATION) {
      return ref.within(Constant.of(0), Constant.of(ref.sort().literals().size() - 1));
    }
    if (ref.sort().equals(Sort.STRING) && ref.variable().isInput()) {
      return SmtOperator.AT_MOST.of(SmtOperator.LENGTH.of(ref), Constant.of(length));
    }
    return ref.sort().isNumber() && ref.variable().isInput() && !ref.variable().isSize()
        ? ref.within(Constant.of(-bound), Constant.of(bound))
        : Constant.TRUE;
  }

  @Override
  public void close() {
    z3.close();
  }
}
