package org.tracts.ocl;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.ocl.EvaluationHaltedException;
import org.eclipse.ocl.expressions.IntegerLiteralExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.RealLiteralExp;

/**
 * OCL's numbers, for the judge and the encoder. Each has one form, so that Java's {@code equals}
 * serves in collections: an integer is the narrowest of Integer, Long and BigInteger, and a real is
 * a Double if one stands for it, or else a BigDecimal without trailing zeros.
 *
 * <p>A Double stands for the decimal that it prints as, and from 2^53 on for its own whole value.
 * Reals are computed as Java computes doubles, unless the decimal analysis marked the call or a
 * double cannot hold an operand or the result.
 */
public final class OclNumbers {
  private static final long WHOLE_FROM = 1L << 53;
  public static final int MAX_DIGITS = 100_000;
  private static final BigDecimal HALF = new BigDecimal("0.5");

  private OclNumbers() {}

  /** Whether it is an attribute that rounds its value to a float. */
  public static boolean holdsFloat(ETypedElement member) {
    return member instanceof EAttribute
        && !member.isMany()
        && List.of("float", Float.class.getName())
            .contains(String.valueOf(member.getEType().getInstanceClassName()));
  }

  /** A derived value as a file and a transformation have it. */
  public static Object asHeldBy(ETypedElement member, Object value) {
    return value instanceof Number number && holdsFloat(member) ? of(number.floatValue()) : value;
  }

  /** The one form of a number that EMF holds. */
  public static Number of(Number number) {
    if (number instanceof Double real) {
      return real + 0.0; // turns -0.0 into 0.0
    }
    if (number instanceof Float) {
      return of(Double.valueOf(number.toString()));
    }
    if (number instanceof BigDecimal decimal) {
      return real(decimal);
    }
    if (number instanceof BigInteger big) {
      return big.bitLength() < Long.SIZE ? OclValues.integer(big.longValue()) : big;
    }
    return number instanceof Integer ? number : OclValues.integer(number.longValue());
  }

  public static boolean isReal(Object value) {
    return value instanceof Double || value instanceof BigDecimal;
  }

  /** False for NaN and the infinities, which a model may hold though OCL has none. */
  public static boolean isFinite(Number number) {
    return !(number instanceof Double real) || Double.isFinite(real);
  }

  /** The value of a finite number. */
  public static BigDecimal exact(Number number) {
    if (number instanceof Double real) {
      return Math.abs(real) < WHOLE_FROM ? BigDecimal.valueOf(real) : new BigDecimal(real);
    }
    if (number instanceof BigInteger big) {
      return new BigDecimal(big);
    }
    return number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
  }

  public static Number real(BigDecimal value) {
    Double near = value.doubleValue() + 0.0;
    return isFinite(near) && exact(near).compareTo(value) == 0 ? near : value.stripTrailingZeros();
  }

  /** A literal keeps the digits that a double lacks where it meets a decimal or an integer. */
  public static Number literal(RealLiteralExp<EClassifier> literal) {
    return NodeAnnotations.digits(literal)
        .filter(digits -> NodeAnnotations.isDecimal(literal) || !isFinite(literal.getRealSymbol()))
        .map(digits -> real(new BigDecimal(digits)))
        .orElse(literal.getRealSymbol());
  }

  public static Number literal(IntegerLiteralExp<EClassifier> literal) {
    return NodeAnnotations.digits(literal)
        .map(digits -> of(new BigInteger(digits)))
        .orElse(OclValues.integer(literal.getLongSymbol()));
  }

  /** NaN comes last. */
  public static int compare(Number one, Number other) {
    if (isLong(one) && isLong(other)) {
      return Long.compare(one.longValue(), other.longValue());
    }
    if (fitsDouble(one) && fitsDouble(other)) {
      return Double.compare(one.doubleValue(), other.doubleValue());
    }
    if (isFinite(one) && isFinite(other)) {
      return exact(one).compareTo(exact(other));
    }
    return Double.compare(
        isFinite(one) ? 0 : one.doubleValue(), isFinite(other) ? 0 : other.doubleValue());
  }

  public static boolean isNaN(Object value) {
    return value instanceof Double real && real.isNaN();
  }

  /** A value that is equal in Java for numbers that are equal in OCL, such as 1 and 1.0. */
  static Number key(Number number) {
    return isReal(number)
        ? number
        : number instanceof Integer ? number.doubleValue() : asReal(number);
  }

  /** The result of an operation of the library on one or two numbers. */
  static Object apply(Operation operation, List<Object> operands, boolean decimal) {
    if (operands.contains(OclValues.UNLIMITED)) {
      return unlimited(operation, operands.get(0), operands.get(operands.size() - 1));
    }
    Number one = (Number) operands.get(0);
    if (operands.size() == 1) {
      return unary(operation, one);
    }
    Number other = (Number) operands.get(1);
    boolean divides =
        operation == Operation.DIVIDE || operation == Operation.DIV || operation == Operation.MOD;
    if (divides && compare(other, 0) == 0) {
      return OclValues.INVALID;
    }
    return switch (operation) {
      case PLUS -> binary(one, other, decimal, Double::sum, BigDecimal::add);
      case MINUS -> binary(one, other, decimal, (a, b) -> a - b, BigDecimal::subtract);
      case TIMES -> binary(one, other, decimal, (a, b) -> a * b, BigDecimal::multiply);
      case DIVIDE -> binary(one, other, decimal, (a, b) -> a / b, OclNumbers::quotient, true);
      case DIV -> of(whole(one).divide(whole(other)));
      case MOD -> of(whole(one).remainder(whole(other)));
      case POW -> finite(StrictMath.pow(one.doubleValue(), other.doubleValue()));
      default -> extreme(List.of(one, other), operation == Operation.MAX);
    };
  }

  /** {@code *} is above every natural number, and nothing can be computed from it. */
  private static Object unlimited(Operation operation, Object one, Object other) {
    Object rest = one == OclValues.UNLIMITED ? other : one;
    if (rest instanceof Number number && (isReal(number) || compare(number, 0) < 0)) {
      return OclValues.INVALID;
    }
    return switch (operation) {
      case MAX, TO_UNLIMITED_NATURAL -> OclValues.UNLIMITED;
      case MIN -> rest;
      case LIMITED -> null;
      default -> OclValues.INVALID;
    };
  }

  private static Object finite(double real) {
    return Double.isFinite(real) ? of(real) : OclValues.INVALID;
  }

  private static Object unary(Operation operation, Number number) {
    if (operation == Operation.SQRT) {
      return finite(Math.sqrt(number.doubleValue()));
    }
    if (operation == Operation.LIMITED || operation == Operation.TO_UNLIMITED_NATURAL) {
      return compare(number, 0) < 0 ? OclValues.INVALID : number;
    }
    if (operation == Operation.FLOOR || operation == Operation.ROUND) {
      if (!isFinite(number)) {
        return OclValues.INVALID;
      }
      BigDecimal value = bounded(number).add(operation == Operation.ROUND ? HALF : BigDecimal.ZERO);
      return of(value.setScale(0, RoundingMode.FLOOR).toBigInteger());
    }
    if (operation == Operation.ABS && compare(number, 0) >= 0) {
      return number;
    }
    if (number instanceof Double real) {
      return of(-real);
    }
    return number instanceof BigDecimal decimal ? decimal.negate() : of(whole(number).negate());
  }

  private static Number binary(
      Number one,
      Number other,
      boolean decimal,
      DoubleBinaryOperator rounding,
      BinaryOperator<BigDecimal> exactly) {
    return binary(one, other, decimal, rounding, exactly, isReal(one) || isReal(other));
  }

  private static Number binary(
      Number one,
      Number other,
      boolean decimal,
      DoubleBinaryOperator rounding,
      BinaryOperator<BigDecimal> exactly,
      boolean real) {
    if (!real) {
      return of(exactly.apply(bounded(one), bounded(other)).toBigInteger());
    }
    Double rounded = rounding.applyAsDouble(one.doubleValue(), other.doubleValue()) + 0.0;
    boolean held = fitsDouble(one) && fitsDouble(other) && isFinite(rounded) && rounded != 0;
    return held && !decimal || !isFinite(one) || !isFinite(other)
        ? rounded
        : real(exactly.apply(bounded(one), bounded(other)));
  }

  /** Every quotient that ends fits in these digits. */
  private static BigDecimal quotient(BigDecimal one, BigDecimal other) {
    BigDecimal top = one.stripTrailingZeros();
    BigDecimal bottom = other.stripTrailingZeros();
    int digits = top.precision() + 4 * bottom.precision();
    return top.divide(
        bottom, new MathContext(Math.max(digits, MathContext.DECIMAL128.getPrecision())));
  }

  /** The greatest or the least of some numbers, as a real if any is one. */
  public static Number extreme(Collection<Number> numbers, boolean greatest) {
    if (numbers.stream().anyMatch(OclNumbers::isNaN)) {
      return Double.NaN;
    }
    Number best =
        numbers.stream().reduce((a, b) -> compare(a, b) < 0 == greatest ? b : a).orElseThrow();
    return numbers.stream().anyMatch(OclNumbers::isReal) ? asReal(best) : best;
  }

  /** Summed exactly and rounded at most once, so that the order does not matter. */
  public static Object sum(OCLExpression<EClassifier> call, Collection<Number> numbers) {
    if (!numbers.stream().allMatch(OclNumbers::isFinite)) {
      return OclValues.INVALID;
    }
    return total(
        call, numbers.stream().map(OclNumbers::bounded).reduce(BigDecimal.ZERO, BigDecimal::add));
  }

  /** What a call of {@code sum} gives if its elements add up to this. */
  public static Number total(OCLExpression<EClassifier> call, BigDecimal sum) {
    if (OclTypes.isInteger(call.getType())) {
      return of(sum.toBigInteger());
    }
    return NodeAnnotations.isDecimal(call) || Double.isInfinite(sum.doubleValue())
        ? real(sum)
        : of(sum.doubleValue());
  }

  private static Number asReal(Number number) {
    return isReal(number) ? number : real(exact(number));
  }

  public static BigInteger whole(Number number) {
    return bounded(number).toBigInteger();
  }

  /** A few characters can stand for more digits than fit in memory. */
  static BigDecimal bounded(Number number) {
    BigDecimal value = exact(number);
    if (value.precision() + Math.abs((long) value.scale()) > MAX_DIGITS) {
      throw new EvaluationHaltedException(
          "computes with a number of more than " + MAX_DIGITS + " digits");
    }
    return value;
  }

  private static boolean isLong(Number number) {
    return number instanceof Integer || number instanceof Long;
  }

  private static boolean fitsDouble(Number number) {
    return number instanceof Double
        || isLong(number) && -WHOLE_FROM <= number.longValue() && number.longValue() <= WHOLE_FROM;
  }
}
