package org.tracts.machines.term;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.apache.commons.math3.fraction.BigFraction;
import org.tracts.collect.Lists;

/** Evaluates operations on constants, so that known data never reaches the solver. */
final class ConstantFolding {
  private ConstantFolding() {}

  static SmtTerm apply(SmtOperator operator, List<SmtTerm> operands) {
    SmtTerm first = operands.get(0);
    SmtTerm last = operands.get(operands.size() - 1);
    Apply whole = new Apply(operator, operands, operator.sort(operands));
    return switch (operator) {
      case NOT -> {
        if (first instanceof Apply inner && inner.operator() == SmtOperator.NOT) {
          yield inner.operand(0);
        }
        yield first instanceof Constant ? Constant.of(first.equals(Constant.FALSE)) : whole;
      }
      case AND -> connect(Constant.FALSE, first, last, whole);
      case OR -> connect(Constant.TRUE, first, last, whole);
      case IMPLIES -> connect(Constant.TRUE, first.not(), last, whole);
      case IF -> {
        if (first.equals(Constant.TRUE) || operands.get(1).equals(last)) {
          yield operands.get(1);
        }
        yield first.equals(Constant.FALSE) ? last : whole;
      }
      case GIVEN -> first instanceof Constant ? last : whole;
      case LENGTH, CONCAT, SUBSTRING, INDEX_OF ->
          operands.stream().allMatch(Constant.class::isInstance) ? onStrings(whole) : whole;
      default ->
          first instanceof Constant a && last instanceof Constant b
              ? compute(whole, a.value(), b.value())
              : whole;
    };
  }

  private static Constant onStrings(Apply whole) {
    List<Constant> operands = Lists.map(whole.operands(), Constant.class::cast);
    String text = operands.get(0).text();
    int length = text.codePointCount(0, text.length());
    return switch (whole.operator()) {
      case LENGTH -> Constant.of(length);
      case CONCAT -> Constant.of(text + operands.get(1).text());
      case INDEX_OF -> {
        int found = text.indexOf(operands.get(1).text());
        yield Constant.of(found < 0 ? -1 : text.codePointCount(0, found));
      }
      default -> {
        double from = operands.get(1).value().doubleValue();
        double count = Math.min(operands.get(2).value().doubleValue(), length - from);
        yield Constant.of(
            from < 0 || count <= 0
                ? ""
                : new String(text.codePoints().toArray(), (int) from, (int) count));
      }
    };
  }

  private static SmtTerm connect(Constant deciding, SmtTerm first, SmtTerm last, Apply whole) {
    if (first.equals(deciding) || last.equals(deciding)) {
      return deciding;
    }
    if (first instanceof Constant) {
      return last;
    }
    return last instanceof Constant ? first : whole;
  }

  private static Constant compute(Apply whole, BigFraction a, BigFraction b) {
    int order = a.compareTo(b);
    // SmtTerm.defined() keeps the quotient of a division by zero from being used.
    BigFraction inverse = b.getNumerator().signum() == 0 ? b : b.reciprocal();
    return switch (whole.operator()) {
      case EQUAL -> Constant.of(order == 0);
      case UNEQUAL -> Constant.of(order != 0);
      case LESS -> Constant.of(order < 0);
      case AT_MOST -> Constant.of(order <= 0);
      case GREATER, FILLS -> Constant.of(order > 0);
      case AT_LEAST -> Constant.of(order >= 0);
      case PLUS -> new Constant(whole.sort(), a.add(b));
      case MINUS -> new Constant(whole.sort(), a.subtract(b));
      case TIMES -> new Constant(whole.sort(), a.multiply(b));
      case DIVIDE -> new Constant(whole.sort(), a.multiply(inverse));
      case DIV -> round(a.multiply(inverse), RoundingMode.DOWN);
      case FLOOR -> round(a, RoundingMode.FLOOR);
      default -> throw new IllegalArgumentException(whole.operator() + " is not arithmetic");
    };
  }

  private static Constant round(BigFraction value, RoundingMode mode) {
    BigDecimal whole =
        new BigDecimal(value.getNumerator())
            .divide(new BigDecimal(value.getDenominator()), 0, mode);
    return new Constant(Sort.INTEGER, new BigFraction(whole.toBigInteger()));
  }
}
