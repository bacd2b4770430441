package org.tracts.tract;

import java.math.BigInteger;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.fraction.BigFraction;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.tracts.ocl.Expression;
import org.tracts.ocl.OclTypes;

/**
 * A classifying term.
 *
 * @param values its defined values in order; empty for an integer without bins, whose values the
 *     solver finds
 * @param probabilities those that the user gave; they add up to at most 1
 */
public record Term(
    String name,
    Expression expression,
    List<TermValue> values,
    Map<TermValue, BigFraction> probabilities) {

  /** Whether every integer is a value of its own. */
  public boolean isOpen() {
    return values.isEmpty() && OclTypes.isInteger(expression.tree().getType());
  }

  /** Whether an integer above its first bin may be in none, as a count in a large model is. */
  public boolean mayOutgrowBins() {
    return values.stream()
        .anyMatch(
            value ->
                value instanceof TermValue.Bin bin
                    && bin.max() < Long.MAX_VALUE
                    && valueOf(bin.max() + 1).equals(TermValue.UNDEFINED));
  }

  /** The term's value when its expression gives {@code result}. */
  public TermValue valueOf(Object result) {
    if (result instanceof Boolean holds) {
      return new TermValue.Truth(holds);
    }
    if (result instanceof EEnumLiteral literal) {
      return new TermValue.Literal(literal);
    }
    if (!(result instanceof Number number)) {
      return TermValue.UNDEFINED;
    }
    if (number instanceof BigInteger big) {
      // Only an open end reaches past 64 bits.
      return values.stream()
          .filter(
              value ->
                  value instanceof TermValue.Bin bin
                      && (big.signum() > 0
                          ? bin.max() == Long.MAX_VALUE
                          : bin.min() == Long.MIN_VALUE))
          .findFirst()
          .orElse(TermValue.UNDEFINED);
    }
    long integer = number.longValue();
    return isOpen()
        ? new TermValue.Bin(integer, integer)
        : values.stream()
            .filter(
                value ->
                    value instanceof TermValue.Bin bin
                        && bin.min() <= integer
                        && integer <= bin.max())
            .findFirst()
            .orElse(TermValue.UNDEFINED);
  }

  /**
   * The probability of each of the given defined values, and of undefined. Values without one of
   * their own share what is left, and undefined weighs as much as the least likely value.
   */
  public Map<TermValue, BigFraction> probabilitiesOver(Collection<TermValue> defined) {
    BigFraction left =
        probabilities.values().stream().reduce(BigFraction.ONE, BigFraction::subtract);
    long sharing = defined.stream().filter(value -> !probabilities.containsKey(value)).count();
    Map<TermValue, BigFraction> all = new HashMap<>(probabilities);
    defined.forEach(value -> all.computeIfAbsent(value, v -> left.divide(sharing)));
    all.putIfAbsent(
        TermValue.UNDEFINED,
        all.values().stream().min(Comparator.naturalOrder()).orElse(BigFraction.ONE));
    return all;
  }
}
