package org.tracts.ocl;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.eclipse.ocl.types.CollectionType;
import org.eclipse.ocl.utilities.PredefinedType;

/**
 * The library operations on which classic Eclipse OCL wraps around, rounds, loses elements, is
 * random, or throws where it means invalid. All others are left to it.
 */
final class Corrections {
  private Corrections() {}

  static Object apply(
      Evaluator evaluator,
      OperationCallExp<EClassifier, EOperation> call,
      Supplier<Object> eclipse) {
    int code = call.getOperationCode();
    if (code == PredefinedType.EQUAL || code == PredefinedType.NOT_EQUAL) {
      List<Object> values = operands(evaluator, call);
      return values.contains(Values.INVALID)
          ? Values.INVALID
          : Values.equal(values.get(0), values.get(1)) == (code == PredefinedType.EQUAL);
    }
    if (call.getSource().getType() instanceof CollectionType) {
      return CollectionCalls.CODES.contains(code)
          ? CollectionCalls.apply(evaluator, call, operands(evaluator, call))
          : eclipse.get();
    }
    if (isUnlimited(call.getSource())
        || call.getArgument().size() == 1 && isUnlimited(call.getArgument().get(0))) {
      return eclipse.get();
    }
    IntPredicate order =
        switch (call.getReferredOperation().getName()) {
          case "<" -> sign -> sign < 0;
          case "<=" -> sign -> sign <= 0;
          case ">" -> sign -> sign > 0;
          case ">=" -> sign -> sign >= 0;
          default -> null;
        };
    if (order != null) {
      List<Object> values = operands(evaluator, call);
      return anyUndefined(values)
          ? Values.INVALID
          : !Numbers.isNaN(values.get(0))
              && !Numbers.isNaN(values.get(1))
              && order.test(Values.compare(values.get(0), values.get(1)));
    }
    return switch (code) {
      case PredefinedType.AND -> connect(evaluator, call, false, false);
      case PredefinedType.OR -> connect(evaluator, call, true, true);
      case PredefinedType.IMPLIES -> connect(evaluator, call, false, true);
      case PredefinedType.PLUS,
          PredefinedType.MINUS,
          PredefinedType.TIMES,
          PredefinedType.DIVIDE,
          PredefinedType.DIV,
          PredefinedType.MOD,
          PredefinedType.MAX,
          PredefinedType.MIN,
          PredefinedType.ABS,
          PredefinedType.FLOOR,
          PredefinedType.ROUND ->
          arithmetic(call, operands(evaluator, call));
      default -> {
        if (code <= 0) {
          yield reflect(evaluator, call, operands(evaluator, call));
        }
        yield StringCalls.corrects(call)
            ? StringCalls.apply(call, operands(evaluator, call))
            : eclipse.get();
      }
    };
  }

  private static boolean isUnlimited(OCLExpression<EClassifier> node) {
    return Operations.isPrimitive(node.getType(), "UnlimitedNatural");
  }

  /** The result is {@code settled} if the right side is, or the left is {@code decisive}. */
  private static Object connect(
      Evaluator evaluator,
      OperationCallExp<EClassifier, EOperation> call,
      Boolean decisive,
      Boolean settled) {
    Object left = evaluator.value(call.getSource());
    if (decisive.equals(left)) {
      return settled;
    }
    Object right = evaluator.value(call.getArgument().get(0));
    return settled.equals(right) || !Values.isUndefined(left) && right != null
        ? right
        : Values.INVALID;
  }

  private static Object arithmetic(
      OperationCallExp<EClassifier, EOperation> call, List<Object> values) {
    if (anyUndefined(values)) {
      return Values.INVALID;
    }
    if (values.get(0) instanceof String text) {
      return text + values.get(1);
    }
    List<Number> numbers = values.stream().map(Number.class::cast).toList();
    return Numbers.apply(call.getOperationCode(), numbers, Marks.isDecimal(call));
  }

  /** An operation of Ecore's own classes, which Java implements. */
  private static Object reflect(
      Evaluator evaluator, OperationCallExp<EClassifier, EOperation> call, List<Object> values) {
    if (values.get(0) == null || values.contains(Values.INVALID)) {
      return Values.INVALID;
    }
    Bindings java = (Bindings) evaluator.getEvaluationEnvironment();
    return Values.of(
        java.invoke(call.getReferredOperation(), values.get(0), values.subList(1, values.size())));
  }

  static boolean anyUndefined(List<Object> values) {
    return values.contains(null) || values.contains(Values.INVALID);
  }

  private static List<Object> operands(
      Evaluator evaluator, OperationCallExp<EClassifier, EOperation> call) {
    List<Object> values = new ArrayList<>();
    values.add(evaluator.value(call.getSource()));
    call.getArgument().forEach(argument -> values.add(evaluator.value(argument)));
    return values;
  }
}
