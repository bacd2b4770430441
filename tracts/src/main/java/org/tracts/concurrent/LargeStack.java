package org.tracts.concurrent;

import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;

/**
 * Daemon threads with more stack than the JVM's default. Parsers, the encoder, OCL, ATL and EMF's
 * writer all recurse as deep as the user's expressions and models are.
 */
public enum LargeStack {
  /** For the user's code, whose endless recursion should overflow before it times out. */
  USER_CODE(16),
  /** For EMF's writer: enough for any model that can be read. */
  WRITER(64),
  /** For one of several threads that evaluate, encode or interpret. */
  WORKER(256),
  /** For the one thread that runs a whole command. */
  COMMAND(512);

  private static final ThreadLocal<Integer> CURRENT = ThreadLocal.withInitial(() -> 1);

  private final int megabytes;

  LargeStack(int megabytes) {
    this.megabytes = megabytes;
  }

  /** The MiB of stack of the calling thread: 1, the JVM's usual, unless it is one of these. */
  public static int ofThisThread() {
    return CURRENT.get();
  }

  public ThreadFactory threads(String name) {
    return task -> {
      Runnable marked =
          () -> {
            CURRENT.set(megabytes);
            task.run();
          };
      Thread thread = new Thread(null, marked, name, (long) megabytes << 20);
      thread.setDaemon(true);
      return thread;
    };
  }

  /**
   * Begins the work on a new thread. The result waits for it, and returns or throws as {@link
   * #call} does.
   */
  public <T> Supplier<T> start(String name, Supplier<T> work) {
    FutureTask<T> task = new FutureTask<>(work::get);
    threads(name).newThread(task).start();
    return () -> Parallel.await(task);
  }

  /** Runs the work on a new thread, and returns or throws as {@link Parallel#map} does. */
  public <T> T call(String name, Supplier<T> work) {
    return Parallel.map(threads(name), 1, List.of(work), Supplier::get).get(0);
  }
}
