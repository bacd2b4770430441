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

  private final long bytes;

  LargeStack(long megabytes) {
    bytes = megabytes << 20;
  }

  public ThreadFactory threads(String name) {
    return task -> {
      Thread thread = new Thread(null, task, name, bytes);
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
