package org.tracts.circuit;

import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import kodkod.engine.bool.BooleanValue;

/**
 * An integer in a circuit, in two's complement. Each vector knows the least and the greatest value
 * that it can take and is as wide as those need, so no operation overflows; one whose bounds leave
 * 64 bits throws {@link ArithmeticException} instead.
 */
public final class BitVector {
  private static final int MAX_UNARY_GATES = 4_000;

  private final Gates gates;
  private final long min;
  private final long max;

  /** For a count, the bits counted; comparing those with a constant needs no adder. */
  private final List<BooleanValue> counted;

  private List<BooleanValue> bits;

  private BitVector(Gates gates, long min, long max, List<BooleanValue> counted) {
    this.gates = gates;
    this.min = min;
    this.max = max;
    this.counted = counted;
  }

  private static BitVector of(Gates gates, long min, long max, IntFunction<BooleanValue> bit) {
    BitVector vector = new BitVector(gates, min, max, null);
    vector.bits = new ArrayList<>();
    for (int i = 0; i < vector.width(); i++) {
      boolean fixed = min == max || i == vector.width() - 1 && (min >= 0 || max < 0);
      vector.bits.add(fixed ? Gates.of((min >> i & 1) == 1) : bit.apply(i));
    }
    return vector;
  }

  public static BitVector of(Gates gates, long value) {
    return of(gates, value, value, null);
  }

  /** The number that the bits encode, least significant first, known to be at most {@code max}. */
  public static BitVector unsigned(Gates gates, List<BooleanValue> bits, long max) {
    return of(gates, 0, max, i -> i < bits.size() ? bits.get(i) : Gates.FALSE);
  }

  public static BitVector count(Gates gates, List<BooleanValue> bits) {
    List<BooleanValue> possible = bits.stream().filter(bit -> bit != Gates.FALSE).toList();
    return new BitVector(
        gates,
        possible.stream().filter(bit -> bit == Gates.TRUE).count(),
        possible.size(),
        possible);
  }

  /** The vector whose guard is set; at most one is, and with none the result means nothing. */
  public static BitVector select(Gates gates, List<BooleanValue> guards, List<BitVector> vectors) {
    List<Integer> indexes = IntStream.range(0, vectors.size()).boxed().toList();
    return of(
        gates,
        vectors.stream().mapToLong(BitVector::min).min().orElse(0),
        vectors.stream().mapToLong(BitVector::max).max().orElse(0),
        bit -> gates.any(indexes, i -> gates.and(guards.get(i), vectors.get(i).bit(bit))));
  }

  public static BitVector sum(Gates gates, List<BitVector> vectors) {
    int half = vectors.size() / 2;
    return half == 0
        ? vectors.isEmpty() ? of(gates, 0) : vectors.get(0)
        : sum(gates, vectors.subList(0, half))
            .plus(sum(gates, vectors.subList(half, vectors.size())));
  }

  public long min() {
    return min;
  }

  public long max() {
    return max;
  }

  public int width() {
    return Long.SIZE + 1 - Long.numberOfLeadingZeros((min ^ min >> 63) | (max ^ max >> 63));
  }

  public BooleanValue bit(int index) {
    if (bits == null) {
      BitVector total = sum(gates, counted.stream().map(bit -> of(gates, 1).onlyIf(bit)).toList());
      bits = IntStream.range(0, width()).mapToObj(total::bit).toList();
    }
    return bits.get(Math.min(index, bits.size() - 1));
  }

  /** This vector if the condition holds, and otherwise 0. */
  public BitVector onlyIf(BooleanValue condition) {
    return choose(condition, of(gates, 0));
  }

  public BitVector choose(BooleanValue condition, BitVector otherwise) {
    if (condition == Gates.TRUE || condition == Gates.FALSE) {
      return condition == Gates.TRUE ? this : otherwise;
    }
    return of(
        gates,
        Math.min(min, otherwise.min),
        Math.max(max, otherwise.max),
        i -> gates.choose(condition, bit(i), otherwise.bit(i)));
  }

  public BitVector plus(BitVector other) {
    return add(
        Math.addExact(min, other.min), Math.addExact(max, other.max), other::bit, Gates.FALSE);
  }

  public BitVector minus(BitVector other) {
    return add(
        Math.subtractExact(min, other.max),
        Math.subtractExact(max, other.min),
        i -> gates.not(other.bit(i)),
        Gates.TRUE);
  }

  private BitVector add(
      long least, long most, IntFunction<BooleanValue> other, BooleanValue carryIn) {
    BooleanValue[] carry = {carryIn};
    return of(
        gates,
        least,
        most,
        i -> {
          BooleanValue half = gates.differ(bit(i), other.apply(i));
          BooleanValue sum = gates.differ(half, carry[0]);
          carry[0] = gates.choose(half, carry[0], bit(i));
          return sum;
        });
  }

  public BitVector times(BitVector other) {
    LongSummaryStatistics corners =
        LongStream.of(min, max)
            .flatMap(a -> LongStream.of(other.min, other.max).map(b -> Math.multiplyExact(a, b)))
            .summaryStatistics();
    int sign = other.width() - 1;
    BitVector product =
        sum(
            gates,
            IntStream.range(0, sign).mapToObj(i -> shifted(i).onlyIf(other.bit(i))).toList());
    return (other.min < 0 ? product.minus(shifted(sign).onlyIf(other.bit(sign))) : product)
        .narrowed(corners.getMin(), corners.getMax());
  }

  /** The quotient, rounded towards zero; it means nothing if the divisor is 0. */
  public BitVector dividedBy(BitVector divisor) {
    BitVector by = divisor.abs();
    BitVector dividend = abs();
    BitVector rest = of(gates, 0);
    BooleanValue[] quotient = new BooleanValue[dividend.width() - 1];
    for (int i = quotient.length - 1; i >= 0; i--) {
      rest = rest.shifted(1).plus(of(gates, 1).onlyIf(dividend.bit(i)));
      quotient[i] = gates.not(rest.lessThan(by));
      rest = rest.minus(by).choose(quotient[i], rest).narrowed(0, Math.max(0, by.max - 1));
    }
    BitVector size = unsigned(gates, List.of(quotient), dividend.max);
    return size.negated().choose(gates.differ(isNegative(), divisor.isNegative()), size);
  }

  /** The remainder, with the sign of this vector; it means nothing if the divisor is 0. */
  public BitVector modulo(BitVector divisor) {
    long bound = Math.max(0, divisor.abs().max - 1);
    return minus(dividedBy(divisor).times(divisor))
        .narrowed(min < 0 ? -bound : 0, max > 0 ? bound : 0);
  }

  public BitVector negated() {
    return of(gates, 0).minus(this);
  }

  public BitVector abs() {
    return min >= 0
        ? this
        : negated().choose(isNegative(), this).narrowed(0, Math.max(Math.negateExact(min), max));
  }

  private BooleanValue isNegative() {
    return min >= 0 ? Gates.FALSE : bit(width() - 1);
  }

  private BitVector shifted(int places) {
    long factor = 1L << Math.min(places, Long.SIZE - 2);
    return of(
        gates,
        Math.multiplyExact(min, factor),
        Math.multiplyExact(max, factor),
        i -> i < places ? Gates.FALSE : bit(i - places));
  }

  private BitVector narrowed(long least, long most) {
    return of(gates, least, most, this::bit);
  }

  public BooleanValue lessThan(BitVector other) {
    if (max < other.min || min >= other.max) {
      return Gates.of(max < other.min);
    }
    if (comparesInUnary(other)) {
      return gates.not(gates.atLeast(other.min, counted));
    }
    if (other.comparesInUnary(this)) {
      return gates.atLeast(min + 1, other.counted);
    }
    int width = Math.max(width(), other.width());
    BooleanValue less = Gates.FALSE;
    for (int i = 0; i < width; i++) {
      less =
          gates.choose(
              gates.same(bit(i), other.bit(i)), less, i == width - 1 ? bit(i) : other.bit(i));
    }
    return less;
  }

  public BooleanValue equalTo(BitVector other) {
    if (max < other.min || min > other.max) {
      return Gates.FALSE;
    }
    if (comparesInUnary(other) || other.comparesInUnary(this)) {
      return gates.andNot(gates.not(lessThan(other)), other.lessThan(this));
    }
    List<BooleanValue> alike = new ArrayList<>();
    for (int i = 0; i < Math.max(width(), other.width()); i++) {
      alike.add(gates.same(bit(i), other.bit(i)));
    }
    return gates.all(alike);
  }

  public BooleanValue equalTo(long value) {
    return equalTo(of(gates, value));
  }

  /** Both ends are included. */
  public BooleanValue between(long least, long most) {
    return gates.andNot(gates.not(lessThan(of(gates, least))), of(gates, most).lessThan(this));
  }

  private boolean comparesInUnary(BitVector constant) {
    return counted != null
        && constant.min == constant.max
        && Math.min(constant.min - min, max - constant.min) * (max - min) < MAX_UNARY_GATES;
  }
}
