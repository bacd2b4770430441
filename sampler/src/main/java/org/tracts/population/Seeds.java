package org.tracts.population;

import java.util.SplittableRandom;

/** A random generator for each piece of work, so that no piece depends on when the others run. */
public final class Seeds {
  public enum Purpose {
    TOTALS,
    COUNTS,
    WITNESS,
    MODELS,
    GENERATION,
    SEARCH,
    TRIAGE,
    REDRAW
  }

  private Seeds() {}

  public static SplittableRandom of(long seed, String stratum, Purpose purpose, long... more) {
    long state = mix(seed);
    for (int i = 0; i < stratum.length(); i++) {
      state = mix(state ^ stratum.charAt(i));
    }
    state = mix(state ^ (-1 - purpose.ordinal()));
    for (long part : more) {
      state = mix(state ^ part);
    }
    return new SplittableRandom(state);
  }

  private static long mix(long value) {
    return new SplittableRandom(value).nextLong();
  }
}
