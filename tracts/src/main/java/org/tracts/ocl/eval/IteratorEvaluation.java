package org.tracts.ocl.eval;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.ocl.EvaluationHaltedException;
import org.eclipse.ocl.expressions.CollectionKind;
import org.eclipse.ocl.expressions.IterateExp;
import org.eclipse.ocl.expressions.LoopExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.eclipse.ocl.expressions.Variable;
import org.tracts.ocl.CollectionAlgebra;
import org.tracts.ocl.Connectives;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.NodeAnnotations;
import org.tracts.ocl.OclNumbers;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.Operation;

/**
 * One run of an iterator. Only {@code any} and {@code iterate} let the order of the elements decide
 * whether an undefined body counts.
 */
final class IteratorEvaluation {
  /** A closure over numbers or strings may never end. */
  private static final int MAX_CLOSURE = 1_000_000;

  /**
   * What can be told of an iterator before it runs.
   *
   * @param selfContained whether its source alone decides its value
   */
  record Plan(boolean selfContained, Optional<HashJoin> join) {
    static Plan of(LoopExp<EClassifier, ?> loop, Definitions definitions) {
      return definitions.analysis(loop, Plan.class, () -> analyse(loop, definitions));
    }

    private static Plan analyse(LoopExp<EClassifier, ?> loop, Definitions definitions) {
      boolean selfContained =
          !(loop instanceof IterateExp)
              && loop.getIterator().stream()
                  .map(Variable::getName)
                  .toList()
                  .containsAll(Expression.freeVariables(loop.getBody()));
      return new Plan(selfContained, HashJoin.of(loop, definitions));
    }
  }

  private final Evaluator evaluator;
  private final LoopExp<EClassifier, EParameter> loop;
  private final Plan plan;

  IteratorEvaluation(
      Evaluator evaluator, LoopExp<EClassifier, EParameter> loop, Definitions definitions) {
    this.evaluator = evaluator;
    this.loop = loop;
    this.plan = Plan.of(loop, definitions);
  }

  Object evaluate() {
    try {
      if (source() instanceof Collection<?> source) {
        return plan.selfContained()
            ? evaluator.cache.about(source, Map.entry(loop, evaluator.home()), () -> over(source))
            : over(source);
      }
      return OclValues.INVALID;
    } finally {
      loop.getIterator().forEach(variable -> evaluator.unbind(variable.getName()));
    }
  }

  /** With one variable, the elements that can matter; with more, all. */
  private Object source() {
    boolean joins = plan.join().isPresent() && loop.getIterator().size() == 1;
    // The index of 'all' serves for each 'all->excluding(self)'.
    List<OCLExpression<EClassifier>> operands =
        joins && isExcluding(loop.getSource())
            ? Connectives.operands(loop.getSource())
            : List.of(loop.getSource());
    if (!(evaluator.source(loop, operands.get(0)) instanceof Collection<?> whole)) {
      return OclValues.INVALID;
    }
    Collection<?> source = joins ? narrow(whole) : whole;
    if (operands.size() == 1) {
      return source;
    }
    Object excluded = evaluator.value(operands.get(1));
    return excluded == OclValues.INVALID ? excluded : evaluator.excluding(source, excluded);
  }

  private static boolean isExcluding(OCLExpression<EClassifier> node) {
    return node instanceof OperationCallExp<EClassifier, ?> call
        && Operation.of(call) == Operation.EXCLUDING
        && !NodeAnnotations.isSafe(call);
  }

  private Collection<?> narrow(Collection<?> source) {
    return plan.join().isPresent() && evaluator.cache.isWorthIndexing(source)
        ? plan.join().get().narrow(evaluator, source)
        : source;
  }

  private Object over(Collection<?> source) {
    if (loop instanceof IterateExp<EClassifier, EParameter> fold) {
      return iterate(fold.getResult(), evaluator.inOrder(source));
    }
    return switch (loop.getName()) {
      case "forAll" -> quantify(source, 0, false);
      case "exists" -> quantify(source, 0, true);
      case "closure" -> closure(source);
      case "any" -> any(source);
      default -> strict(source);
    };
  }

  /** One element that gives the {@code decisive} value settles it, whatever the others give. */
  private Object quantify(Collection<?> source, int variable, Boolean decisive) {
    Object result = !decisive;
    boolean inner = variable > 0 && variable + 1 == loop.getIterator().size();
    Collection<?> elements = inner ? narrow(source) : source;
    for (Object element : evaluator.isWatched() ? evaluator.inOrder(elements) : elements) {
      evaluator.bind(loop.getIterator().get(variable).getName(), element);
      Object body =
          variable + 1 < loop.getIterator().size()
              ? quantify(source, variable + 1, decisive)
              : evaluator.value(loop.getBody());
      if (decisive.equals(body)) {
        return decisive;
      }
      result = Connectives.kleene(decisive, result, body);
    }
    return result;
  }

  /** The first element whose body is not false decides. */
  private Object any(Collection<?> source) {
    for (Object element : evaluator.inOrder(source)) {
      Object body = body(element);
      if (!Boolean.FALSE.equals(body)) {
        return OclValues.isUndefined(body) ? OclValues.INVALID : element;
      }
    }
    return OclValues.INVALID;
  }

  /** The iterators that are invalid if any body is. */
  private Object strict(Collection<?> source) {
    boolean takesNull =
        loop.getName().startsWith("collect")
            || loop.getName().equals("isUnique")
            || NodeAnnotations.takesUndefined(loop);
    boolean readsOrder = loop.getName().equals("sortedBy") || evaluator.isWatched();
    List<Object> elements = readsOrder ? evaluator.inOrder(source) : new ArrayList<>(source);
    List<Object> bodies = new ArrayList<>();
    for (Object element : elements) {
      Object body = body(element);
      if (body == OclValues.INVALID || body == null && !takesNull) {
        return OclValues.INVALID;
      }
      bodies.add(body);
    }
    CollectionKind kind = CollectionAlgebra.kind(loop.getName(), OclValues.kind(source));
    return switch (loop.getName()) {
      case "select" -> OclValues.distinct(kind, where(elements, bodies, true));
      case "reject" -> OclValues.distinct(kind, where(elements, bodies, false));
      case "one" -> Collections.frequency(bodies, true) == 1;
      case "isUnique" -> bodies.stream().map(OclValues::key).distinct().count() == bodies.size();
      case "collectNested" -> OclValues.collection(kind, bodies);
      case "collect" -> OclValues.collection(kind, CollectionCalls.flatten(evaluator, bodies));
      case "sortedBy" ->
          bodies.stream().anyMatch(OclNumbers::isNaN)
              ? OclValues.INVALID
              : OclValues.distinct(kind, sorted(elements, bodies));
      default -> throw new IllegalStateException("unknown iterator " + loop.getName());
    };
  }

  private static List<Object> where(List<Object> elements, List<Object> bodies, Boolean wanted) {
    return IntStream.range(0, elements.size())
        .filter(i -> wanted.equals(bodies.get(i)))
        .mapToObj(elements::get)
        .toList();
  }

  private static List<Object> sorted(List<Object> elements, List<Object> keys) {
    return IntStream.range(0, elements.size())
        .boxed()
        .sorted(Comparator.comparing(keys::get, Comparator.nullsFirst(OclValues::compare)))
        .map(elements::get)
        .toList();
  }

  /** Depth first, from the source on. A body that is null adds nothing, except in USE. */
  private Object closure(Collection<?> source) {
    Set<Object> seen = new HashSet<>();
    List<Object> reached = new ArrayList<>();
    List<Object> pending = evaluator.inOrder(source);
    Collections.reverse(pending);
    while (!pending.isEmpty()) {
      Object next = pending.remove(pending.size() - 1);
      if (!seen.add(OclValues.key(next))) {
        continue;
      }
      reached.add(next);
      Object body = body(next);
      if (body == OclValues.INVALID) {
        return body;
      }
      if (body != null || NodeAnnotations.takesUndefined(loop)) {
        List<Object> steps = CollectionCalls.flatten(evaluator, Collections.singletonList(body));
        Collections.reverse(steps);
        pending.addAll(steps);
      }
      if (reached.size() > MAX_CLOSURE && !(next instanceof EObject)) {
        throw new EvaluationHaltedException(
            "has a closure of more than " + MAX_CLOSURE + " values; does it ever end?");
      }
    }
    return OclValues.distinct(CollectionAlgebra.kind("closure", OclValues.kind(source)), reached);
  }

  private Object iterate(Variable<EClassifier, EParameter> accumulator, List<Object> elements) {
    CollectionKind kind = OclValues.kind(accumulator.getType());
    Object result = evaluator.asKind(evaluator.value(accumulator.getInitExpression()), kind);
    for (int i = 0; i < elements.size() && result != OclValues.INVALID; i++) {
      evaluator.bind(accumulator.getName(), result);
      result = evaluator.asKind(body(elements.get(i)), kind);
    }
    evaluator.unbind(accumulator.getName());
    return result;
  }

  private Object body(Object element) {
    evaluator.bind(loop.getIterator().get(0).getName(), element);
    return evaluator.value(loop.getBody());
  }
}
