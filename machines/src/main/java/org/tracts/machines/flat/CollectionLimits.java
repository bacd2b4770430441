package org.tracts.machines.flat;

import java.util.ArrayList;
import java.util.List;
import org.tracts.machines.term.CollectionSort;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtOperator;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.SymbolicCollection;

/** What holds of every value of a collection, by its type and by the bound of the tests. */
final class CollectionLimits {
  private CollectionLimits() {}

  /** {@code part} is any part of the collection, in the version meant. */
  static List<Clause> of(Ref part) {
    CollectionSort sort = part.variable().part().orElseThrow().collection();
    SymbolicCollection collection = SymbolicCollection.of(part);
    SmtTerm size = collection.size();
    String name = part.variable().name();
    SmtTerm typed =
        SmtOperator.AT_LEAST
            .of(size, Constant.of(sort.lower()))
            .and(sort.upper() < 0 ? Constant.TRUE : atMost(size, sort.upper()));
    List<Clause> limits = new ArrayList<>();
    limits.add(new Clause(Clause.Kind.POSTCONDITION, "multiplicity of " + name, typed));
    if (sort.unique()) {
      limits.add(
          new Clause(
              Clause.Kind.POSTCONDITION, "uniqueness of " + name, collection.hasNoRepeats()));
    }
    if (sort.isCut()) {
      limits.add(
          new Clause(
              Clause.Kind.POSTCONDITION,
              name + " has few enough elements to be judged (--elements)",
              atMost(size, sort.slots())));
      limits.add(
          new Clause(
              Clause.Kind.BOUND,
              name + " has at most " + sort.bound() + " elements (--elements)",
              atMost(size, sort.bound())));
    }
    return limits;
  }

  private static SmtTerm atMost(SmtTerm size, int most) {
    return SmtOperator.AT_MOST.of(size, Constant.of(most));
  }
}
