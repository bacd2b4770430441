package org.tracts.sampling;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.fraction.BigFraction;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.tract.Fractions;

/**
 * How many draws a suite gets, and how they are spread over the strata.
 *
 * @param failureRate the rate expected; one half needs the most draws
 * @param z the critical value, if it is not to be computed from the confidence
 * @param size the total, if it is not to be computed at all
 */
public record SampleSize(
    BigDecimal confidence,
    BigDecimal precision,
    BigDecimal failureRate,
    Optional<BigDecimal> z,
    OptionalInt size,
    Allocation allocation) {
  public static final SampleSize DEFAULT =
      new SampleSize(
          new BigDecimal("0.95"),
          new BigDecimal("0.03"),
          new BigDecimal("0.5"),
          Optional.empty(),
          OptionalInt.empty(),
          Allocation.PROPORTIONAL);

  public enum Allocation {
    PROPORTIONAL,
    EQUAL
  }

  public SampleSize {
    requireShare("--confidence", confidence);
    requireShare("--precision", precision);
    requireShare("--failure-rate", failureRate);
    if (z.isPresent() && !(z.get().doubleValue() > 1e-9 && z.get().doubleValue() < 100)) {
      throw new BadInputException("--z must lie between 0 and 100, as 1.96 does");
    }
    if (size.isPresent() && size.getAsInt() < 1) {
      throw new BadInputException("--size must be at least 1");
    }
    if (total(confidence, precision, failureRate, z, size)
            .compareTo(new BigFraction(Limit.DRAWS.max()))
        > 0) {
      throw new BadInputException("this sample size is " + Limit.DRAWS.exceeded());
    }
  }

  /** The default confidence and allocation, with the total given outright. */
  public static SampleSize of(int size) {
    return new SampleSize(
        DEFAULT.confidence,
        DEFAULT.precision,
        DEFAULT.failureRate,
        Optional.empty(),
        OptionalInt.of(size),
        DEFAULT.allocation);
  }

  /** The draws for one of {@code strata} strata: its share of the total, rounded up, and not 0. */
  public int draws(BigFraction weight, int strata) {
    BigFraction share = allocation == Allocation.EQUAL ? new BigFraction(1, strata) : weight;
    return Math.max(
        1,
        Fractions.ceiling(total(confidence, precision, failureRate, z, size).multiply(share))
            .intValueExact());
  }

  /** n = z²p(1−p)/d², not rounded. */
  private static BigFraction total(
      BigDecimal confidence,
      BigDecimal precision,
      BigDecimal failureRate,
      Optional<BigDecimal> z,
      OptionalInt size) {
    if (size.isPresent()) {
      return new BigFraction(size.getAsInt());
    }
    double quantile = (1 + confidence.doubleValue()) / 2;
    BigDecimal critical =
        z.orElseGet(
            () ->
                BigDecimal.valueOf(
                    new NormalDistribution(null, 0, 1).inverseCumulativeProbability(quantile)));
    BigFraction p = Fractions.of(failureRate);
    return Fractions.of(critical)
        .pow(2)
        .multiply(p)
        .multiply(BigFraction.ONE.subtract(p))
        .divide(Fractions.of(precision).pow(2));
  }

  private static void requireShare(String option, BigDecimal value) {
    if (!(value.doubleValue() > 1e-9 && value.doubleValue() < 1 - 1e-9)) {
      throw new BadInputException(
          option + " must lie between 0 and 1, as in 0.95 for 95%, and " + value + " does not");
    }
  }
}
