package org.tracts.ocl;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.ocl.expressions.CallExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.OperationCallExp;

/**
 * What {@code and}, {@code or}, {@code implies} and {@code not} give, and need of their operands.
 */
public final class Connectives {
  private Connectives() {}

  /** The source and the arguments of a call of any kind. */
  public static List<OCLExpression<EClassifier>> operands(OCLExpression<EClassifier> node) {
    List<OCLExpression<EClassifier>> operands = new ArrayList<>();
    if (node instanceof CallExp<EClassifier> call) {
      operands.add(call.getSource());
    }
    if (node instanceof OperationCallExp<EClassifier, ?> call) {
      operands.addAll(call.getArgument());
    }
    return operands;
  }

  public static boolean is(OCLExpression<EClassifier> node, String name) {
    return Definitions.operationName(node).equals(name);
  }

  /** The value of each operand that helps towards the wanted one; empty for no connective. */
  public static List<Boolean> needs(OCLExpression<EClassifier> node, boolean wanted) {
    if (is(node, "and") || is(node, "or")) {
      return List.of(wanted, wanted);
    }
    if (is(node, "implies")) {
      return List.of(!wanted, wanted);
    }
    return is(node, "not") ? List.of(!wanted) : List.of();
  }

  /** Whether the wanted value takes the help of every operand, and not just of one. */
  public static boolean needsAll(OCLExpression<EClassifier> node, boolean wanted) {
    return is(node, "and") == wanted;
  }

  static Object not(Object value) {
    return value instanceof Boolean holds ? !holds : value;
  }

  /** An operand with the {@code decisive} value settles it. Else invalid goes before null. */
  public static Object kleene(Boolean decisive, Object one, Object other) {
    if (decisive.equals(one) || decisive.equals(other)) {
      return decisive;
    }
    if (one == OclValues.INVALID || other == OclValues.INVALID) {
      return OclValues.INVALID;
    }
    return one == null ? null : other;
  }
}
