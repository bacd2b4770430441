package org.tracts.encoding;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import kodkod.engine.bool.BooleanValue;
import org.eclipse.ocl.expressions.CollectionKind;
import org.tracts.circuit.BitVector;
import org.tracts.circuit.Gates;
import org.tracts.collect.Lists;
import org.tracts.encoding.Shape.Cases;
import org.tracts.encoding.Shape.Coded;
import org.tracts.ocl.OclNumbers;
import org.tracts.ocl.OclValues;
import org.tracts.scope.Domain;
import org.tracts.scope.Range;

/** Single values: constants, and the ways between their shapes. */
final class ScalarSymbols {
  static final int MAX_CASES = 20_000;

  /**
   * Whole numbers whose runs are this long on average take fewer gates as arithmetic than as cases.
   */
  private static final int LONG_RUN = 16;

  private final Gates gates;
  private final EncodingCache cache;
  private final Map<Object, SymbolicValue> constants = new HashMap<>();
  private final Map<Shape, Map<Object, BooleanValue>> cases = new IdentityHashMap<>();
  private final Map<Shape, Map<Object, BooleanValue>> keyed = new IdentityHashMap<>();
  private final Map<Shape, BitVector> vectors = new IdentityHashMap<>();

  ScalarSymbols(Gates gates, EncodingCache cache) {
    this.gates = gates;
    this.cache = cache;
  }

  /** A known value; one value always gives the same symbol. No vector holds more than 64 bits. */
  SymbolicValue constant(Object value) {
    if (OclValues.isUndefined(value)) {
      return value == null ? SymbolicValue.NULL : SymbolicValue.INVALID;
    }
    if (value instanceof BigInteger) {
      return SymbolicValue.UNKNOWN;
    }
    if (value instanceof List<?> list) {
      List<Shape.Item> items =
          list.stream().map(item -> new Shape.Item(Gates.TRUE, constant(item))).toList();
      return SymbolicValue.of(
          new Shape.Items(CollectionKind.SEQUENCE_LITERAL, items, ItemOrder.LISTED));
    }
    if (value instanceof Collection) {
      throw new UnencodableException("its result is a collection that has no encoding");
    }
    return constants.computeIfAbsent(
        value,
        v ->
            v instanceof Boolean holds
                ? LogicEncoder.of(gates, Gates.of(holds))
                : SymbolicValue.of(new Cases(Map.of(v, Gates.TRUE))));
  }

  /** Whether the symbol came from {@link #constant}, so that no other constant has its value. */
  boolean isConstant(SymbolicValue value) {
    return value == SymbolicValue.NULL
        || value.shape instanceof Cases known
            && known.guards().size() == 1
            && constants.get(known.guards().keySet().iterator().next()) == value;
  }

  /** The value with this index in the domain. */
  SymbolicValue coded(Domain domain, List<BooleanValue> index) {
    if (domain.size() <= 1) {
      return domain.size() == 0 ? SymbolicValue.NULL : constant(OclValues.of(domain.value(0)));
    }
    BooleanValue isNull = is(index, domain.indexOf(null));
    if (domain.value(0) instanceof Boolean || domain.value(1) instanceof Boolean) {
      BooleanValue yes = is(index, domain.indexOf(true));
      BooleanValue no =
          domain.indexOf(null) < 0 ? gates.not(yes) : is(index, domain.indexOf(false));
      return SymbolicValue.orNull(isNull, new Shape.Truth(yes, no, yes, no));
    }
    boolean big =
        domain.first().isEmpty()
            && Stream.of(0, 1).anyMatch(i -> domain.value(i) instanceof BigInteger);
    if (big
        && IntStream.range(0, domain.size())
            .anyMatch(i -> OclValues.of(domain.value(i)) instanceof BigInteger)) {
      throw new UnencodableException("a value needs more than 64 bits");
    }
    return SymbolicValue.orNull(isNull, new Coded(domain, index));
  }

  private BooleanValue is(List<BooleanValue> index, int wanted) {
    return wanted < 0 ? Gates.FALSE : gates.encodes(index, wanted);
  }

  /** The values that the shape can have. */
  Map<Object, BooleanValue> cases(Shape shape) {
    if (shape instanceof Cases known) {
      return known.guards();
    }
    Map<Object, BooleanValue> found = cases.get(shape);
    if (found == null) {
      found = new LinkedHashMap<>();
      if (shape instanceof Shape.Truth truth) {
        found.put(true, truth.yes());
        found.put(false, truth.no());
      } else if (shape instanceof Coded coded && coded.domain().size() <= MAX_CASES) {
        for (int i = 0; i < coded.domain().size(); i++) {
          found.merge(OclValues.of(coded.domain().value(i)), is(coded.index(), i), gates::or);
        }
        found.remove(null);
      } else if (shape instanceof Shape.Whole whole
          && isShort(whole.vector().min(), whole.vector().max(), MAX_CASES)) {
        for (long value :
            LongStream.rangeClosed(whole.vector().min(), whole.vector().max()).toArray()) {
          found.put(OclValues.integer(value), whole.vector().equalTo(value));
        }
      } else {
        throw new UnencodableException("it would take too many cases");
      }
      found.values().removeIf(guard -> guard == Gates.FALSE);
      cases.put(shape, found);
    }
    return found;
  }

  /** Whether the last is less than the limit above the first, which may not fit in a long. */
  static boolean isShort(long first, long last, int limit) {
    return last < first || Long.compareUnsigned(last - first, limit) < 0;
  }

  /** Whether every value of the shape is an integer. */
  boolean isInteger(Shape shape) {
    if (shape instanceof Coded coded) {
      return isWhole(example(coded));
    }
    return shape instanceof Shape.Whole
        || shape instanceof Cases known
            && known.guards().keySet().stream().allMatch(ScalarSymbols::isWhole);
  }

  /** A value other than null, whose type all the others have. */
  private static Object example(Coded coded) {
    return OclValues.of(coded.domain().value(coded.domain().value(0) == null ? 1 : 0));
  }

  private static boolean isWhole(Object value) {
    return value instanceof Integer || value instanceof Long;
  }

  BitVector vector(Shape shape) {
    if (shape instanceof Shape.Whole whole) {
      return whole.vector();
    }
    if (!isInteger(shape)) {
      throw new UnencodableException("it mixes integers with other values");
    }
    BitVector vector = vectors.get(shape);
    if (vector == null) {
      if (shape instanceof Coded coded && coded.domain().first().isPresent()) {
        vector = index(coded).plus(BitVector.of(gates, coded.domain().first().getAsLong()));
      } else if (shape instanceof Coded coded && isWide(coded)) {
        vector = byRuns(coded);
      } else {
        Map<Object, BooleanValue> guards = cases(shape);
        List<BitVector> values =
            Lists.map(guards.keySet(), n -> BitVector.of(gates, ((Number) n).longValue()));
        vector = BitVector.select(gates, List.copyOf(guards.values()), values);
      }
      vectors.put(shape, vector);
    }
    return vector;
  }

  /** Within a run of consecutive numbers, the value is the index and a constant. */
  private BitVector byRuns(Coded coded) {
    List<BooleanValue> guards = new ArrayList<>();
    List<BitVector> values = new ArrayList<>();
    for (Range run : cache.runs(coded.domain())) {
      long first = ((Number) coded.domain().value(run.min())).longValue();
      guards.add(index(coded).between(run.min(), run.max()));
      values.add(
          run.min() == run.max()
              ? BitVector.of(gates, first)
              : index(coded).plus(BitVector.of(gates, first - run.min())));
    }
    return BitVector.select(gates, guards, values);
  }

  SymbolicValue whole(BitVector vector) {
    return vector.min() == vector.max()
        ? constant(OclValues.integer(vector.min()))
        : SymbolicValue.of(new Shape.Whole(vector));
  }

  /** Whether two defined single values are equal, as 1 and 1.0 are. */
  BooleanValue same(Shape one, Shape other) {
    if (one instanceof Shape.Truth first && other instanceof Shape.Truth second) {
      return gates.same(first.yes(), second.yes());
    }
    if (one instanceof Coded first
        && other instanceof Coded second
        && first.domain().first().isEmpty()
        && second.domain().first().isEmpty()
        && !(isWide(first) && isWide(second))) {
      return same(first, second);
    }
    if (one instanceof Coded coded
        && other instanceof Cases known
        && !isInteger(one)
        && known.guards().keySet().stream().allMatch(String.class::isInstance)) {
      return gates.any(
          known.guards().entrySet(),
          e -> gates.and(e.getValue(), is(coded.index(), coded.domain().indexOf(e.getKey()))));
    }
    if (one instanceof Cases && other instanceof Coded) {
      return same(other, one);
    }
    if (isInteger(one) && isInteger(other) && (isWide(one) || isWide(other))) {
      return vector(one).equalTo(vector(other));
    }
    boolean reals = mayBeReal(one) || mayBeReal(other);
    Map<Object, BooleanValue> first = reals ? byKey(one) : cases(one);
    Map<Object, BooleanValue> second = reals ? byKey(other) : cases(other);
    Map<Object, BooleanValue> fewer = first.size() <= second.size() ? first : second;
    Map<Object, BooleanValue> more = fewer == first ? second : first;
    return gates.any(
        fewer.entrySet(), e -> gates.and(e.getValue(), more.getOrDefault(e.getKey(), Gates.FALSE)));
  }

  private boolean isWide(Shape shape) {
    return shape instanceof Shape.Whole
        || shape instanceof Coded coded
            && (coded.domain().first().isPresent()
                || isInteger(coded)
                    && coded.domain().size() > LONG_RUN * cache.runs(coded.domain()).size());
  }

  /** Where two domains agree the indexes can be compared, which takes far fewer gates. */
  private BooleanValue same(Coded one, Coded other) {
    int shared = cache.commonPrefix(one.domain(), other.domain());
    List<BooleanValue> ways = new ArrayList<>();
    ways.add(
        shared == 0
            ? Gates.FALSE
            : gates.and(
                index(one).equalTo(index(other)),
                index(one).lessThan(BitVector.of(gates, shared))));
    if (shared < Math.min(one.domain().size(), other.domain().size())) {
      Map<Object, BooleanValue> theirs = byKey(other);
      for (int i = shared; i < one.domain().size(); i++) {
        Object key = OclValues.key(OclValues.of(one.domain().value(i)));
        ways.add(gates.and(is(one.index(), i), theirs.getOrDefault(key, Gates.FALSE)));
      }
    }
    return gates.any(ways);
  }

  private BitVector index(Coded coded) {
    return BitVector.unsigned(gates, coded.index(), coded.domain().size() - 1);
  }

  private Map<Object, BooleanValue> byKey(Shape shape) {
    return keyed.computeIfAbsent(
        shape,
        s -> {
          Map<Object, BooleanValue> guards = new LinkedHashMap<>();
          cases(shape)
              .forEach((value, guard) -> guards.merge(OclValues.key(value), guard, gates::or));
          return guards;
        });
  }

  boolean mayBeReal(Shape shape) {
    return shape instanceof Coded coded
        ? OclNumbers.isReal(example(coded))
        : shape instanceof Cases known
            && known.guards().keySet().stream().anyMatch(OclNumbers::isReal);
  }
}
