package org.tracts.progress;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.tracts.concurrent.Parallel;

/** Hears how far a command has come. Any thread may call it. */
public interface Progress {
  Progress SILENT = new Progress() {};

  /** For the steps of a phase that cannot tell them in advance. */
  int UNKNOWN = -1;

  /** A phase of {@code steps} steps begins. */
  default void begin(String phase, int steps) {}

  default void step() {}

  /** The phase is over, whether or not it took all its steps. */
  default void end() {}

  /** What the transformation's compiler has to say, before anything is drawn. */
  default void warn(String warning) {}

  /** Whether the user has asked that {@link #stoppable} work end with what it has. */
  default boolean isStopped() {
    return false;
  }

  /** Does work that has something to keep at any time, and that heeds {@link #isStopped}. */
  default <T> T stoppable(Supplier<T> work) {
    return work.get();
  }

  /** For work within a phase, whose own phases are not to be shown. */
  default Progress nested() {
    Progress outer = this;
    return new Progress() {
      @Override
      public void warn(String warning) {
        outer.warn(warning);
      }

      @Override
      public boolean isStopped() {
        return outer.isStopped();
      }
    };
  }

  /** Does the work as one phase. */
  default <T> T phase(String name, int steps, Supplier<T> work) {
    begin(name, steps);
    try {
      return work.get();
    } finally {
      end();
    }
  }

  /** A phase of one step for each item, which maps them as {@link Parallel#map} does. */
  default <T, R> List<R> map(String name, int threads, List<T> items, Function<T, R> work) {
    Function<T, R> counted =
        item -> {
          R result = work.apply(item);
          step();
          return result;
        };
    return phase(name, items.size(), () -> Parallel.map(threads, items, counted));
  }
}
