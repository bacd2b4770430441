package org.tracts.machines.flat;

import org.tracts.machines.term.SmtTerm;

/** Something that holds during a step. Version 0 of an attribute is its value before the step. */
public record Clause(Kind kind, String text, SmtTerm term) {
  public enum Kind {
    /** A guard's outcome or a precondition: the test's data must bring it about. */
    DECISION,
    POSTCONDITION,
    INVARIANT,
    /** A limit of the tests on a collection, which says nothing about the implementation. */
    BOUND
  }
}
