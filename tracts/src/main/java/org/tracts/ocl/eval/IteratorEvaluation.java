package org.tracts.ocl.eval;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.ocl.EvaluationHaltedException;
import org.eclipse.ocl.expressions.CollectionKind;
import org.eclipse.ocl.expressions.IterateExp;
import org.eclipse.ocl.expressions.LoopExp;
import org.eclipse.ocl.expressions.Variable;
import org.tracts.collect.ArraySet;
import org.tracts.collect.Lists;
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

  /** The iterators that give a collection are {@code OTHER}, but for a closure. */
  enum Kind {
    ITERATE,
    FOR_ALL,
    EXISTS,
    CLOSURE,
    ANY,
    ONE,
    IS_UNIQUE,
    OTHER
  }

  /**
   * What can be told of an iterator before it runs.
   *
   * @param selfContained whether its source alone decides its value
   */
  record Plan(
      LoopExp<EClassifier, ?> loop,
      String name,
      Kind kind,
      List<String> variables,
      boolean selfContained,
      boolean takesNull,
      Optional<HashJoin> join) {
    static Plan of(LoopExp<EClassifier, ?> loop, Definitions definitions) {
      return definitions.analysis(loop, Plan.class, Plan::analyse);
    }

    private static Plan analyse(LoopExp<EClassifier, ?> loop, Definitions definitions) {
      List<String> variables = Lists.map(loop.getIterator(), Variable::getName);
      boolean selfContained =
          !(loop instanceof IterateExp)
              && variables.containsAll(Expression.freeVariables(loop.getBody()));
      String name = loop instanceof IterateExp ? "iterate" : loop.getName();
      boolean takesNull =
          name.startsWith("collect")
              || name.equals("isUnique")
              || NodeAnnotations.takesUndefined(loop);
      Kind kind =
          switch (name) {
            case "iterate" -> Kind.ITERATE;
            case "forAll" -> Kind.FOR_ALL;
            case "exists" -> Kind.EXISTS;
            case "closure" -> Kind.CLOSURE;
            case "any" -> Kind.ANY;
            case "one" -> Kind.ONE;
            case "isUnique" -> Kind.IS_UNIQUE;
            default -> Kind.OTHER;
          };
      return new Plan(
          loop, name, kind, variables, selfContained, takesNull, HashJoin.of(loop, definitions));
    }
  }

  private final Evaluator evaluator;
  private final CompiledNode node;
  private final LoopExp<EClassifier, ?> loop;
  private final Plan plan;

  IteratorEvaluation(Evaluator evaluator, CompiledNode node) {
    this.evaluator = evaluator;
    this.node = node;
    this.plan = node.plan;
    this.loop = plan.loop();
  }

  Object evaluate() {
    try {
      if (source() instanceof Collection<?> source) {
        return plan.selfContained() && evaluator.cache.isWorthIndexing(source)
            ? evaluator.cache.get(source, Map.entry(loop, evaluator.home()), () -> over(source))
            : over(source);
      }
      return OclValues.INVALID;
    } finally {
      for (int i = 0; i < plan.variables().size(); i++) {
        evaluator.unbind(plan.variables().get(i));
      }
    }
  }

  /** With one variable, the elements that can matter; with more, all. */
  private Object source() {
    boolean joins = plan.join().isPresent() && plan.variables().size() == 1;
    // The index of 'all' serves for each 'all->excluding(self)'.
    CompiledNode from = node.parts[0];
    boolean excludes = joins && from.operation == Operation.EXCLUDING && !from.safe;
    if (!(evaluator.source(node, excludes ? from.parts[0] : from) instanceof Collection<?> whole)) {
      return OclValues.INVALID;
    }
    Collection<?> source = joins ? narrow(whole) : whole;
    if (!excludes) {
      return source;
    }
    Object excluded = evaluator.value(from.parts[1]);
    return excluded == OclValues.INVALID ? excluded : evaluator.excluding(source, excluded);
  }

  private Collection<?> narrow(Collection<?> source) {
    return plan.join().isPresent() && evaluator.cache.isWorthIndexing(source)
        ? plan.join().get().narrow(evaluator, source)
        : source;
  }

  private Object over(Collection<?> source) {
    return switch (plan.kind()) {
      case ITERATE ->
          iterate(((IterateExp<EClassifier, ?>) loop).getResult(), evaluator.inOrder(source));
      case FOR_ALL -> quantify(source, 0, false);
      case EXISTS -> quantify(source, 0, true);
      case CLOSURE -> closure(source);
      case ANY -> any(source);
      case ONE, IS_UNIQUE, OTHER -> strict(source);
    };
  }

  /** One element that gives the {@code decisive} value settles it, whatever the others give. */
  private Object quantify(Collection<?> source, int variable, Boolean decisive) {
    Object result = !decisive;
    boolean inner = variable > 0 && variable + 1 == plan.variables().size();
    Collection<?> elements = inner ? narrow(source) : source;
    elements = evaluator.isWatched() ? evaluator.inOrder(elements) : elements;
    ArraySet<?> set = elements instanceof ArraySet<?> own ? own : null;
    Iterator<?> others = set == null ? elements.iterator() : null;
    String name = plan.variables().get(variable);
    boolean last = variable + 1 == plan.variables().size();
    for (int i = 0; set == null ? others.hasNext() : i < set.size(); i++) {
      evaluator.bind(name, set == null ? others.next() : set.get(i));
      Object body =
          last ? evaluator.value(node.parts[1]) : quantify(source, variable + 1, decisive);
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
    boolean readsOrder =
        evaluator.isWatched() || plan.kind() == Kind.OTHER && plan.name().equals("sortedBy");
    List<Object> elements =
        readsOrder ? evaluator.inOrder(source) : Arrays.asList(source.toArray());
    Object[] values = new Object[elements.size()];
    int held = 0;
    for (int i = 0; i < values.length; i++) {
      Object body = body(elements.get(i));
      if (body == OclValues.INVALID || body == null && !plan.takesNull()) {
        return OclValues.INVALID;
      }
      values[i] = plan.kind() == Kind.IS_UNIQUE ? OclValues.key(body) : body;
      held += Boolean.TRUE.equals(body) ? 1 : 0;
    }
    List<Object> bodies = Arrays.asList(values);
    if (plan.kind() != Kind.OTHER) {
      return plan.kind() == Kind.ONE ? held == 1 : new ArraySet<>(bodies).size() == values.length;
    }
    CollectionKind kind = CollectionAlgebra.kind(plan.name(), OclValues.kind(source));
    return switch (plan.name()) {
      case "select" -> OclValues.distinct(kind, where(elements, bodies, true));
      case "reject" -> OclValues.distinct(kind, where(elements, bodies, false));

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
    List<Object> kept = new ArrayList<>();
    for (int i = 0; i < elements.size(); i++) {
      if (wanted.equals(bodies.get(i))) {
        kept.add(elements.get(i));
      }
    }
    return kept;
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

  private Object iterate(Variable<EClassifier, ?> accumulator, List<Object> elements) {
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
    evaluator.bind(plan.variables().get(0), element);
    return evaluator.value(node.parts[1]);
  }
}
