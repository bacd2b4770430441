package org.tracts.feedback;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What an expression does, as far as its distances care. ATL, OCL and EOL share most names. */
public enum Operator {
  CONSTANT,
  /** Its operand, if it has one, gave the variable its value. */
  VARIABLE,
  /** Its site names the feature, or its second operand is that. */
  NAVIGATION,
  /** Its operands are the condition and the branches. */
  IF,
  /** Anything else. One that gives the value of the expression before it stands for that. */
  OTHER,
  /**
   * The same, for a call of the user's own code. If it gives what it read, it stands for that read.
   */
  CALL,
  AND("and"),
  OR("or"),
  IMPLIES("implies"),
  NOT("not"),
  EQUAL("=", "==", "equals", "equalsIgnoreCase"),
  NOT_EQUAL("<>", "!="),
  LESS("<"),
  AT_MOST("<="),
  GREATER(">"),
  AT_LEAST(">="),
  STARTS_WITH("startsWith"),
  ENDS_WITH("endsWith"),
  INCLUDES("includes", "contains"),
  EXCLUDES("excludes"),
  IS_EMPTY("isEmpty"),
  NOT_EMPTY("notEmpty"),
  SIZE("size", "length"),
  IS_UNDEFINED("oclIsUndefined", "isUndefined"),
  IS_DEFINED("isDefined"),
  IS_KIND_OF("oclIsKindOf", "oclIsTypeOf", "isKindOf", "isTypeOf", "instanceOf"),
  CONTAINER("refImmediateComposite", "oclContainer", "eContainer"),
  /** The class is its operand's value, or is named by its site. */
  ALL_INSTANCES("allInstances", "allInstancesFrom", "all", "allOfKind", "allOfType"),
  ELEMENT("first", "last", "at"),
  SELECT("select"),
  REJECT("reject"),
  ANY("any", "selectOne"),
  EXISTS("exists"),
  FOR_ALL("forAll"),
  COLLECT("collect");

  private static final Map<String, Operator> BY_NAME = new HashMap<>();

  static {
    for (Operator operator : values()) {
      operator.names.forEach(name -> BY_NAME.put(name, operator));
    }
  }

  private final List<String> names;

  Operator(String... names) {
    this.names = List.of(names);
  }

  /** Of the operation or iterator with this name. */
  public static Operator of(String name) {
    return BY_NAME.getOrDefault(name, OTHER);
  }

  /** Whether its operands are a collection, and a condition on each element. */
  boolean testsElements() {
    return this == SELECT || this == REJECT || this == ANY || this == EXISTS || this == FOR_ALL;
  }

  boolean orders() {
    return this == LESS || this == AT_MOST || this == GREATER || this == AT_LEAST;
  }

  /** How many operands it needs. */
  int arity() {
    return switch (this) {
      case CONSTANT, VARIABLE, OTHER, CALL -> 0;
      case NAVIGATION,
          IF,
          NOT,
          IS_EMPTY,
          NOT_EMPTY,
          SIZE,
          IS_UNDEFINED,
          IS_DEFINED,
          CONTAINER,
          ALL_INSTANCES,
          ELEMENT ->
          1;
      default -> 2;
    };
  }
}
