package org.tracts.encoding;

import java.util.HashSet;
import java.util.Set;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.ocl.expressions.IfExp;
import org.eclipse.ocl.expressions.IterateExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.eclipse.ocl.expressions.VariableExp;
import org.tracts.ocl.NodeAnnotations;
import org.tracts.ocl.OclTypes;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.Operation;

/** Recognises an {@code iterate} whose result is the same in any order, such as a sum. */
final class CommutativeFolds {
  private final String accumulator;
  private final EncodingCache cache;
  private final Set<Operation> operators = new HashSet<>();
  private boolean branches;

  private CommutativeFolds(String accumulator, EncodingCache cache) {
    this.accumulator = accumulator;
    this.cache = cache;
  }

  static boolean ignoresOrder(IterateExp<EClassifier, EParameter> loop, EncodingCache cache) {
    CommutativeFolds fold = new CommutativeFolds(loop.getResult().getName(), cache);
    if (!fold.extendsAccumulator(loop.getBody()) || fold.operators.size() != 1) {
      return false;
    }
    EClassifier type = loop.getResult().getType();
    return switch (fold.operators.iterator().next()) {
      case PLUS, TIMES, MAX, MIN -> OclTypes.isInteger(type);
      // An invalid condition would spoil the result, and a later element could undo it.
      case AND, OR -> !fold.branches;
      case UNION -> OclValues.kind(type) != null && !OclValues.isOrdered(OclValues.kind(type));
      default -> false;
    };
  }

  private boolean extendsAccumulator(OCLExpression<EClassifier> node) {
    if (node instanceof IfExp<EClassifier> choice) {
      branches = true;
      return !reads(choice.getCondition())
          && extendsAccumulator(choice.getThenExpression())
          && extendsAccumulator(choice.getElseExpression());
    }
    if (node instanceof OperationCallExp<EClassifier, ?> call
        && call.getArgument().size() == 1
        && Operation.of(call) != null
        && !NodeAnnotations.isSafe(call)) {
      Operation operation = Operation.of(call);
      OCLExpression<EClassifier> argument = call.getArgument().get(0);
      operators.add(
          switch (operation) {
            case MINUS -> Operation.PLUS;
            case INCLUDING, INCLUDING_ALL -> Operation.UNION;
            default -> operation;
          });
      return reads(argument)
          ? operation != Operation.MINUS
              && operation != Operation.INCLUDING
              && operation != Operation.INCLUDING_ALL
              && !reads(call.getSource())
              && extendsAccumulator(argument)
          : extendsAccumulator(call.getSource());
    }
    return node instanceof VariableExp && reads(node);
  }

  private boolean reads(OCLExpression<EClassifier> node) {
    return cache.freeVariables(node).contains(accumulator);
  }
}
