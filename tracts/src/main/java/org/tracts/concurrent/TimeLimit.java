package org.tracts.concurrent;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * A wall-clock limit on work that can be done without, such as a solver's proof. Work that is given
 * up is interrupted, and stops when it next calls {@link #checkInterrupt}.
 */
public final class TimeLimit {
  /** One piece of work gets at most this part of the time, so that it cannot starve the rest. */
  private static final int PARTS = 3;

  private final long each;
  private final long end;
  private volatile boolean reached;

  /** It starts now. */
  public TimeLimit(Duration time) {
    each = time.toNanos() / PARTS;
    end = System.nanoTime() + time.toNanos();
  }

  /** Whether the time is up, for work that stops by itself. */
  public boolean isOver() {
    reached |= end - System.nanoTime() <= 0;
    return end - System.nanoTime() <= 0;
  }

  /** Whether some work was given up. */
  public boolean wasReached() {
    return reached;
  }

  /** The work's result; empty if the time ran out first. */
  public <T> Optional<T> attempt(Supplier<T> work) {
    long left = Math.min(each, end - System.nanoTime());
    FutureTask<T> task = new FutureTask<>(work::get);
    if (left > 0) {
      LargeStack.WORKER.threads("limited").newThread(task).start();
    }
    try {
      return Optional.of(task.get(left, TimeUnit.NANOSECONDS));
    } catch (TimeoutException e) {
      reached = true;
      return Optional.empty();
    } catch (ExecutionException e) {
      return ExceptionUtils.rethrow(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the run was interrupted");
    } finally {
      task.cancel(true);
    }
  }

  /** For the inner loops of long computations. */
  public static void checkInterrupt() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("the work was given up");
    }
  }
}
