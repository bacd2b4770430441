package org.tracts.ocl.eval;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.ocl.expressions.CollectionItem;
import org.eclipse.ocl.expressions.CollectionKind;
import org.eclipse.ocl.expressions.CollectionLiteralExp;
import org.eclipse.ocl.expressions.CollectionLiteralPart;
import org.eclipse.ocl.expressions.CollectionRange;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.tracts.ocl.CollectionAlgebra;
import org.tracts.ocl.NodeAnnotations;
import org.tracts.ocl.OclNumbers;
import org.tracts.ocl.OclTypes;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.Operation;
import org.tracts.ocl.ScalarOperations;

/** The judge's operations on collections, other than iterators. */
record CollectionCalls(Evaluator evaluator) implements CollectionAlgebra<Collection<?>> {

  /** {@code values} are the source and the arguments. */
  Object apply(
      Operation operation, OperationCallExp<EClassifier, EOperation> call, List<Object> values) {
    if (ScalarOperations.makesInvalid(operation, values)) {
      return OclValues.INVALID;
    }
    Collection<?> source = (Collection<?>) values.get(0);
    Object last = values.get(values.size() - 1);
    return switch (operation) {
      case SIZE -> source.size();
      case IS_EMPTY -> source.isEmpty();
      case NOT_EMPTY -> !source.isEmpty();
      case SINGLE -> source.size() == 1 ? source.iterator().next() : OclValues.INVALID;
      case FIRST -> source.isEmpty() ? OclValues.INVALID : source.iterator().next();
      case LAST -> source.isEmpty() ? OclValues.INVALID : list(source).get(source.size() - 1);
      case AS_SET, AS_BAG, AS_SEQUENCE, AS_ORDERED_SET ->
          as(CollectionAlgebra.target(operation), source);
      case FLATTEN, REVERSE, SELECT_BY_KIND, SELECT_BY_TYPE ->
          evaluator.cache.about(source, call, () -> rearranged(operation, source, last));
      case SUM, GREATEST, LEAST, USE_GREATEST, USE_LEAST ->
          evaluator.cache.about(source, call, () -> aggregate(call, source));
      case INCLUDES -> includes(source, last);
      case EXCLUDES -> !includes(source, last);
      case INCLUDES_ALL -> ((Collection<?>) last).stream().allMatch(e -> includes(source, e));
      case EXCLUDES_ALL -> ((Collection<?>) last).stream().noneMatch(e -> includes(source, e));
      case COUNT -> places(source, last).size();
      case INDEX_OF -> {
        List<Integer> places = places(source, last);
        yield places.isEmpty() ? OclValues.INVALID : places.get(0) + 1;
      }
      case AT ->
          OclValues.isSpan(last, last, source.size())
              ? list(source).get((Integer) last - 1)
              : OclValues.INVALID;
      case INSERT_AT, USE_INSERT_AT -> insertAt(operation, source, values.get(1), last);
      case SUB_SEQUENCE, SUB_ORDERED_SET ->
          OclValues.isSpan(values.get(1), last, source.size())
              ? OclValues.collection(
                  kindOf(source), list(source).subList((Integer) values.get(1) - 1, (Integer) last))
              : OclValues.INVALID;
      case PRODUCT -> product(OclTypes.element(call.getType()), source, (Collection<?>) last);
      default ->
          combine(
              operation,
              source,
              operation.takesCollection(1)
                  ? (Collection<?>) last
                  : Collections.singletonList(last));
    };
  }

  private Collection<?> rearranged(Operation operation, Collection<?> source, Object type) {
    List<Object> elements =
        operation == Operation.FLATTEN ? flatten(evaluator, source) : new ArrayList<>(source);
    if (operation == Operation.REVERSE) {
      Collections.reverse(elements);
    } else if (operation != Operation.FLATTEN) {
      elements.removeIf(
          element -> !ScalarOperations.selects(operation, element, (EClassifier) type));
    }
    return OclValues.collection(kindOf(source), elements);
  }

  /** Pivot's {@code max} and {@code min} pass over null, and USE's do not. */
  private static Object aggregate(
      OperationCallExp<EClassifier, EOperation> call, Collection<?> source) {
    Operation operation = Operation.of(call);
    List<?> present = source.stream().filter(Objects::nonNull).toList();
    if (present.size() < source.size()
        && operation != Operation.GREATEST
        && operation != Operation.LEAST) {
      return OclValues.INVALID;
    }
    boolean greatest = operation == Operation.GREATEST || operation == Operation.USE_GREATEST;
    if (present.stream().allMatch(Number.class::isInstance)) {
      List<Number> numbers = present.stream().map(Number.class::cast).toList();
      if (operation == Operation.SUM) {
        return OclNumbers.sum(call, numbers);
      }
      return numbers.isEmpty() ? OclValues.INVALID : OclNumbers.extreme(numbers, greatest);
    }
    if (operation == Operation.SUM || !OclValues.areRanked(call.getType())) {
      return OclValues.INVALID;
    }
    return present.stream()
        .<Object>map(element -> element)
        .reduce((a, b) -> OclValues.compare(a, b) < 0 == greatest ? b : a)
        .orElseThrow();
  }

  /** Pivot moves an element that an OrderedSet has already, and USE leaves it where it is. */
  private Object insertAt(Operation operation, Collection<?> source, Object at, Object element) {
    boolean held = source instanceof Set && includes(source, element);
    if (held && operation == Operation.USE_INSERT_AT) {
      return OclValues.isSpan(at, at, source.size() + 1) ? source : OclValues.INVALID;
    }
    List<Object> elements =
        new ArrayList<>(held ? without(source, Collections.singletonList(element)) : source);
    if (!OclValues.isSpan(at, at, elements.size() + 1)) {
      return OclValues.INVALID;
    }
    elements.add((Integer) at - 1, element);
    return OclValues.collection(kindOf(source), elements);
  }

  private Object product(EClassifier pair, Collection<?> source, Collection<?> other) {
    List<Object> pairs = new ArrayList<>();
    for (Object first : source) {
      evaluator.spendOn(other.size());
      for (Object second : other) {
        Map<String, Object> parts = new HashMap<>();
        parts.put("first", first);
        parts.put("second", second);
        pairs.add(JavaOperations.tuple(pair, parts));
      }
    }
    return OclValues.collection(CollectionKind.SET_LITERAL, pairs);
  }

  @Override
  public CollectionKind kindOf(Collection<?> collection) {
    return OclValues.kind(collection);
  }

  @Override
  public Collection<?> as(CollectionKind kind, Collection<?> collection) {
    return (Collection<?>) evaluator.asKind(collection, kind);
  }

  @Override
  public Collection<?> join(CollectionKind kind, Collection<?> first, Collection<?> second) {
    List<Object> elements = new ArrayList<>(first);
    elements.addAll(OclValues.isOrdered(kind) ? evaluator.inOrder(second) : second);
    return OclValues.distinct(kind, elements);
  }

  @Override
  public Collection<?> without(Collection<?> collection, Collection<?> others) {
    return OclValues.distinct(
        kindOf(collection), collection.stream().filter(e -> !includes(others, e)).toList());
  }

  @Override
  public Collection<?> shared(Collection<?> collection, Collection<?> others) {
    Map<Object, Integer> left = new HashMap<>();
    others.forEach(element -> left.merge(OclValues.key(element), 1, Integer::sum));
    List<Object> elements = new ArrayList<>();
    for (Object element : collection) {
      if (left.merge(OclValues.key(element), -1, Integer::sum) >= 0) {
        elements.add(element);
      }
    }
    return OclValues.distinct(kindOf(collection), elements);
  }

  private boolean includes(Collection<?> source, Object element) {
    if (source instanceof Set && OclValues.isOwnKey(element)) {
      return source.contains(element);
    }
    if (evaluator.cache.isWorthIndexing(source)) {
      return !places(source, element).isEmpty();
    }
    for (Object each : source) {
      if (OclValues.equal(each, element)) {
        return true;
      }
    }
    return false;
  }

  /** Where the elements stand that equal this one. */
  private List<Integer> places(Collection<?> source, Object element) {
    List<?> elements = list(source);
    if (!evaluator.cache.isWorthIndexing(source) || !ValueIndex.canFind(element)) {
      return IntStream.range(0, elements.size())
          .filter(i -> OclValues.equal(elements.get(i), element))
          .boxed()
          .toList();
    }
    ValueIndex index =
        (ValueIndex) evaluator.cache.about(source, ValueIndex.class, () -> ValueIndex.of(elements));
    return index.find(element);
  }

  private List<?> list(Collection<?> source) {
    return source instanceof List<?> list
        ? list
        : (List<?>) evaluator.cache.about(source, List.class, () -> new ArrayList<>(source));
  }

  static List<Object> flatten(Evaluator evaluator, Collection<?> nested) {
    List<Object> flat = new ArrayList<>();
    for (Object element : nested) {
      if (element instanceof Collection<?> inner) {
        flat.addAll(flatten(evaluator, evaluator.inOrder(inner)));
      } else {
        flat.add(element);
      }
    }
    return flat;
  }

  /** A range with an undefined end is invalid, and a long one counts against the steps. */
  Object literal(CollectionLiteralExp<EClassifier> literal) {
    List<Object> elements = new ArrayList<>();
    for (CollectionLiteralPart<EClassifier> part : literal.getPart()) {
      if (part instanceof CollectionRange<EClassifier> range) {
        if (!(evaluator.value(range.getFirst()) instanceof Number first
            && evaluator.value(range.getLast()) instanceof Number last)) {
          return OclValues.INVALID;
        }
        BigInteger end = OclNumbers.whole(last);
        for (BigInteger n = OclNumbers.whole(first);
            n.compareTo(end) <= 0;
            n = n.add(BigInteger.ONE)) {
          evaluator.spendOn(1);
          elements.add(OclNumbers.of(n));
        }
      } else {
        Object element = evaluator.value(((CollectionItem<EClassifier>) part).getItem());
        if (element == OclValues.INVALID) {
          return element;
        }
        if (element != null || !NodeAnnotations.isImplicitSet(literal)) {
          elements.add(element);
        }
      }
    }
    return OclValues.collection(literal.getKind(), elements);
  }
}
