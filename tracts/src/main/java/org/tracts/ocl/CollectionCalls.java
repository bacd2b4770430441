package org.tracts.ocl;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.eclipse.ocl.util.CollectionUtil;
import org.eclipse.ocl.utilities.PredefinedType;

/** The operations on collections that depend on order, on numbers, on an index or on a search. */
final class CollectionCalls {
  static final Set<Integer> CODES =
      Set.of(
          PredefinedType.AS_SET,
          PredefinedType.AS_BAG,
          PredefinedType.AS_SEQUENCE,
          PredefinedType.AS_ORDERED_SET,
          PredefinedType.FLATTEN,
          PredefinedType.SUM,
          PredefinedType.MAX,
          PredefinedType.MIN,
          PredefinedType.LAST,
          PredefinedType.UNION,
          PredefinedType.INTERSECTION,
          PredefinedType.INCLUDES,
          PredefinedType.EXCLUDES,
          PredefinedType.INCLUDES_ALL,
          PredefinedType.EXCLUDES_ALL,
          PredefinedType.COUNT,
          PredefinedType.INDEX_OF,
          PredefinedType.AT,
          PredefinedType.INSERT_AT,
          PredefinedType.SUB_SEQUENCE,
          PredefinedType.SUB_ORDERED_SET);

  private final Evaluator evaluator;
  private final OperationCallExp<EClassifier, EOperation> call;
  private final Collection<?> source;

  private CollectionCalls(
      Evaluator evaluator, OperationCallExp<EClassifier, EOperation> call, Collection<?> source) {
    this.evaluator = evaluator;
    this.call = call;
    this.source = source;
  }

  /** {@code values} are the source and the arguments. The caller converts the result's kind. */
  static Object apply(
      Evaluator evaluator, OperationCallExp<EClassifier, EOperation> call, List<Object> values) {
    if (!(values.get(0) instanceof Collection<?> source) || values.contains(Values.INVALID)) {
      return Values.INVALID;
    }
    CollectionCalls on = new CollectionCalls(evaluator, call, source);
    return values.size() == 1
        ? evaluator.memo.about(source, call, on::alone)
        : on.with(values.get(1), values.get(values.size() - 1));
  }

  private Object alone() {
    return switch (call.getOperationCode()) {
      case PredefinedType.AS_SET, PredefinedType.AS_BAG -> source;
      case PredefinedType.AS_SEQUENCE, PredefinedType.AS_ORDERED_SET -> evaluator.inOrder(source);
      case PredefinedType.FLATTEN ->
          CollectionUtil.createNewCollection(Values.kind(source), flatten(evaluator, source));
      case PredefinedType.LAST -> source.isEmpty() ? Values.INVALID : CollectionUtil.last(source);
      default -> source.stream().anyMatch(Objects::isNull) ? Values.INVALID : aggregate();
    };
  }

  private Object aggregate() {
    boolean greatest = call.getOperationCode() == PredefinedType.MAX;
    boolean numeric = source.stream().allMatch(Number.class::isInstance);
    if (!numeric && call.getOperationCode() == PredefinedType.SUM) {
      return Values.INVALID;
    }
    if (!numeric) {
      return source.stream()
          .<Object>map(element -> element)
          .reduce((a, b) -> Values.compare(a, b) < 0 == greatest ? b : a)
          .orElseThrow();
    }
    List<Number> numbers = source.stream().map(Number.class::cast).toList();
    if (call.getOperationCode() == PredefinedType.SUM) {
      return Numbers.sum(call, numbers);
    }
    return numbers.isEmpty() ? null : Numbers.extreme(numbers, greatest);
  }

  private Object with(Object first, Object last) {
    return switch (call.getOperationCode()) {
      case PredefinedType.INCLUDES -> includes(first);
      case PredefinedType.EXCLUDES -> !includes(first);
      case PredefinedType.COUNT -> places(first).size();
      case PredefinedType.INDEX_OF -> {
        List<Integer> places = places(first);
        yield places.isEmpty() ? Values.INVALID : places.get(0) + 1;
      }
      case PredefinedType.AT ->
          isSpan(first, first, source.size()) ? list().get((Integer) first - 1) : Values.INVALID;
      case PredefinedType.INSERT_AT ->
          isSpan(first, first, source.size() + 1)
              ? CollectionUtil.insertAt(new ArrayList<Object>(source), (Integer) first, last)
              : Values.INVALID;
      case PredefinedType.SUB_SEQUENCE, PredefinedType.SUB_ORDERED_SET ->
          isSpan(first, last, source.size())
              ? new ArrayList<>(list().subList((Integer) first - 1, (Integer) last))
              : Values.INVALID;
      default -> first instanceof Collection<?> other ? combine(other) : Values.INVALID;
    };
  }

  private Object combine(Collection<?> other) {
    if (call.getOperationCode() == PredefinedType.INCLUDES_ALL) {
      return other.stream().allMatch(this::includes);
    }
    if (call.getOperationCode() == PredefinedType.EXCLUDES_ALL) {
      return other.stream().noneMatch(this::includes);
    }
    List<Object> elements = evaluator.inOrder(source);
    if (call.getOperationCode() == PredefinedType.UNION) {
      elements.addAll(evaluator.inOrder(other));
    } else {
      Map<Object, Integer> left = new HashMap<>();
      other.forEach(element -> left.merge(element, 1, Integer::sum));
      elements.removeIf(element -> left.merge(element, -1, Integer::sum) < 0);
    }
    return elements;
  }

  private boolean includes(Object element) {
    boolean hashed = source instanceof Set && !(element instanceof Number);
    return hashed || element instanceof Collection
        ? source.contains(element)
        : !places(element).isEmpty();
  }

  /** Where the elements stand that equal this one. */
  private List<Integer> places(Object element) {
    List<?> elements = list();
    if (!evaluator.memo.isWorthIndexing(source) || !Index.canFind(element)) {
      return IntStream.range(0, elements.size())
          .filter(i -> Values.equal(elements.get(i), element))
          .boxed()
          .toList();
    }
    Index index = (Index) evaluator.memo.about(source, Index.class, () -> Index.of(elements));
    return index.find(element);
  }

  private List<?> list() {
    return source instanceof List<?> list
        ? list
        : (List<?>) evaluator.memo.about(source, List.class, () -> new ArrayList<>(source));
  }

  /** Whether the two are positions, counted from 1, and the first is not after the last. */
  static boolean isSpan(Object first, Object last, int size) {
    return first instanceof Integer from
        && last instanceof Integer to
        && 1 <= from
        && from <= to
        && to <= size;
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
}
