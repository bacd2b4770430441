package org.tracts.machines.term;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * A value. False and true are 0 and 1, and an enumeration's literals count from 0. A string is the
 * number that its UTF-8 bytes spell after a 1, and the empty one is 0.
 */
public record Constant(Sort sort, BigFraction value) implements SmtTerm {
  public static final Constant TRUE = new Constant(Sort.BOOLEAN, BigFraction.ONE);
  public static final Constant FALSE = new Constant(Sort.BOOLEAN, BigFraction.ZERO);

  public static Constant of(boolean value) {
    return value ? TRUE : FALSE;
  }

  public static Constant of(long value) {
    return new Constant(Sort.INTEGER, new BigFraction(value));
  }

  public static Constant of(BigDecimal value) {
    BigDecimal plain = value.setScale(Math.max(0, value.scale()));
    return new Constant(
        Sort.REAL, new BigFraction(plain.unscaledValue(), BigInteger.TEN.pow(plain.scale())));
  }

  public static Constant of(String text) {
    byte[] bytes = ArrayUtils.addFirst(text.getBytes(StandardCharsets.UTF_8), (byte) 1);
    return new Constant(
        Sort.STRING, text.isEmpty() ? BigFraction.ZERO : new BigFraction(new BigInteger(bytes)));
  }

  /** False, zero, the first literal or the empty string. */
  public static Constant zero(Sort sort) {
    return new Constant(sort, BigFraction.ZERO);
  }

  public BigDecimal decimal() {
    return new BigDecimal(value.getNumerator())
        .divide(new BigDecimal(value.getDenominator()), MathContext.DECIMAL128);
  }

  /** As a driver sees it. A real number is rounded to the nearest double. */
  public String text() {
    return switch (sort.kind()) {
      case BOOLEAN -> String.valueOf(equals(TRUE));
      case INTEGER -> value.getNumerator().toString();
      case REAL -> String.valueOf(decimal().doubleValue());
      case ENUMERATION -> sort.literals().get(value.intValue());
      case STRING -> {
        byte[] bytes = value.getNumerator().toByteArray();
        yield new String(bytes, 1, bytes.length - 1, StandardCharsets.UTF_8);
      }
    };
  }
}
