package org.tracts.atl;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.tracts.atl.ast.Name;
import org.tracts.atl.value.EvaluationFault;
import org.tracts.concurrent.LargeStack;

/**
 * Bounds the depth of ATL calls. Deep calls move to a thread with a large stack, so that the bound
 * is the same whatever stack the caller has.
 */
final class CallStack implements AutoCloseable {
  static final int MAX_DEPTH = 10_000;
  private static final int CALLS_PER_MEGABYTE = 48;

  /** On a stack of 1 MiB, EMFVM has managed 700 calls and has failed at 1,000. */
  private static final int RISKY_DEPTH = 800;

  /** Each call at this depth waits for the other thread, which costs as much as many steps. */
  private final int shallowDepth = CALLS_PER_MEGABYTE * LargeStack.ofThisThread();

  private ExecutorService deepThread;
  private int depth;
  private final StepLimit steps;
  private final ExecutionRecorder recorder;

  CallStack(StepLimit steps, ExecutionRecorder recorder) {
    this.steps = steps;
    this.recorder = recorder;
  }

  /** Runs the body of a rule or helper; a fault that leaves it gains a level of call stack. */
  <T> T within(Name routine, Supplier<T> body) {
    try {
      if (++depth > MAX_DEPTH) {
        throw new EvaluationFault(
            "calls nest more than " + MAX_DEPTH + " deep; is a recursion endless?");
      } else if (depth == RISKY_DEPTH) {
        recorder.warn(
            routine.span(),
            "calls nest "
                + RISKY_DEPTH
                + " deep, so Eclipse ATL may overflow the JVM's default stack; give it more with -Xss");
      }
      checkInterrupt();
      steps.spend(1);
      return depth == shallowDepth ? onDeepThread(body) : body.get();
    } catch (RuntimeException | StackOverflowError e) {
      throw EvaluationFault.of(e).leaving(routine.text(), routine.span());
    } finally {
      depth--;
    }
  }

  void run(Name routine, Runnable body) {
    within(
        routine,
        () -> {
          body.run();
          return routine;
        });
  }

  static void checkInterrupt() {
    if (Thread.currentThread().isInterrupted()) {
      throw new EvaluationFault("the run was interrupted");
    }
  }

  private <T> T onDeepThread(Supplier<T> body) {
    if (deepThread == null) {
      deepThread = Executors.newSingleThreadExecutor(LargeStack.WORKER.threads("atl-deep-calls"));
    }
    CompletableFuture<T> call = CompletableFuture.supplyAsync(body, deepThread);
    try {
      return call.get();
    } catch (InterruptedException e) {
      // The other thread must have let go of the models before the caller gets them back.
      if (deepThread.shutdownNow().isEmpty()) {
        call.exceptionally(failure -> null).join();
      }
      Thread.currentThread().interrupt();
      throw new EvaluationFault("the run was interrupted");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw EvaluationFault.of(e.getCause());
    }
  }

  @Override
  public void close() {
    if (deepThread != null) {
      deepThread.shutdown();
    }
  }
}
