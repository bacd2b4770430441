package org.tracts.testcode;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.tracts.concurrent.LargeStack;
import org.tracts.engine.Debugger;
import org.tracts.engine.Finding;

/**
 * Runs a test's code, one call at a time, on the thread that called Tracts. Static mocks,
 * transactions and other thread-local state belong to that thread.
 */
public final class TestThread {
  private static final Duration GRACE = Duration.ofSeconds(1);
  private static final Duration WINDING_UP = Duration.ofSeconds(10);

  /** A call of a test's code. */
  public interface Code {
    void run() throws Exception;
  }

  /** The thread with a time-out. Any thread may use it. */
  public interface Limited {
    /** What the code threw, if anything. */
    Optional<Throwable> run(Code code) throws Overdue;
  }

  /** The code was past its time, and has been interrupted. */
  public static final class Overdue extends Exception {
    private static final long serialVersionUID = 1;
    private final Finding finding;

    Overdue(Finding finding) {
      super("gave " + finding.message());
      this.finding = finding;
    }

    public Finding finding() {
      return finding;
    }
  }

  private final boolean preemptive;
  private final BlockingQueue<Runnable> calls = new LinkedBlockingQueue<>();
  private volatile Call latest;
  private volatile boolean ended;

  /** If {@code preemptive}, the code gets a thread of its own, which is left behind if it hangs. */
  public TestThread(boolean preemptive) {
    this.preemptive = preemptive;
  }

  /**
   * Does the work on a large stack, and meanwhile serves its calls on this thread.
   *
   * @throws CancellationException if this thread is interrupted, as by JUnit's own time-out
   */
  public <T> T serve(Supplier<T> work) {
    FutureTask<T> job =
        new FutureTask<>(work::get) {
          @Override
          protected void done() {
            calls.add(TestThread.this::end);
          }
        };
    Thread controller = LargeStack.COMMAND.threads("tracts").newThread(job);
    controller.start();
    try {
      while (!ended) {
        calls.take().run();
      }
      controller.join();
      return job.get();
    } catch (ExecutionException e) {
      return ExceptionUtils.rethrow(e.getCause());
    } catch (InterruptedException e) {
      end();
      job.cancel(true);
      try {
        // It has workers to close and files to remove, which the next test may want.
        controller.join(WINDING_UP.toMillis());
      } catch (InterruptedException again) {
        e.addSuppressed(again);
      }
      Thread.currentThread().interrupt();
      throw (CancellationException) interrupted().initCause(e);
    }
  }

  /** From now on the thread belongs to other tests. */
  private void end() {
    ended = true;
    Optional.ofNullable(latest).ifPresent(call -> call.outcome.cancel(false));
  }

  private static CancellationException interrupted() {
    return new CancellationException("the run was interrupted");
  }

  public Limited within(Duration timeout) {
    return code -> run(code, timeout);
  }

  private synchronized Optional<Throwable> run(Code code, Duration timeout) throws Overdue {
    Call call = new Call(code);
    latest = call;
    if (ended || Thread.currentThread().isInterrupted()) {
      throw interrupted();
    }
    if (preemptive) {
      LargeStack.USER_CODE.threads("transformation").newThread(call).start();
    } else {
      calls.add(call);
    }
    while (!call.await(Debugger.timeout(timeout))) {
      Optional<StackTraceElement[]> frames = call.interrupt();
      if (frames.isPresent()) {
        Finding late = Finding.timeout(timeout, UserFrames.of(frames.get()));
        if (!preemptive) {
          reclaim(call, late);
        }
        throw new Overdue(late);
      }
    }
    return call.outcome.join();
  }

  /** Gets the test's thread back from code that is past its time. */
  private static void reclaim(Call call, Finding late) {
    while (!call.await(GRACE) && call.stop()) {
      // The code may have caught the error that was to end it.
    }
    if (!call.outcome.isDone()) {
      System.getLogger(TestThread.class.getName())
          .log(
              System.Logger.Level.WARNING,
              "The code under test is past its time at {0}, ignores interrupts, and cannot be stopped"
                  + " on this JDK. With preemptiveTimeout(), the run goes on and names the model.",
              late.stack());
    }
    call.outcome.join();
  }

  /** Its thread is interrupted or stopped only while it runs, and keeps no interrupt of ours. */
  private static final class Call implements Runnable {
    private final CompletableFuture<Optional<Throwable>> outcome = new CompletableFuture<>();
    private final Code code;
    private Thread running;
    private boolean overdue;
    private boolean interruptedBefore;

    Call(Code code) {
      this.code = code;
    }

    @Override
    public void run() {
      synchronized (this) {
        running = Thread.currentThread();
      }
      try {
        code.run();
        finish(Optional.empty());
      } catch (Exception | Error thrown) {
        try {
          finish(Optional.of(thrown));
        } catch (Error stopped) {
          finish(Optional.of(thrown));
        }
      }
    }

    private synchronized void finish(Optional<Throwable> thrown) {
      running = null;
      if (overdue) {
        Thread.interrupted();
      }
      if (overdue ? interruptedBefore : thrown.filter(Call::tookAnInterrupt).isPresent()) {
        Thread.currentThread().interrupt();
      }
      outcome.complete(thrown);
    }

    /** Code often wraps that exception. One from another thread is only a failure. */
    private static boolean tookAnInterrupt(Throwable thrown) {
      return ExceptionUtils.getThrowableList(thrown).stream()
          .filter(InterruptedException.class::isInstance)
          .flatMap(cause -> Stream.of(cause.getStackTrace()))
          .anyMatch(frame -> frame.getClassName().equals(Call.class.getName()));
    }

    /** Where it was, unless it has not begun or is over. */
    synchronized Optional<StackTraceElement[]> interrupt() {
      if (running == null) {
        return Optional.empty();
      }
      StackTraceElement[] frames = running.getStackTrace();
      overdue = true;
      interruptedBefore = running.isInterrupted();
      running.interrupt();
      return Optional.of(frames);
    }

    /** Nothing else ends a loop that ignores interrupts. From JDK 20 on, not even this does. */
    @SuppressWarnings({"deprecation", "removal"})
    synchronized boolean stop() {
      try {
        if (running != null) {
          running.stop();
        }
        return true;
      } catch (UnsupportedOperationException | NoSuchMethodError e) {
        return false;
      }
    }

    /** An interrupt does not end this wait, since nobody else would keep the call's time. */
    boolean await(Duration limit) {
      long start = System.nanoTime();
      boolean interrupted = false;
      try {
        while (true) {
          try {
            outcome.get(limit.toNanos() - (System.nanoTime() - start), TimeUnit.NANOSECONDS);
            return true;
          } catch (InterruptedException e) {
            interrupted = true;
          } catch (TimeoutException e) {
            return false;
          } catch (ExecutionException e) {
            throw new IllegalStateException("a call gives what it threw", e);
          }
        }
      } finally {
        if (interrupted) {
          Thread.currentThread().interrupt();
        }
      }
    }
  }
}
