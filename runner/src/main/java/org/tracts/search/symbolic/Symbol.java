package org.tracts.search.symbolic;

import java.util.List;
import java.util.Objects;
import org.tracts.atl.value.BuiltinType;
import org.tracts.atl.value.Undefined;
import org.tracts.collect.Lists;

/**
 * A value as a function of the source model, with ATL's meaning. It is immutable, and equal symbols
 * have equal values within a run. Where ATL would fail it has some value; see {@link Logic#safe}.
 */
final class Symbol {
  /** What {@code data} and the operands mean. A condition is true or false, never undefined. */
  enum Op {
    /** The data, as ATL holds it. */
    CONSTANT,
    /** The data tells it from other variables. */
    VARIABLE,
    /** A variable that always stands for an object. */
    OBJECT,
    /** Not translated. The operands are the iterators that it may depend on. */
    UNKNOWN,
    /** Its evaluation always fails. */
    FAILURE,
    /** The feature in the data, of the operand. */
    GET,
    CONTAINER,
    /** The instances of the class in the data. */
    EXTENT,
    /** A function of its operands, of which the prover knows no more. The data is its name. */
    CALL,
    /** A condition, and the values if it holds and if not. */
    IF,
    NOT,
    AND,
    OR,
    DEFINED,
    /** The operand is an object of one of the classes in the data. */
    KIND,
    EQUAL,
    LESS,
    PLUS,
    MINUS,
    /** The first operand is an element of the second. */
    MEMBER,
    SIZE,
    /** A collection of the operands; the data is its kind. */
    LIST,
    /** A collection, an iterator and a condition. */
    SELECT,
    /** A collection, an iterator and a value. */
    COLLECT,
    /** The first operand's elements, perhaps in another order or without repeats. */
    REORDERED,
    UNION,
    /** The elements of the collections in the operand. */
    FLATTEN,
    /** An element of the first operand, or undefined if it has none. The data says which. */
    ELEMENT
  }

  static final Symbol TRUE = constant(true);
  static final Symbol FALSE = constant(false);
  static final Symbol UNDEFINED = constant(Undefined.VALUE);
  static final Symbol MODULE =
      new Symbol(Op.VARIABLE, "thisModule", SymbolSort.of(SymbolSort.Kind.MODULE));
  static final Symbol FAILURE = new Symbol(Op.FAILURE, "", SymbolSort.UNKNOWN);

  final Op op;
  final Object data;
  final SymbolSort sort;
  final List<Symbol> operands;

  /** The number of nodes when written out as a tree. */
  final long size;

  private final int hash;

  Symbol(Op op, Object data, SymbolSort sort, Symbol... operands) {
    this(op, data, sort, List.of(operands));
  }

  Symbol(Op op, Object data, SymbolSort sort, List<Symbol> operands) {
    this.op = op;
    this.data = data;
    this.sort = sort;
    this.operands = List.copyOf(operands);
    size = 1 + operands.stream().mapToLong(operand -> operand.size).sum();
    hash = Objects.hash(op, data, operands);
  }

  static Symbol constant(Object value) {
    SymbolSort.Kind kind =
        switch (BuiltinType.of(value)) {
          case BOOLEAN -> SymbolSort.Kind.BOOLEAN;
          case INTEGER -> SymbolSort.Kind.INTEGER;
          case STRING -> SymbolSort.Kind.STRING;
          case ENUM -> SymbolSort.Kind.ENUM;
          case REAL -> SymbolSort.Kind.REAL;
          case UNDEFINED -> SymbolSort.Kind.UNDEFINED;
          default -> SymbolSort.Kind.UNKNOWN;
        };
    return new Symbol(Op.CONSTANT, value, SymbolSort.of(kind));
  }

  /** A variable for an element of this collection. */
  Symbol element(String name) {
    return new Symbol(hasOnlyObjects() ? Op.OBJECT : Op.VARIABLE, name, sort.element());
  }

  private boolean hasOnlyObjects() {
    return op == Op.SELECT || op == Op.REORDERED
        ? operand(0).hasOnlyObjects()
        : op == Op.EXTENT || op == Op.GET && sort.kind() == SymbolSort.Kind.OBJECT;
  }

  Symbol operand(int index) {
    return operands.get(index);
  }

  boolean isConstant() {
    return op == Op.CONSTANT;
  }

  /** The body of a select or collect, for one element. */
  Symbol bodyFor(Symbol element) {
    return operand(2).replace(operand(1), element);
  }

  private Symbol replace(Symbol variable, Symbol value) {
    if (operands.isEmpty()) {
      return equals(variable) ? value : this;
    } else if ((op == Op.SELECT || op == Op.COLLECT) && operand(1).equals(variable)) {
      return new Symbol(op, data, sort, operand(0).replace(variable, value), variable, operand(2));
    }
    return new Symbol(op, data, sort, Lists.map(operands, part -> part.replace(variable, value)));
  }

  @Override
  public boolean equals(Object other) {
    return this == other
        || other instanceof Symbol that
            && hash == that.hash
            && op == that.op
            && data.equals(that.data)
            && operands.equals(that.operands)
            && sort.equals(that.sort);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
