package org.tracts.reports;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Numbers as people read them, the same in every locale. A bound is rounded outward. */
public final class NumberFormats {
  private NumberFormats() {}

  public static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** The number with its noun, as in "1 model" and "2 models". */
  public static String count(long number, String noun) {
    String plural = noun.equals("stratum") ? "strata" : noun + "s";
    return count(number) + " " + (number == 1 ? noun : plural);
  }

  /** To the nearest, except that only the whole is called 100%. */
  public static String percent(double share) {
    return percent(share, share > 0.999 ? RoundingMode.FLOOR : RoundingMode.HALF_EVEN);
  }

  public static String atMost(double share) {
    return percent(share, RoundingMode.CEILING);
  }

  public static String interval(double low, double high) {
    return percent(low, RoundingMode.FLOOR) + " to " + atMost(high);
  }

  /** As it was given, since a confidence is never to be rounded up. */
  public static String confidence(double share) {
    return plain(BigDecimal.valueOf(share).movePointRight(2));
  }

  /** Two digits of a small share, down to a limit, and one decimal of any other. */
  private static String percent(double share, RoundingMode mode) {
    BigDecimal exact = BigDecimal.valueOf(share).movePointRight(2);
    return plain(
        share < 0.01
            ? exact.round(new MathContext(2, mode)).setScale(6, mode)
            : exact.setScale(1, mode));
  }

  private static String plain(BigDecimal percent) {
    return percent.stripTrailingZeros().toPlainString() + "%";
  }

  /** A share as a length in CSS or SVG. */
  public static String length(double share) {
    return String.format(Locale.ROOT, "%.2f%%", 100 * share);
  }
}
