package org.tracts.encoder;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import kodkod.engine.bool.BooleanValue;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.ocl.expressions.CollectionKind;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.tracts.circuit.Gates;
import org.tracts.circuit.Word;
import org.tracts.encoder.Shape.Item;
import org.tracts.encoder.Shape.Items;
import org.tracts.ocl.Combinations;
import org.tracts.ocl.Numbers;
import org.tracts.ocl.Operation;
import org.tracts.ocl.Operations;
import org.tracts.ocl.Values;
import org.tracts.universe.Atom;

/** The operations on collections, other than iterators. */
final class CollectionOperations {
  private static final CollectionKind SEQUENCE = CollectionKind.SEQUENCE_LITERAL;

  private final Algebra algebra;
  private final Gates gates;
  private final Logic logic;
  private final Scalars scalars;
  private final Bags bags;
  private final Sequences sequences;

  CollectionOperations(Algebra algebra) {
    this.algebra = algebra;
    this.gates = algebra.gates();
    this.logic = algebra.logic();
    this.scalars = algebra.scalars();
    this.bags = algebra.bags();
    this.sequences = new Sequences(algebra);
  }

  Sym apply(OperationCallExp<EClassifier, EOperation> call, List<Sym> operands) {
    Operation operation = Operation.of(call);
    Items items = bags.items(operands.get(0));
    Sym result =
        operands.size() == 1
            ? alone(call, items)
            : with(operation, items, operands.get(1), operands.get(operands.size() - 1));
    return logic.guarded(operation, result, operands);
  }

  private Sym alone(OperationCallExp<EClassifier, EOperation> call, Items items) {
    Operation operation = Operation.of(call);
    return switch (operation) {
      case SIZE -> scalars.whole(bags.size(items));
      case IS_EMPTY -> logic.of(gates.not(gates.any(items.presence())));
      case NOT_EMPTY -> logic.of(gates.any(items.presence()));
      case AS_SET, AS_BAG, AS_SEQUENCE, AS_ORDERED_SET ->
          Sym.of(bags.as(Combinations.target(operation), items));
      case FLATTEN -> Sym.of(bags.as(items.kind(), bags.as(SEQUENCE, bags.flat(Sym.of(items)))));
      case REVERSE -> Sym.of(new Items(items.kind(), items.items(), items.order().reversed()));
      case FIRST -> sequences.end(items, true);
      case LAST -> sequences.end(items, false);
      case SINGLE ->
          logic.unless(
              gates.not(bags.size(items).equalTo(1)),
              Gates.FALSE,
              algebra.choices().select(items.items()));
      case SUM ->
          withoutNull(
              items,
              Operations.isInteger(call.getType()) ? integerSum(items) : realSum(call, items));
      case GREATEST, LEAST ->
          extreme(
              call, bags.without(items, bags.single(Sym.NULL)), operation == Operation.GREATEST);
      case USE_GREATEST, USE_LEAST ->
          withoutNull(items, extreme(call, items, operation == Operation.USE_GREATEST));
      default ->
          throw new Unencodable("'" + call.getReferredOperation().getName() + "' has no encoding");
    };
  }

  /** {@code first} and {@code last} are arguments, and the same where there is one. */
  private Sym with(Operation operation, Items items, Sym first, Sym last) {
    Sym element = bags.element(last);
    return switch (operation) {
      case INCLUDES -> logic.of(bags.includes(items, element));
      case EXCLUDES -> logic.of(gates.not(bags.includes(items, element)));
      case COUNT -> scalars.whole(Word.count(gates, bags.matches(items, element)));
      case INDEX_OF -> sequences.indexOf(items, element);
      case INCLUDES_ALL -> logic.of(bags.includesAll(items, bags.items(last)));
      case EXCLUDES_ALL ->
          logic.of(
              gates.all(
                  bags.items(last).items(),
                  item ->
                      gates.not(gates.and(item.present(), bags.includes(items, item.value())))));
      case AT -> sequences.at(items, scalars.word(last.shape));
      case INSERT_AT ->
          sequences.insertAt(
              Values.isUnique(items.kind()) ? bags.without(items, bags.single(element)) : items,
              scalars.word(first.shape),
              element,
              Gates.TRUE);
      case USE_INSERT_AT ->
          sequences.insertAt(
              items,
              scalars.word(first.shape),
              element,
              Values.isUnique(items.kind())
                  ? gates.not(bags.includes(items, element))
                  : Gates.TRUE);
      case SUB_SEQUENCE, SUB_ORDERED_SET ->
          sequences.part(items, scalars.word(first.shape), scalars.word(last.shape));
      case SELECT_BY_KIND, SELECT_BY_TYPE -> Sym.of(ofType(operation, items, last));
      case PRODUCT -> Sym.of(product(items, bags.items(last)));
      default ->
          Sym.of(
              bags.combine(
                  operation,
                  items,
                  operation.takesCollection(1) ? bags.items(last) : bags.single(element)));
    };
  }

  private Items product(Items items, Items others) {
    List<Item> pairs = new ArrayList<>();
    for (Item first : bags.as(CollectionKind.SET_LITERAL, items).items()) {
      for (Item second : bags.as(CollectionKind.SET_LITERAL, others).items()) {
        Shape pair =
            new Shape.Tuple(
                new TreeMap<>(Map.of("first", first.value(), "second", second.value())));
        pairs.add(new Item(gates.and(first.present(), second.present()), Sym.of(pair)));
      }
    }
    return bags.of(CollectionKind.SET_LITERAL, pairs, Order.LISTED);
  }

  private Items ofType(Operation operation, Items items, Sym type) {
    EClassifier wanted = (EClassifier) scalars.cases(type.shape).keySet().iterator().next();
    Predicate<Object> fits =
        value ->
            Operations.selects(
                operation,
                value instanceof Atom atom ? algebra.library().specimen(atom.type()) : value,
                wanted);
    return bags.where(
        items,
        i -> {
          Sym value = items.items().get(i).value();
          return gates.choose(
              value.isNull,
              Gates.of(fits.test(null)),
              gates.any(
                  scalars.cases(value.shape).entrySet(),
                  e -> fits.test(e.getKey()) ? e.getValue() : Gates.FALSE));
        });
  }

  private Sym withoutNull(Items items, Sym result) {
    return logic.unless(
        gates.any(items.items(), item -> gates.and(item.present(), item.value().isNull)),
        Gates.FALSE,
        result);
  }

  private Sym integerSum(Items items) {
    return scalars.whole(
        Word.sum(
            gates,
            items.items().stream()
                .map(item -> scalars.word(item.value().shape).onlyIf(item.present()))
                .toList()));
  }

  /** The partial sums are exact, as the judge's are. */
  private Sym realSum(OperationCallExp<EClassifier, EOperation> call, Items items) {
    long steps = 0;
    Map<BigDecimal, BooleanValue> sums = Map.of(BigDecimal.ZERO, Gates.TRUE);
    for (Item item : items.items()) {
      Map<Object, BooleanValue> values = scalars.cases(item.value().shape);
      if (!values.keySet().stream().allMatch(v -> v instanceof Number n && Numbers.isFinite(n))) {
        throw new Unencodable("it adds what may be no finite number");
      }
      steps += (long) sums.size() * values.size();
      if (steps > Scalars.MAX_CASES) {
        throw new Unencodable("it would take too many cases");
      }
      Map<BigDecimal, BooleanValue> next = new TreeMap<>();
      sums.forEach(
          (sum, reached) -> {
            next.merge(sum, gates.andNot(reached, item.present()), gates::or);
            values.forEach(
                (value, guard) ->
                    next.merge(
                        sum.add(Numbers.exact((Number) value)),
                        gates.and(reached, item.present(), guard),
                        gates::or));
          });
      next.values().removeIf(guard -> guard == Gates.FALSE);
      sums = next;
    }
    List<Item> branches = new ArrayList<>();
    sums.forEach(
        (sum, reached) ->
            branches.add(new Item(reached, scalars.constant(Numbers.total(call, sum)))));
    return algebra.choices().select(branches);
  }

  private Sym extreme(
      OperationCallExp<EClassifier, EOperation> call, Items items, boolean greatest) {
    if (!Values.areRanked(call.getType())
        || items.items().stream()
                .map(Item::value)
                .filter(v -> v.shape != Shape.NONE)
                .map(v -> scalars.isInteger(v.shape))
                .distinct()
                .count()
            > 1) {
      throw new Unencodable("it ranks integers among other values");
    }
    Sym best = Sym.NULL;
    for (Item item : items.items()) {
      Shape value = item.value().shape;
      BooleanValue better =
          greatest ? algebra.less(best.shape, value) : algebra.less(value, best.shape);
      best =
          algebra
              .choices()
              .choose(gates.and(item.present(), gates.or(best.isNull, better)), item.value(), best);
    }
    return logic.unless(best.isNull, Gates.FALSE, best);
  }
}
