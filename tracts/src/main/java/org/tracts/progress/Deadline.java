package org.tracts.progress;

import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** A time by which work is to end with what it has, or none. Any thread may ask it. */
public final class Deadline {
  public static final Deadline NONE = new Deadline(() -> 0, Long.MAX_VALUE);

  /** Beyond it, nanoseconds would not fit. */
  private static final Duration LONGEST = Duration.ofDays(36_500);

  private final LongSupplier clock;
  private final long end;

  private Deadline(LongSupplier clock, long end) {
    this.clock = clock;
    this.end = end;
  }

  /** {@code clock} counts nanoseconds, as {@link System#nanoTime} does. */
  public static Deadline after(Duration budget, LongSupplier clock) {
    Duration bounded = budget.compareTo(LONGEST) > 0 ? LONGEST : budget;
    return new Deadline(clock, clock.getAsLong() + bounded.toNanos());
  }

  public boolean isSet() {
    return this != NONE;
  }

  public boolean hasPassed() {
    return left().isZero();
  }

  public Duration left() {
    return Duration.ofNanos(Math.max(0, end - clock.getAsLong()));
  }

  /** The time at which this share of what is left now will be spent. */
  public Deadline share(double share) {
    return isSet() ? after(Duration.ofNanos((long) (share * left().toNanos())), clock) : NONE;
  }

  /** The same listener, whose work is also stopped once this has passed. */
  public Progress stopping(Progress inner) {
    return new Progress() {
      @Override
      public void begin(String phase, int steps) {
        inner.begin(phase, steps);
      }

      @Override
      public void step() {
        inner.step();
      }

      @Override
      public void end() {
        inner.end();
      }

      @Override
      public void warn(String warning) {
        inner.warn(warning);
      }

      @Override
      public boolean isStopped() {
        return inner.isStopped() || hasPassed();
      }

      @Override
      public <T> T stoppable(Supplier<T> work) {
        return inner.stoppable(work);
      }
    };
  }
}
