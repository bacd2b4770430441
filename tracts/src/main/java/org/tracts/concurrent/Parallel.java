package org.tracts.concurrent;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Runs independent tasks on a fixed number of {@link LargeStack#WORKER} threads. */
public final class Parallel {
  private Parallel() {}

  /** Threads that stay, for many short rounds of work. */
  public static final class Pool implements AutoCloseable {
    private final ExecutorService threads;

    public Pool(int size) {
      threads = Executors.newFixedThreadPool(size, LargeStack.WORKER.threads("worker"));
    }

    /** As {@link Parallel#map}. After a failure, the other tasks end with the pool. */
    public <T, R> List<R> map(List<T> items, Function<T, R> work) {
      return Parallel.map(threads, items, work);
    }

    @Override
    public void close() {
      threads.shutdownNow();
    }
  }

  /**
   * The results in the order of the items, which is also the order in which they start. Of several
   * failures, the first in that order is thrown, and the tasks that still run are interrupted.
   *
   * @throws CancellationException if the caller is interrupted
   */
  public static <T, R> List<R> map(int threads, List<T> items, Function<T, R> work) {
    return map(LargeStack.WORKER.threads("worker"), threads, items, work);
  }

  /** As {@link #map}, for tasks without a result. */
  public static <T> void forEach(int threads, List<T> items, Consumer<T> work) {
    map(
        threads,
        items,
        item -> {
          work.accept(item);
          return item;
        });
  }

  static <T, R> List<R> map(
      ThreadFactory factory, int threads, List<T> items, Function<T, R> work) {
    ExecutorService pool = Executors.newFixedThreadPool(threads, factory);
    try {
      return map(pool, items, work);
    } finally {
      pool.shutdownNow();
    }
  }

  private static <T, R> List<R> map(ExecutorService pool, List<T> items, Function<T, R> work) {
    // No task starts that comes after a failed one, since its result could not be used.
    AtomicInteger firstFailure = new AtomicInteger(items.size());
    List<Future<R>> futures = new ArrayList<>();
    for (T item : items) {
      int index = futures.size();
      futures.add(
          pool.submit(
              () -> {
                try {
                  return index < firstFailure.get() ? work.apply(item) : null;
                } catch (RuntimeException | Error e) {
                  firstFailure.accumulateAndGet(index, Math::min);
                  throw e;
                }
              }));
    }
    List<R> results = new ArrayList<>();
    for (Future<R> future : futures) {
      results.add(await(future));
    }
    return results;
  }

  static <R> R await(Future<R> future) {
    try {
      return future.get();
    } catch (ExecutionException e) {
      return ExceptionUtils.rethrow(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the run was interrupted");
    }
  }
}
