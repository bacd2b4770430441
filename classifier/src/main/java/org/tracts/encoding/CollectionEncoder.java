package org.tracts.encoding;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import kodkod.engine.bool.BooleanValue;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.ocl.expressions.CollectionKind;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.tracts.circuit.BitVector;
import org.tracts.circuit.Gates;
import org.tracts.collect.Lists;
import org.tracts.encoding.Shape.Item;
import org.tracts.encoding.Shape.Items;
import org.tracts.ocl.CollectionAlgebra;
import org.tracts.ocl.OclNumbers;
import org.tracts.ocl.OclTypes;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.Operation;
import org.tracts.ocl.ScalarOperations;
import org.tracts.universe.Atom;

/** The operations on collections, other than iterators. */
final class CollectionEncoder {
  private static final CollectionKind SEQUENCE = CollectionKind.SEQUENCE_LITERAL;

  private final EncodingContext context;
  private final Gates gates;
  private final LogicEncoder logic;
  private final ScalarSymbols scalars;
  private final CollectionSymbols collections;
  private final SequenceEncoder sequences;

  CollectionEncoder(EncodingContext context) {
    this.context = context;
    this.gates = context.gates();
    this.logic = context.logic();
    this.scalars = context.scalars();
    this.collections = context.collections();
    this.sequences = new SequenceEncoder(context);
  }

  SymbolicValue apply(
      OperationCallExp<EClassifier, EOperation> call, List<SymbolicValue> operands) {
    Operation operation = Operation.of(call);
    Items items = collections.items(operands.get(0));
    SymbolicValue result =
        operands.size() == 1
            ? alone(call, items)
            : with(operation, items, operands.get(1), operands.get(operands.size() - 1));
    return logic.guarded(operation, result, operands);
  }

  private SymbolicValue alone(OperationCallExp<EClassifier, EOperation> call, Items items) {
    Operation operation = Operation.of(call);
    return switch (operation) {
      case SIZE -> scalars.whole(collections.size(items));
      case IS_EMPTY -> logic.of(gates.not(gates.any(items.presence())));
      case NOT_EMPTY -> logic.of(gates.any(items.presence()));
      case AS_SET, AS_BAG, AS_SEQUENCE, AS_ORDERED_SET ->
          SymbolicValue.of(collections.as(CollectionAlgebra.target(operation), items));
      case FLATTEN ->
          SymbolicValue.of(
              collections.as(
                  items.kind(),
                  collections.as(SEQUENCE, collections.flat(SymbolicValue.of(items)))));
      case REVERSE ->
          SymbolicValue.of(new Items(items.kind(), items.items(), items.order().reversed()));
      case FIRST -> sequences.end(items, true);
      case LAST -> sequences.end(items, false);
      case SINGLE ->
          logic.unless(
              gates.not(collections.size(items).equalTo(1)),
              Gates.FALSE,
              context.merger().select(items.items()));
      case SUM ->
          withoutNull(
              items, OclTypes.isInteger(call.getType()) ? integerSum(items) : realSum(call, items));
      case GREATEST, LEAST ->
          extreme(
              call,
              collections.without(items, collections.single(SymbolicValue.NULL)),
              operation == Operation.GREATEST);
      case USE_GREATEST, USE_LEAST ->
          withoutNull(items, extreme(call, items, operation == Operation.USE_GREATEST));
      default ->
          throw new UnencodableException(
              "'" + call.getReferredOperation().getName() + "' has no encoding");
    };
  }

  /** {@code first} and {@code last} are arguments, and the same where there is one. */
  private SymbolicValue with(
      Operation operation, Items items, SymbolicValue first, SymbolicValue last) {
    SymbolicValue element = collections.element(last);
    return switch (operation) {
      case INCLUDES -> logic.of(collections.includes(items, element));
      case EXCLUDES -> logic.of(gates.not(collections.includes(items, element)));
      case COUNT -> scalars.whole(collections.count(items, element));
      case INDEX_OF -> sequences.indexOf(items, element);
      case INCLUDES_ALL -> logic.of(collections.includesAll(items, collections.items(last)));
      case EXCLUDES_ALL ->
          logic.of(
              gates.all(
                  collections.items(last).items(),
                  item ->
                      gates.not(
                          gates.and(item.present(), collections.includes(items, item.value())))));
      case AT -> sequences.at(items, scalars.vector(last.shape));
      case INSERT_AT ->
          sequences.insertAt(
              OclValues.isUnique(items.kind())
                  ? collections.without(items, collections.single(element))
                  : items,
              scalars.vector(first.shape),
              element,
              Gates.TRUE);
      case USE_INSERT_AT ->
          sequences.insertAt(
              items,
              scalars.vector(first.shape),
              element,
              OclValues.isUnique(items.kind())
                  ? gates.not(collections.includes(items, element))
                  : Gates.TRUE);
      case SUB_SEQUENCE, SUB_ORDERED_SET ->
          sequences.part(items, scalars.vector(first.shape), scalars.vector(last.shape));
      case SELECT_BY_KIND, SELECT_BY_TYPE -> SymbolicValue.of(ofType(operation, items, last));
      case PRODUCT -> SymbolicValue.of(product(items, collections.items(last)));
      default -> {
        Items others =
            operation.takesCollection(1) ? collections.items(last) : collections.single(element);
        yield SymbolicValue.of(collections.combine(operation, items, others));
      }
    };
  }

  private Items product(Items items, Items others) {
    List<Item> pairs = new ArrayList<>();
    for (Item first : collections.as(CollectionKind.SET_LITERAL, items).items()) {
      for (Item second : collections.as(CollectionKind.SET_LITERAL, others).items()) {
        Shape pair =
            new Shape.Tuple(
                new TreeMap<>(Map.of("first", first.value(), "second", second.value())));
        pairs.add(new Item(gates.and(first.present(), second.present()), SymbolicValue.of(pair)));
      }
    }
    return collections.of(CollectionKind.SET_LITERAL, pairs, ItemOrder.LISTED);
  }

  private Items ofType(Operation operation, Items items, SymbolicValue type) {
    EClassifier wanted = (EClassifier) scalars.cases(type.shape).keySet().iterator().next();
    UnaryOperator<Object> instance =
        value -> value instanceof Atom atom ? context.cache().instance(atom.type()) : value;
    Predicate<Object> fits =
        value -> ScalarOperations.selects(operation, instance.apply(value), wanted);
    return collections.where(
        items,
        i -> {
          SymbolicValue value = items.items().get(i).value();
          BooleanValue ifNull = Gates.of(fits.test(null));
          return gates.choose(
              value.isNull, ifNull, gates.anyWhere(scalars.cases(value.shape), fits));
        });
  }

  private SymbolicValue withoutNull(Items items, SymbolicValue result) {
    return logic.unless(
        Item.some(gates, items.items(), value -> value.isNull), Gates.FALSE, result);
  }

  private SymbolicValue integerSum(Items items) {
    List<BitVector> terms =
        Lists.map(items.items(), item -> scalars.vector(item.value().shape).onlyIf(item.present()));
    return scalars.whole(BitVector.sum(gates, terms));
  }

  /** The partial sums are exact, as the judge's are. */
  private SymbolicValue realSum(OperationCallExp<EClassifier, EOperation> call, Items items) {
    long steps = 0;
    Map<BigDecimal, BooleanValue> sums = Map.of(BigDecimal.ZERO, Gates.TRUE);
    for (Item item : items.items()) {
      Map<Object, BooleanValue> values = scalars.cases(item.value().shape);
      if (!values.keySet().stream()
          .allMatch(v -> v instanceof Number n && OclNumbers.isFinite(n))) {
        throw new UnencodableException("it adds what may be no finite number");
      }
      steps += (long) sums.size() * values.size();
      if (steps > ScalarSymbols.MAX_CASES) {
        throw new UnencodableException("it would take too many cases");
      }
      Map<BigDecimal, BooleanValue> next = new TreeMap<>();
      for (BigDecimal sum : sums.keySet()) {
        next.merge(sum, gates.andNot(sums.get(sum), item.present()), gates::or);
        for (Object value : values.keySet()) {
          BooleanValue way = gates.and(sums.get(sum), item.present(), values.get(value));
          next.merge(sum.add(OclNumbers.exact((Number) value)), way, gates::or);
        }
      }
      next.values().removeIf(guard -> guard == Gates.FALSE);
      sums = next;
    }
    return context
        .merger()
        .select(Item.of(sums, sum -> scalars.constant(OclNumbers.total(call, sum))));
  }

  private SymbolicValue extreme(
      OperationCallExp<EClassifier, EOperation> call, Items items, boolean greatest) {
    Stream<Shape> shapes =
        items.items().stream().map(item -> item.value().shape).filter(shape -> shape != Shape.NONE);
    if (!OclValues.areRanked(call.getType())
        || shapes.map(scalars::isInteger).distinct().count() > 1) {
      throw new UnencodableException("it ranks integers among other values");
    }
    SymbolicValue best = SymbolicValue.NULL;
    for (Item item : items.items()) {
      Shape value = item.value().shape;
      BooleanValue better =
          greatest ? context.less(best.shape, value) : context.less(value, best.shape);
      BooleanValue taken = gates.and(item.present(), gates.or(best.isNull, better));
      best = context.merger().choose(taken, item.value(), best);
    }
    return logic.unless(best.isNull, Gates.FALSE, best);
  }
}
