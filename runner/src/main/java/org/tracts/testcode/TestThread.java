package org.tracts.testcode;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.tracts.concurrent.LargeStack;
import org.tracts.engine.Debugger;
import org.tracts.engine.Finding;
import org.tracts.tract.Transformation;

/**
 * Runs a test's code, one call at a time, on the thread that called Tracts. Static mocks,
 * transactions and other thread-local state belong to that thread.
 */
public final class TestThread {
  private static final Duration GRACE = Duration.ofSeconds(1);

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
  private volatile Thread thread;
  private volatile boolean ended;
  private volatile boolean interruptedByUs;

  /** If {@code preemptive}, the code gets a thread of its own, which is left behind if it hangs. */
  public TestThread(boolean preemptive) {
    this.preemptive = preemptive;
  }

  /** Does the work on a large stack, and meanwhile serves its calls on this thread. */
  public <T> T serve(Supplier<T> work) {
    if (preemptive) {
      return LargeStack.COMMAND.call("tracts", work);
    }
    thread = Thread.currentThread();
    FutureTask<T> job =
        new FutureTask<>(work::get) {
          @Override
          protected void done() {
            calls.add(() -> ended = true);
          }
        };
    Thread controller = LargeStack.COMMAND.threads("tracts").newThread(job);
    controller.start();
    try {
      while (!ended) {
        serveOne();
      }
      controller.join();
      return job.get();
    } catch (ExecutionException e) {
      return ExceptionUtils.rethrow(e.getCause());
    } catch (InterruptedException e) {
      thread.interrupt();
      throw new CancellationException("the run was interrupted");
    } finally {
      job.cancel(true);
    }
  }

  /** An interrupt of ours may come late, and is no reason to stop. One from JUnit is. */
  private void serveOne() throws InterruptedException {
    try {
      calls.take().run();
    } catch (InterruptedException e) {
      if (!interruptedByUs) {
        throw e;
      }
    }
  }

  public Limited within(Duration timeout) {
    return code -> run(code, timeout);
  }

  private synchronized Optional<Throwable> run(Code code, Duration timeout) throws Overdue {
    CompletableFuture<Optional<Throwable>> outcome = new CompletableFuture<>();
    Runnable call = () -> outcome.complete(attempt(code));
    if (preemptive) {
      thread = LargeStack.USER_CODE.threads("transformation").newThread(call);
      thread.start();
    } else {
      calls.add(call);
    }
    try {
      if (await(outcome, Debugger.timeout(timeout))) {
        return outcome.join();
      }
      Finding late = Finding.timeout(timeout, UserFrames.of(thread.getStackTrace()));
      if (preemptive) {
        thread.interrupt();
      } else {
        reclaim(outcome, late);
      }
      throw new Overdue(late);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the run was interrupted");
    }
  }

  private Optional<Throwable> attempt(Code code) {
    try {
      code.run();
      return Optional.empty();
    } catch (InterruptedException e) {
      // Such as JUnit's own time-out, which is for the whole run.
      Thread.currentThread().interrupt();
      return Optional.of(e);
    } catch (Exception | Error e) {
      return Optional.of(e);
    }
  }

  /** Gets the test's thread back from code that is past its time. */
  private void reclaim(Future<?> outcome, Finding late) throws InterruptedException {
    interruptedByUs = true;
    thread.interrupt();
    while (!await(outcome, GRACE) && stop()) {
      // The code may have caught the error that was to end it.
    }
    if (!outcome.isDone()) {
      System.getLogger(TestThread.class.getName())
          .log(
              System.Logger.Level.WARNING,
              "The code under test is past its time at {0}, ignores interrupts, and cannot be stopped"
                  + " on this JDK. With preemptiveTimeout(), the run goes on and names the model.",
              late.stack());
    }
    CompletableFuture<Boolean> cleared = new CompletableFuture<>();
    calls.add(() -> cleared.complete(Thread.interrupted()));
    await(cleared, Transformation.NO_TIMEOUT);
    interruptedByUs = false;
  }

  /** Nothing else ends a loop that ignores interrupts. From JDK 20 on, not even this does. */
  @SuppressWarnings({"deprecation", "removal"})
  private boolean stop() {
    try {
      thread.stop();
      return true;
    } catch (UnsupportedOperationException | NoSuchMethodError e) {
      return false;
    }
  }

  private static boolean await(Future<?> outcome, Duration limit) throws InterruptedException {
    try {
      outcome.get(limit.toMillis(), TimeUnit.MILLISECONDS);
      return true;
    } catch (TimeoutException e) {
      return false;
    } catch (ExecutionException e) {
      throw new IllegalStateException("a call gives what it threw", e);
    }
  }
}
