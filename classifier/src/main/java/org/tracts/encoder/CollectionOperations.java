package org.tracts.encoder;

import static org.eclipse.ocl.utilities.PredefinedType.APPEND;
import static org.eclipse.ocl.utilities.PredefinedType.AS_BAG;
import static org.eclipse.ocl.utilities.PredefinedType.AS_ORDERED_SET;
import static org.eclipse.ocl.utilities.PredefinedType.AS_SEQUENCE;
import static org.eclipse.ocl.utilities.PredefinedType.AS_SET;
import static org.eclipse.ocl.utilities.PredefinedType.AT;
import static org.eclipse.ocl.utilities.PredefinedType.COUNT;
import static org.eclipse.ocl.utilities.PredefinedType.EXCLUDES;
import static org.eclipse.ocl.utilities.PredefinedType.EXCLUDES_ALL;
import static org.eclipse.ocl.utilities.PredefinedType.EXCLUDING;
import static org.eclipse.ocl.utilities.PredefinedType.FIRST;
import static org.eclipse.ocl.utilities.PredefinedType.FLATTEN;
import static org.eclipse.ocl.utilities.PredefinedType.INCLUDES;
import static org.eclipse.ocl.utilities.PredefinedType.INCLUDES_ALL;
import static org.eclipse.ocl.utilities.PredefinedType.INCLUDING;
import static org.eclipse.ocl.utilities.PredefinedType.INDEX_OF;
import static org.eclipse.ocl.utilities.PredefinedType.INSERT_AT;
import static org.eclipse.ocl.utilities.PredefinedType.INTERSECTION;
import static org.eclipse.ocl.utilities.PredefinedType.IS_EMPTY;
import static org.eclipse.ocl.utilities.PredefinedType.LAST;
import static org.eclipse.ocl.utilities.PredefinedType.MAX;
import static org.eclipse.ocl.utilities.PredefinedType.MIN;
import static org.eclipse.ocl.utilities.PredefinedType.MINUS;
import static org.eclipse.ocl.utilities.PredefinedType.NOT_EMPTY;
import static org.eclipse.ocl.utilities.PredefinedType.PREPEND;
import static org.eclipse.ocl.utilities.PredefinedType.PRODUCT;
import static org.eclipse.ocl.utilities.PredefinedType.SELECT_BY_KIND;
import static org.eclipse.ocl.utilities.PredefinedType.SELECT_BY_TYPE;
import static org.eclipse.ocl.utilities.PredefinedType.SIZE;
import static org.eclipse.ocl.utilities.PredefinedType.SUB_ORDERED_SET;
import static org.eclipse.ocl.utilities.PredefinedType.SUB_SEQUENCE;
import static org.eclipse.ocl.utilities.PredefinedType.SUM;
import static org.eclipse.ocl.utilities.PredefinedType.SYMMETRIC_DIFFERENCE;
import static org.eclipse.ocl.utilities.PredefinedType.UNION;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import kodkod.engine.bool.BooleanValue;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.ocl.expressions.CollectionKind;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.eclipse.ocl.expressions.TypeExp;
import org.tracts.circuit.Gates;
import org.tracts.circuit.Word;
import org.tracts.encoder.Shape.Item;
import org.tracts.encoder.Shape.Items;
import org.tracts.model.Features;
import org.tracts.ocl.Numbers;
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
    Sym source = operands.get(0);
    Items items = bags.items(source);
    Sym last = operands.get(operands.size() - 1);
    int code = call.getOperationCode();
    Sym result =
        switch (code) {
          case INCLUDES, EXCLUDES, COUNT, INCLUDING, EXCLUDING, APPEND, PREPEND, INDEX_OF ->
              logic.lenient(withElement(code, items, bags.element(last)), last);
          case INCLUDES_ALL,
              EXCLUDES_ALL,
              UNION,
              INTERSECTION,
              MINUS,
              SYMMETRIC_DIFFERENCE,
              PRODUCT ->
              logic.strict(withCollection(call, items, bags.items(last)), last);
          case AT -> logic.strict(sequences.at(items, scalars.word(last.shape)), last);
          case INSERT_AT ->
              logic.lenient(
                  logic.strict(
                      sequences.insertAt(
                          items, scalars.word(operands.get(1).shape), bags.element(last)),
                      operands.get(1)),
                  last);
          case SUB_SEQUENCE, SUB_ORDERED_SET ->
              logic.strict(
                  sequences.part(
                      items, scalars.word(operands.get(1).shape), scalars.word(last.shape)),
                  operands.get(1),
                  last);
          case SELECT_BY_KIND, SELECT_BY_TYPE -> Sym.of(ofType(call, items));
          default -> alone(call, items);
        };
    return logic.strict(result, source);
  }

  private Sym alone(OperationCallExp<EClassifier, EOperation> call, Items items) {
    return switch (call.getOperationCode()) {
      case SIZE -> scalars.whole(bags.size(items));
      case IS_EMPTY -> logic.of(gates.not(gates.any(items.presence())));
      case NOT_EMPTY -> logic.of(gates.any(items.presence()));
      // The caller converts every result to its static kind.
      case AS_SET, AS_BAG, AS_SEQUENCE, AS_ORDERED_SET -> Sym.of(items);
      case FLATTEN -> Sym.of(bags.as(items.kind(), bags.as(SEQUENCE, bags.flat(Sym.of(items)))));
      case FIRST -> sequences.end(items, true);
      case LAST -> sequences.end(items, false);
      case SUM ->
          withoutNull(
              items,
              Operations.isInteger(call.getType()) ? integerSum(items) : realSum(call, items));
      case MAX, MIN -> withoutNull(items, extreme(items, call.getOperationCode() == MAX));
      default ->
          throw new Unencodable(
              "'" + call.getReferredOperation().getName() + "' has no encoding on collections");
    };
  }

  private Sym withElement(int code, Items items, Sym element) {
    Supplier<Items> others =
        () -> bags.where(items, i -> gates.not(bags.same(items.items().get(i).value(), element)));
    boolean unique = Values.isUnique(items.kind());
    return switch (code) {
      case INCLUDES -> logic.of(bags.includes(items, element));
      case EXCLUDES -> logic.of(gates.not(bags.includes(items, element)));
      case COUNT -> scalars.whole(Word.count(gates, bags.matches(items, element)));
      case EXCLUDING -> Sym.of(others.get());
      case INCLUDING ->
          Sym.of(
              distinctly(
                  items.kind(),
                  items,
                  bags.where(
                      bags.single(element),
                      i -> unique ? gates.not(bags.includes(items, element)) : Gates.TRUE)));
      case APPEND ->
          Sym.of(distinctly(items.kind(), unique ? others.get() : items, bags.single(element)));
      case PREPEND ->
          Sym.of(distinctly(items.kind(), bags.single(element), unique ? others.get() : items));
      default -> sequences.indexOf(items, element);
    };
  }

  /** Joins two collections that have no element in common, if the kind is unique. */
  private Items distinctly(CollectionKind kind, Items first, Items second) {
    Items joined = bags.concat(SEQUENCE, first, second);
    return bags.of(kind, joined.items(), joined.order());
  }

  private Sym withCollection(
      OperationCallExp<EClassifier, EOperation> call, Items items, Items others) {
    CollectionKind kind = Objects.requireNonNullElse(Values.kind(call.getType()), SEQUENCE);
    return switch (call.getOperationCode()) {
      case INCLUDES_ALL -> logic.of(bags.includesAll(items, others));
      case EXCLUDES_ALL ->
          logic.of(
              gates.all(
                  others.items(),
                  item ->
                      gates.not(gates.and(item.present(), bags.includes(items, item.value())))));
      case UNION -> Sym.of(bags.concat(kind, items, others));
      case INTERSECTION -> Sym.of(intersection(items, others));
      case MINUS -> Sym.of(without(items, others));
      case SYMMETRIC_DIFFERENCE ->
          Sym.of(
              distinctly(
                  CollectionKind.SET_LITERAL, without(items, others), without(others, items)));
      default -> Sym.of(product(items, others));
    };
  }

  private Items without(Items items, Items others) {
    return bags.where(items, i -> gates.not(bags.includes(others, items.items().get(i).value())));
  }

  /** Of equal elements, as many are kept as the other collection has. */
  private Items intersection(Items items, Items others) {
    if (!Values.isUnique(items.kind())) {
      Bags.requirePairable(items.items());
    }
    return bags.where(
        items,
        i -> {
          Sym value = items.items().get(i).value();
          List<BooleanValue> earlier =
              Values.isUnique(items.kind()) ? List.of() : bags.matches(items, value).subList(0, i);
          return Word.count(gates, earlier)
              .lessThan(Word.count(gates, bags.matches(others, value)));
        });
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

  private Items ofType(OperationCallExp<EClassifier, EOperation> call, Items items) {
    if (!(call.getArgument().get(0) instanceof TypeExp<EClassifier> type
        && type.getReferredType() instanceof EClass wanted)) {
      throw new Unencodable("it selects by a type that is not a class");
    }
    Predicate<Object> fits =
        value ->
            value instanceof Atom atom
                && (call.getOperationCode() == SELECT_BY_TYPE
                    ? atom.type() == wanted
                    : Features.conforms(atom.type(), wanted));
    return bags.where(
        items,
        i -> {
          Sym value = items.items().get(i).value();
          return gates.andNot(
              gates.any(
                  scalars.cases(value.shape).entrySet(),
                  e -> fits.test(e.getKey()) ? e.getValue() : Gates.FALSE),
              value.isNull);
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

  private Sym extreme(Items items, boolean greatest) {
    if (items.items().stream()
            .map(Item::value)
            .filter(v -> v.shape != Shape.NONE)
            .map(v -> scalars.isInteger(v.shape))
            .distinct()
            .count()
        > 1) {
      throw new Unencodable("it mixes integers and reals in a collection");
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
    return best;
  }
}
