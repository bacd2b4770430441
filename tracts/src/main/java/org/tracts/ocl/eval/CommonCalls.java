package org.tracts.ocl.eval;

import org.tracts.collect.ArraySet;
import org.tracts.ocl.Operation;

/**
 * The calls of the library that most invariants consist of, on the operands that they mostly have.
 * Finding the general rule for one takes several times as long as applying it.
 */
final class CommonCalls {
  private CommonCalls() {}

  /** Null if this is no such call. {@code operation} may be null. */
  static Object value(Operation operation, Object source, Object last) {
    if (source instanceof Boolean && last instanceof Boolean right) {
      // The evaluator asks for the right side only if the left does not settle it.
      return operation == Operation.AND
              || operation == Operation.OR
              || operation == Operation.IMPLIES
          ? right
          : null;
    } else if (source instanceof String left && last instanceof String right) {
      return operation == Operation.EQUAL || operation == Operation.NOT_EQUAL
          ? left.equals(right) == (operation == Operation.EQUAL)
          : null;
    } else if (operation == null) {
      return null;
    } else if (source instanceof Integer left && last instanceof Integer right) {
      return compare(operation, left, right);
    } else if (source instanceof ArraySet<?> set) {
      return switch (operation) {
        case SIZE -> set.size();
        case IS_EMPTY -> set.size() == 0;
        case NOT_EMPTY -> set.size() > 0;
        default -> null;
      };
    }
    return null;
  }

  private static Boolean compare(Operation operation, int left, int right) {
    return switch (operation) {
      case EQUAL -> left == right;
      case NOT_EQUAL -> left != right;
      case LESS -> left < right;
      case AT_MOST -> left <= right;
      case GREATER -> left > right;
      case AT_LEAST -> left >= right;
      default -> null;
    };
  }
}
