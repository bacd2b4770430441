package org.tracts.atl.mutation;

import org.tracts.input.Words;

/** A kind of small fault. */
public enum MutationOperator {
  DELETE_RULE,
  /** Drops {@code extends}, or adds or drops {@code unique}. */
  CHANGE_RULE,
  DELETE_GUARD,
  NEGATE_GUARD,
  DELETE_ELEMENT,
  DELETE_BINDING,
  CHANGE_BINDING_FEATURE,
  CHANGE_BINDING_VALUE,
  DELETE_STATEMENT,
  CHANGE_SOURCE_TYPE,
  CHANGE_TARGET_TYPE,
  /** A class that an expression names. */
  CHANGE_TYPE,
  CHANGE_NAVIGATION,
  DELETE_NAVIGATION,
  NEGATE_CONDITION,
  CHANGE_OPERATOR,
  DELETE_OPERAND,
  CHANGE_LITERAL,
  CHANGE_OPERATION,
  DELETE_OPERATION;

  /** As in {@code delete-rule}. */
  public String word() {
    return Words.of(this);
  }
}
