package org.tracts.machines.term;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import org.apache.commons.math3.fraction.BigFraction;

/** A value. False and true are 0 and 1, and an enumeration's literals count from 0. */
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
    };
  }
}
