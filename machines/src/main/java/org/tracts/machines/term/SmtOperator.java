package org.tracts.machines.term;

import java.util.List;

/** The operations to which OCL is reduced. The logical ones short-circuit. */
public enum SmtOperator {
  NOT,
  AND,
  OR,
  IMPLIES,
  IF,
  EQUAL,
  UNEQUAL,
  LESS,
  AT_MOST,
  GREATER,
  AT_LEAST,
  PLUS,
  MINUS,
  TIMES,
  /** Real division. */
  DIVIDE,
  /** Integer division, towards zero. */
  DIV,
  FLOOR,
  /** The second operand, which is defined only where the first holds. */
  GIVEN,
  /** Whether a size is above an offset. Unlike a comparison in the model, it has no boundary. */
  FILLS,
  /** In code points, as are all positions in a string. */
  LENGTH,
  CONCAT,
  /** Of a string, from an offset, at most so many characters. Empty if the offset is outside. */
  SUBSTRING,
  /** The first offset of the second string in the first, or -1. */
  INDEX_OF;

  public boolean compares() {
    return compareTo(EQUAL) >= 0 && compareTo(AT_LEAST) <= 0;
  }

  /** The term for this operation, folded as far as its constant operands allow. */
  public SmtTerm of(SmtTerm... operands) {
    return ConstantFolding.apply(this, List.of(operands));
  }

  Sort sort(List<SmtTerm> operands) {
    return switch (this) {
      case IF -> wider(operands.get(1).sort(), operands.get(2).sort());
      case PLUS, MINUS, TIMES -> wider(operands.get(0).sort(), operands.get(1).sort());
      case DIVIDE -> Sort.REAL;
      case DIV, FLOOR, LENGTH, INDEX_OF -> Sort.INTEGER;
      case CONCAT, SUBSTRING -> Sort.STRING;
      case GIVEN -> operands.get(1).sort();
      default -> Sort.BOOLEAN;
    };
  }

  private static Sort wider(Sort one, Sort other) {
    return other.equals(Sort.REAL) ? other : one;
  }
}
