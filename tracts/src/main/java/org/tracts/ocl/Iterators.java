package org.tracts.ocl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
import org.eclipse.ocl.util.CollectionUtil;
import org.eclipse.ocl.utilities.PredefinedType;

/**
 * One run of an iterator, as the OCL standard defines it. Classic Eclipse OCL stops at the first
 * undefined body that it meets, so on a set its answer changes from one run to the next.
 */
final class Iterators {
  /** A closure over numbers or strings may never end. */
  private static final int MAX_CLOSURE = 1_000_000;

  /**
   * What can be told of an iterator before it runs.
   *
   * @param selfContained whether its source alone decides its value
   */
  record Plan(boolean selfContained, Optional<Join> join) {
    static Plan of(LoopExp<EClassifier, EParameter> loop, Definitions definitions) {
      boolean selfContained =
          !(loop instanceof IterateExp)
              && loop.getIterator().stream()
                  .map(Variable::getName)
                  .toList()
                  .containsAll(Expression.freeVariables(loop.getBody()));
      return new Plan(selfContained, Join.of(loop, definitions));
    }
  }

  private final Evaluator evaluator;
  private final LoopExp<EClassifier, EParameter> loop;
  private final Plan plan;

  Iterators(Evaluator evaluator, LoopExp<EClassifier, EParameter> loop, Plan plan) {
    this.evaluator = evaluator;
    this.loop = loop;
    this.plan = plan;
  }

  Object evaluate() {
    try {
      if (source() instanceof Collection<?> source) {
        return plan.selfContained()
            ? evaluator.memo.about(source, Map.entry(loop, evaluator.home()), () -> over(source))
            : over(source);
      }
      return Values.INVALID;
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
    if (!(evaluator.value(operands.get(0)) instanceof Collection<?> given)) {
      return Values.INVALID;
    }
    Collection<?> whole =
        Marks.isSafe(loop)
            ? (Collection<?>)
                evaluator.memo.about(
                    given, Marks.class, () -> CollectionUtil.excluding(given, null))
            : given;
    Collection<?> source = joins ? narrow(whole) : whole;
    if (operands.size() == 1) {
      return source;
    }
    Object excluded = evaluator.value(operands.get(1));
    return excluded == Values.INVALID
        ? excluded
        : evaluator.asKind(
            CollectionUtil.excluding(source, excluded), Values.kind(loop.getSource().getType()));
  }

  private static boolean isExcluding(OCLExpression<EClassifier> node) {
    return node instanceof OperationCallExp<EClassifier, ?> call
        && call.getOperationCode() == PredefinedType.EXCLUDING;
  }

  private Collection<?> narrow(Collection<?> source) {
    return plan.join().isPresent() && evaluator.memo.isWorthIndexing(source)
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
      result = Values.isUndefined(body) ? Values.INVALID : result;
    }
    return result;
  }

  /** The iterators that are invalid if any body is. */
  private Object strict(Collection<?> source) {
    boolean takesNull = loop.getName().startsWith("collect") || loop.getName().equals("isUnique");
    boolean readsOrder = loop.getName().equals("any") || loop.getName().equals("sortedBy");
    List<Object> elements = readsOrder ? evaluator.inOrder(source) : new ArrayList<>(source);
    List<Object> bodies = new ArrayList<>();
    for (Object element : elements) {
      Object body = body(element);
      if (body == Values.INVALID || body == null && !takesNull) {
        return Values.INVALID;
      }
      bodies.add(body);
    }
    CollectionKind kind = Values.kind(source);
    CollectionKind collected =
        Values.isOrdered(kind) ? CollectionKind.SEQUENCE_LITERAL : CollectionKind.BAG_LITERAL;
    return switch (loop.getName()) {
      case "select" -> CollectionUtil.createNewCollection(kind, where(elements, bodies, true));
      case "reject" -> CollectionUtil.createNewCollection(kind, where(elements, bodies, false));
      case "one" -> where(elements, bodies, true).size() == 1;
      case "any" -> bodies.contains(true) ? elements.get(bodies.indexOf(true)) : null;
      case "isUnique" -> new HashSet<>(bodies).size() == bodies.size();
      case "collectNested" -> CollectionUtil.createNewCollection(collected, bodies);
      case "collect" ->
          CollectionUtil.createNewCollection(collected, CollectionCalls.flatten(evaluator, bodies));
      case "sortedBy" ->
          bodies.stream().anyMatch(Numbers::isNaN) ? Values.INVALID : sorted(elements, bodies);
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
        .sorted((one, other) -> Values.compare(keys.get(one), keys.get(other)))
        .map(elements::get)
        .toList();
  }

  private Object closure(Collection<?> source) {
    Set<Object> reached = new LinkedHashSet<>();
    Deque<Object> pending = new ArrayDeque<>();
    for (Object start : evaluator.inOrder(source)) {
      if (start != null && Marks.isReflexive(loop)) {
        pending.push(start);
      } else if (start != null && !expand(start, pending)) {
        return Values.INVALID;
      }
      while (!pending.isEmpty()) {
        Object next = pending.pop();
        if (reached.add(next) && !expand(next, pending)) {
          return Values.INVALID;
        }
        if (reached.size() > MAX_CLOSURE && !(next instanceof EObject)) {
          throw new EvaluationHaltedException(
              "has a closure of more than " + MAX_CLOSURE + " values; does it ever end?");
        }
      }
    }
    return reached;
  }

  private boolean expand(Object element, Deque<Object> pending) {
    Object body = body(element);
    List<Object> next = CollectionCalls.flatten(evaluator, Collections.singletonList(body));
    Collections.reverse(next);
    next.stream().filter(Objects::nonNull).forEach(pending::push);
    return body != Values.INVALID;
  }

  private Object iterate(Variable<EClassifier, EParameter> accumulator, List<Object> elements) {
    CollectionKind kind = Values.kind(accumulator.getType());
    Object result = evaluator.asKind(evaluator.value(accumulator.getInitExpression()), kind);
    for (Object element : elements) {
      evaluator.bind(accumulator.getName(), result);
      result = evaluator.asKind(body(element), kind);
    }
    evaluator.unbind(accumulator.getName());
    return result;
  }

  private Object body(Object element) {
    evaluator.bind(loop.getIterator().get(0).getName(), element);
    return evaluator.value(loop.getBody());
  }
}
