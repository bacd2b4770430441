package org.tracts.circuit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import kodkod.engine.bool.BooleanAccumulator;
import kodkod.engine.bool.BooleanConstant;
import kodkod.engine.bool.BooleanFactory;
import kodkod.engine.bool.BooleanValue;
import kodkod.engine.bool.Operator;
import kodkod.engine.config.Options;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.scope.Range;

/**
 * Builds one of Kodkod's compact Boolean circuits, which folds constants and shares equal gates.
 */
public final class Gates {
  public static final BooleanValue TRUE = BooleanConstant.TRUE;
  public static final BooleanValue FALSE = BooleanConstant.FALSE;
  private static final int VARIABLES_AT_ONCE = 256;

  private final BooleanFactory factory;
  private final Position scope;
  private long work;
  private int nextVariable = 1;
  private int lastVariable = VARIABLES_AT_ONCE;

  /** {@code scope} is what a circuit past the limit is blamed on. */
  public Gates(Position scope) {
    Options options = new Options();
    options.setSharing(1);
    this.factory = BooleanFactory.factory(VARIABLES_AT_ONCE, options);
    this.scope = scope;
  }

  public static BooleanValue of(boolean value) {
    return value ? TRUE : FALSE;
  }

  BooleanValue variable() {
    if (nextVariable > lastVariable) {
      nextVariable = factory.maxFormula() + 1;
      factory.addVariables(VARIABLES_AT_ONCE);
      lastVariable = factory.maxFormula();
    }
    return factory.variable(nextVariable++);
  }

  /** The effort so far, which also counts the gates that were folded away or there already. */
  public long work() {
    return work;
  }

  public void spend(long more) {
    work += more;
    Limit.GATES.check(size(), scope);
  }

  public int size() {
    return factory.maxFormula();
  }

  public BooleanValue not(BooleanValue bit) {
    return factory.not(bit);
  }

  public BooleanValue and(BooleanValue one, BooleanValue other) {
    spend(1);
    return factory.and(one, other);
  }

  public BooleanValue and(BooleanValue one, BooleanValue other, BooleanValue third) {
    return and(and(one, other), third);
  }

  public BooleanValue andNot(BooleanValue one, BooleanValue other) {
    return and(one, not(other));
  }

  public BooleanValue or(BooleanValue one, BooleanValue other) {
    spend(1);
    return factory.or(one, other);
  }

  public BooleanValue implies(BooleanValue condition, BooleanValue consequence) {
    return or(not(condition), consequence);
  }

  public BooleanValue choose(BooleanValue condition, BooleanValue then, BooleanValue otherwise) {
    spend(1);
    return factory.ite(condition, then, otherwise);
  }

  public BooleanValue same(BooleanValue one, BooleanValue other) {
    return one.label() > other.label()
        ? same(other, one)
        : one == other ? TRUE : choose(one, other, not(other));
  }

  public BooleanValue differ(BooleanValue one, BooleanValue other) {
    return not(same(one, other));
  }

  public BooleanValue all(Collection<BooleanValue> bits) {
    return gather(Operator.AND, bits);
  }

  public BooleanValue any(Collection<BooleanValue> bits) {
    return gather(Operator.OR, bits);
  }

  public <T> BooleanValue all(Collection<T> items, Function<T, BooleanValue> test) {
    return all(map(items, test));
  }

  public <T> BooleanValue any(Collection<T> items, Function<T, BooleanValue> test) {
    return any(map(items, test));
  }

  /** Whether the guard is set of a key that passes the test. */
  public <K> BooleanValue anyWhere(Map<K, BooleanValue> guards, Predicate<K> test) {
    return any(guards.entrySet(), one -> test.test(one.getKey()) ? one.getValue() : FALSE);
  }

  /** For each key, whether any of its bits is set. */
  public <K> Map<K, BooleanValue> anyOfEach(Map<K, List<BooleanValue>> ways) {
    Map<K, BooleanValue> guards = new LinkedHashMap<>();
    ways.forEach((key, bits) -> guards.put(key, any(bits)));
    return guards;
  }

  public static <T> List<BooleanValue> map(Collection<T> items, Function<T, BooleanValue> test) {
    List<BooleanValue> bits = new ArrayList<>(items.size());
    for (T item : items) {
      bits.add(test.apply(item));
    }
    return bits;
  }

  private BooleanValue gather(Operator.Nary operator, Collection<BooleanValue> bits) {
    spend(1 + bits.size() / 4);
    BooleanAccumulator gate = BooleanAccumulator.treeGate(operator);
    for (BooleanValue bit : bits) {
      if (gate.add(bit) == operator.shortCircuit()) {
        return operator.shortCircuit();
      }
    }
    return factory.accumulate(gate);
  }

  /** Whether at least {@code count} of the bits are set, by counting in unary. */
  public BooleanValue atLeast(long count, List<BooleanValue> bits) {
    List<BooleanValue> open = bits.stream().filter(bit -> bit != TRUE && bit != FALSE).toList();
    long needed = count - bits.stream().filter(bit -> bit == TRUE).count();
    if (needed <= 0 || needed > open.size()) {
      return of(needed <= 0);
    }
    if (needed == 1 || needed == open.size()) {
      return needed == 1 ? any(open) : all(open);
    }
    // The ways to reach the count are kept apart, so that "at most" falls into small conjuncts.
    List<BooleanValue> ways = new ArrayList<>();
    BooleanValue[] reached = new BooleanValue[(int) needed];
    Arrays.fill(reached, FALSE);
    reached[0] = TRUE;
    for (int i = 0; i < open.size(); i++) {
      ways.add(and(reached[reached.length - 1], open.get(i)));
      int lowest = Math.max(1, reached.length - (open.size() - i - 1));
      for (int k = reached.length - 1; k >= lowest; k--) {
        reached[k] = or(reached[k], and(reached[k - 1], open.get(i)));
      }
    }
    return any(ways);
  }

  public BooleanValue within(Range range, List<BooleanValue> bits) {
    return BitVector.count(this, bits).between(range.min(), range.max());
  }

  /** Whether the bits, least significant first, encode the number. Equal halves are shared. */
  public BooleanValue encodes(List<BooleanValue> bits, long number) {
    if (bits.size() <= 1) {
      return bits.isEmpty() ? TRUE : (number & 1) == 1 ? bits.get(0) : not(bits.get(0));
    }
    int half = bits.size() / 2;
    return and(
        encodes(bits.subList(0, half), number),
        encodes(bits.subList(half, bits.size()), number >> half));
  }
}
