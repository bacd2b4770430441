package org.tracts.atl.trace;

import org.tracts.atl.ast.Span;

/**
 * A place that a run may reach. Its index in the program's list is its bit in a run's coverage.
 *
 * @param owner the rule or helper in whose text it stands
 */
public record Probe(Kind kind, String owner, Span span) {

  /** What a hit means. */
  public enum Kind {
    /** The rule fired, or a rule that extends it did. */
    RULE,
    GUARD_TRUE,
    GUARD_FALSE,
    /** The value of a binding, or of an assignment in a {@code do} block, was asked for. */
    BINDING,
    THEN,
    /** The condition did not hold. Without an {@code else}, the span is the condition's. */
    ELSE,
    HELPER,
    /** A statement of ETL that is no assignment and holds no other began. */
    STATEMENT,
    /** Some of the code on a line of Java ran. */
    LINE,
    /** One way out of a condition or a switch of Java was taken. */
    BRANCH,
    /** Its evaluation began. Only a metered program has these. */
    EXPRESSION
  }
}
