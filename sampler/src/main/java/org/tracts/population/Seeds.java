package org.tracts.population;

import java.util.SplittableRandom;
import java.util.stream.LongStream;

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
    LongStream parts =
        LongStream.concat(
            stratum.chars().asLongStream(),
            LongStream.concat(LongStream.of(-1 - purpose.ordinal()), LongStream.of(more)));
    return new SplittableRandom(parts.reduce(mix(seed), (state, part) -> mix(state ^ part)));
  }

  private static long mix(long value) {
    return new SplittableRandom(value).nextLong();
  }
}
