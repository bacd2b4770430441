package org.tracts.ocl.eval;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.ocl.expressions.IteratorExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.tracts.ocl.Connectives;
import org.tracts.ocl.OclValues;

/** Picks the elements of an iterator that best show why it failed: one for each variable. */
record WitnessSelector(Evaluator evaluator) {
  private static final int MAX_TUPLES = 100_000;

  /**
   * Empty where no one element tells, as when there is none, or {@code one} finds two.
   *
   * @param meant narrows the elements to those among which to look for a nearest miss
   */
  Optional<List<Object>> witness(
      IteratorExp<EClassifier, ?> loop,
      Object value,
      boolean wanted,
      UnaryOperator<List<List<Object>>> meant) {
    List<List<Object>> tuples = tuples(loop);
    Function<List<Object>, Object> body =
        tuple -> with(loop, tuple, () -> evaluator.value(loop.getBody()));
    if (OclValues.isUndefined(value)) {
      return tuples.stream()
          .filter(tuple -> body.apply(tuple) == value)
          .findFirst()
          .or(() -> tuples.stream().filter(tuple -> body.apply(tuple) == null).findFirst());
    }
    if (isUniversal(loop, wanted)) {
      return tuples.stream().filter(tuple -> value.equals(body.apply(tuple))).findFirst();
    }
    if (!isExistential(loop, wanted)
        || tuples.stream().anyMatch(tuple -> Boolean.valueOf(wanted).equals(body.apply(tuple)))) {
      return Optional.empty();
    }
    List<List<Object>> candidates = meant.apply(tuples);
    List<Double> scores = scores(loop, candidates, wanted).boxed().toList();
    return scores.stream().max(Double::compare).map(scores::indexOf).map(candidates::get);
  }

  /** The body's value for each element, in order. */
  List<Object> bodies(IteratorExp<EClassifier, ?> loop) {
    return tuples(loop).stream()
        .map(tuple -> with(loop, tuple, () -> evaluator.value(loop.getBody())))
        .toList();
  }

  /** Computes something with the iterator's variables bound to these elements. */
  <T> T with(IteratorExp<EClassifier, ?> loop, List<Object> tuple, Supplier<T> work) {
    for (int i = 0; i < tuple.size(); i++) {
      evaluator.bind(loop.getIterator().get(i).getName(), tuple.get(i));
    }
    T result = work.get();
    loop.getIterator().forEach(variable -> evaluator.unbind(variable.getName()));
    return result;
  }

  /** From 0 to 1, how much of what a node needs for the wanted value is there. */
  private double closeness(OCLExpression<EClassifier> node, boolean wanted) {
    if (Boolean.valueOf(wanted).equals(evaluator.value(node))) {
      return 1;
    }
    List<Boolean> needs = Connectives.needs(node, wanted);
    DoubleStream parts =
        IntStream.range(0, needs.size())
            .mapToDouble(i -> closeness(Connectives.operands(node).get(i), needs.get(i)));
    if (!needs.isEmpty()) {
      // Operators nest to the left, so the first conjuncts, which tend to identify, would weigh
      // least.
      return Connectives.needsAll(node, wanted) && needs.size() == 2
          ? 0.75 * closeness(Connectives.operands(node).get(0), needs.get(0))
              + 0.25 * closeness(Connectives.operands(node).get(1), needs.get(1))
          : parts.max().orElse(0);
    }
    return node instanceof IteratorExp<EClassifier, ?> loop && isUniversal(loop, wanted)
        ? scores(loop, tuples(loop), wanted).average().orElse(0)
        : 0;
  }

  private DoubleStream scores(
      IteratorExp<EClassifier, ?> loop, List<List<Object>> tuples, boolean wanted) {
    return tuples.stream()
        .mapToDouble(tuple -> with(loop, tuple, () -> closeness(loop.getBody(), wanted)));
  }

  private static boolean isUniversal(IteratorExp<EClassifier, ?> loop, boolean wanted) {
    return loop.getName().equals(wanted ? "forAll" : "exists");
  }

  private static boolean isExistential(IteratorExp<EClassifier, ?> loop, boolean wanted) {
    return isUniversal(loop, !wanted) || wanted && loop.getName().equals("one");
  }

  private List<List<Object>> tuples(IteratorExp<EClassifier, ?> loop) {
    if (!(evaluator.source(loop, loop.getSource()) instanceof Collection<?> source)) {
      return List.of();
    }
    List<Object> elements = evaluator.inOrder(source);

    Stream<List<Object>> tuples = Stream.of(List.of());
    for (int i = 0; i < loop.getIterator().size(); i++) {
      tuples =
          tuples.flatMap(
              start ->
                  elements.stream()
                      .map(last -> Stream.concat(start.stream(), Stream.of(last)).toList()));
    }
    return tuples.limit(MAX_TUPLES).toList();
  }
}
