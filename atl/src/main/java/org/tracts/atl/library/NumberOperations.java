package org.tracts.atl.library;

import static org.tracts.atl.value.AtlValues.bool;
import static org.tracts.atl.value.AtlValues.integer;
import static org.tracts.atl.value.AtlValues.number;

import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.UnaryOperator;
import org.tracts.atl.value.EvaluationFault;

/** The operations of numbers and Booleans. Integers wrap at 32 bits. */
final class NumberOperations {
  private static final Map<String, DoubleUnaryOperator> FUNCTIONS =
      Map.ofEntries(
          Map.entry("abs", Math::abs),
          Map.entry("sqrt", Math::sqrt),
          Map.entry("exp", Math::exp),
          Map.entry("log", Math::log),
          Map.entry("sin", Math::sin),
          Map.entry("cos", Math::cos),
          Map.entry("tan", Math::tan),
          Map.entry("asin", Math::asin),
          Map.entry("acos", Math::acos),
          Map.entry("atan", Math::atan),
          Map.entry("toDegrees", Math::toDegrees),
          Map.entry("toRadians", Math::toRadians));

  private static final Map<String, DoubleBinaryOperator> ARITHMETIC =
      Map.ofEntries(
          Map.entry("+", (a, b) -> a + b),
          Map.entry("-", (a, b) -> a - b),
          Map.entry("*", (a, b) -> a * b),
          Map.entry("/", (a, b) -> a / b),
          Map.entry("max", Math::max),
          Map.entry("min", Math::min));

  private static final Map<String, Comparison> COMPARISONS =
      Map.ofEntries(
          Map.entry("=", (a, b) -> a == b),
          Map.entry("<", (a, b) -> a < b),
          Map.entry("<=", (a, b) -> a <= b),
          Map.entry(">", (a, b) -> a > b),
          Map.entry(">=", (a, b) -> a >= b));

  private interface Comparison {
    boolean test(double left, double right);
  }

  private NumberOperations() {}

  /** Both operands are evaluated before these run, though the second is not always inspected. */
  static OperationTable<Boolean> booleans() {
    return new OperationTable<>(Boolean.class::cast)
        .unary("not", self -> !self)
        .binary("and", (self, other) -> self && bool(other))
        .binary("or", (self, other) -> self || bool(other))
        .binary("xor", (self, other) -> self ^ bool(other))
        .binary("implies", (self, other) -> !self || bool(other));
  }

  /** The operations of Real or Float; {@code precision} rounds a number to that type. */
  static OperationTable<Number> reals(UnaryOperator<Number> precision) {
    OperationTable<Number> table =
        new OperationTable<>(Number.class::cast)
            .unary("toString", Number::toString)
            .unary("floor", self -> (int) Math.floor(self.doubleValue()))
            .unary("round", self -> (int) Math.round(self.doubleValue()));
    Function<Object, Double> operand = value -> precision.apply(number(value)).doubleValue();
    FUNCTIONS.forEach(
        (name, f) ->
            table.unary(name, self -> precision.apply(f.applyAsDouble(self.doubleValue()))));
    ARITHMETIC.forEach(
        (name, f) ->
            table.binary(
                name,
                (self, other) ->
                    precision.apply(f.applyAsDouble(self.doubleValue(), operand.apply(other)))));
    COMPARISONS.forEach(
        (name, f) ->
            table.binary(name, (self, other) -> f.test(self.doubleValue(), operand.apply(other))));
    return table;
  }

  static OperationTable<Integer> integers() {
    OperationTable<Integer> table =
        new OperationTable<>(Integer.class::cast)
            .unary("abs", self -> Math.abs(self))
            .unary("toString", self -> self.toString())
            .unary("toHexString", Integer::toHexString)
            .unary("toBinaryString", Integer::toBinaryString)
            .binary("div", (self, other) -> self / divisor(other))
            .binary("mod", (self, other) -> self % divisor(other))
            .binary("max", (self, other) -> Math.max(self, number(other).intValue()))
            .binary("min", (self, other) -> Math.min(self, number(other).intValue()))
            .binary("/", (self, other) -> self / number(other).doubleValue());
    COMPARISONS.forEach(
        (name, f) ->
            table.binary(name, (self, other) -> f.test(self, number(other).doubleValue())));
    exact(table, "+", (a, b) -> a + b);
    exact(table, "-", (a, b) -> a - b);
    exact(table, "*", (a, b) -> a * b);
    return table;
  }

  private static void exact(OperationTable<Integer> table, String name, IntBinaryOperator whole) {
    DoubleBinaryOperator mixed = ARITHMETIC.get(name);
    table.binary(
        name,
        (self, other) -> {
          if (other instanceof Integer right) {
            return whole.applyAsInt(self, right);
          }
          return mixed.applyAsDouble(self, number(other).doubleValue());
        });
  }

  private static int divisor(Object value) {
    if (integer(value) == 0) {
      throw new EvaluationFault("division by zero");
    }
    return integer(value);
  }
}
