package org.tracts.ocl.eval;

import java.util.List;
import java.util.random.RandomGenerator;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.ocl.expressions.IteratorExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.tracts.collect.Lists;
import org.tracts.ocl.Operation;

/**
 * Narrows down which of many elements is to become the witness of an {@code exists}. Turning just
 * any into one takes more rounds, each of which spoils an object that was as the examples have it.
 */
final class NearMisses {
  private static final int MANY = 20;
  private static final double PREFERRED = 0.9;

  private NearMisses() {}

  /** Mostly those that meet the first conjunct of the body, and else all. */
  static List<Object> among(
      List<Object> elements,
      IteratorExp<EClassifier, ?> loop,
      Evaluator evaluator,
      RandomGenerator random) {
    if (elements.size() < MANY) {
      return elements;
    }
    OCLExpression<EClassifier> first = firstConjunct(loop.getBody());
    if (first == loop.getBody() || random.nextDouble() >= PREFERRED) {
      return elements;
    }
    String name = loop.getIterator().get(0).getName();
    List<Object> near =
        Lists.filter(
            elements,
            element -> {
              evaluator.bind(name, element);
              return Boolean.TRUE.equals(evaluator.value(first));
            });
    evaluator.unbind(name);
    return near.isEmpty() ? elements : near;
  }

  private static OCLExpression<EClassifier> firstConjunct(OCLExpression<EClassifier> body) {
    return body instanceof OperationCallExp<EClassifier, ?> call
            && Operation.of(call) == Operation.AND
        ? firstConjunct(call.getSource())
        : body;
  }
}
