package org.tracts.population.uniform.components;

/**
 * Tests whether chains that began far apart have forgotten where. Over a window it takes snapshots
 * of some bits, one lane for each chain. If the chains have mixed, each spends about the same time
 * with a bit set; a chain that is stuck, even one of them, stands out from the rest.
 */
public final class Convergence {
  public static final int SNAPSHOTS = 16;

  /**
   * The part of a bit's variance that may lie between the chains. Independent snapshots give 1/16
   * and frozen chains 1; a quarter needs a window of about eight times the chains' memory.
   */
  private static final double BETWEEN = 0.25;

  /** Lets one chain in 64 hold a rare bit for half the window, and not for all of it. */
  private static final double SLACK = 0.004;

  /** How often each bit was set in each lane, as binary digits. */
  private final long[][] digits;

  public Convergence(int bits) {
    digits = new long[Integer.SIZE - Integer.numberOfLeadingZeros(SNAPSHOTS)][bits];
  }

  public void observe(long[] bits) {
    for (int i = 0; i < bits.length; i++) {
      long carry = bits[i];
      for (int digit = 0; carry != 0; digit++) {
        digits[digit][i] ^= carry;
        carry &= ~digits[digit][i];
      }
    }
  }

  /**
   * After {@link #SNAPSHOTS} snapshots of so many chains, their greatest disagreement on any bit.
   * The test is passed at 1 or less, and frozen chains give nearly 4.
   */
  public double disagreement(int chains) {
    double worst = 0;
    for (int i = 0; i < digits[0].length; i++) {
      long sum = 0;
      long squares = 0;
      for (int one = 0; one < digits.length; one++) {
        sum += (long) Long.bitCount(digits[one][i]) << one;
        for (int other = 0; other < digits.length; other++) {
          squares += (long) Long.bitCount(digits[one][i] & digits[other][i]) << one + other;
        }
      }
      double mean = (double) sum / (chains * SNAPSHOTS);
      double between = (double) squares / (chains * SNAPSHOTS * SNAPSHOTS) - mean * mean;
      worst = Math.max(worst, between / (BETWEEN * mean * (1 - mean) + SLACK));
    }
    return worst;
  }
}
