package org.tracts.machines.term;

import java.util.List;
import org.tracts.collect.Lists;

/** What an OCL expression stands for: one term, or a collection of them. */
public sealed interface SmtValue permits SmtTerm, SymbolicCollection {
  /** A variable in the given version. A collection goes by the variable of its size. */
  static SmtValue of(DataVariable variable, int version) {
    Ref ref = new Ref(variable, version);
    return variable.part().isPresent() ? SymbolicCollection.of(ref) : ref;
  }

  /** A value that is defined only where the condition holds. */
  static SmtValue given(SmtTerm condition, SmtValue value) {
    if (value instanceof SymbolicCollection many) {
      List<SymbolicCollection.Entry> entries =
          Lists.map(
              many.entries(),
              entry ->
                  new SymbolicCollection.Entry(
                      SmtOperator.GIVEN.of(condition, entry.present()), entry.value()));
      return new SymbolicCollection(
          many.ordered(),
          many.unique(),
          entries,
          SmtOperator.GIVEN.of(condition, many.size()),
          many.dense());
    }
    return SmtOperator.GIVEN.of(condition, (SmtTerm) value);
  }
}
