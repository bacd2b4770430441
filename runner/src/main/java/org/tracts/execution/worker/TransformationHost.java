package org.tracts.execution.worker;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.tracts.concurrent.LargeStack;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.ExecutedProbes;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureException;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.LoadedTransformation.BatchResult;
import org.tracts.engine.LoadedTransformation.Batching;
import org.tracts.engine.LoadedTransformation.Result;
import org.tracts.engine.Metamodels;
import org.tracts.engine.SavedTarget;
import org.tracts.engine.XmiExchange;
import org.tracts.execution.process.OutputTail;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.input.BadInputException;
import org.tracts.io.XmiResource;

/** Runs one transformation on one model at a time, and turns whatever happens into a reply. */
public final class TransformationHost {
  private static final int RESERVE_BYTES = 2 << 20;

  private final OutputTail printed;
  private final ExecutorService userThread = Executors.newSingleThreadExecutor(this::newThread);
  private volatile Thread thread;
  private Metamodels metamodels;
  private LoadedTransformation transformation;
  private Duration timeout;

  /** Released when the heap is full, to leave room for the reply. */
  private volatile byte[] reserve = new byte[RESERVE_BYTES];

  /** {@code printed} gets the JVM's output, if that is redirected. */
  public TransformationHost(OutputTail printed) {
    this.printed = printed;
  }

  /** Interrupts whatever still runs. */
  public void close() {
    userThread.shutdownNow();
  }

  private Thread newThread(Runnable work) {
    thread = LargeStack.USER_CODE.threads("transformation").newThread(work);
    return thread;
  }

  public WorkerReply answer(WorkerRequest request) {
    WorkerReply reply = reply(request);
    List<ExecutedProbes> executed =
        transformation == null ? List.of() : transformation.takeExecuted();
    return executed.isEmpty() ? reply : new WorkerReply.Probed(reply, executed);
  }

  private WorkerReply reply(WorkerRequest request) {
    try {
      if (request instanceof WorkerRequest.Batch batch) {
        return transformAll(batch.models());
      }
      return request instanceof WorkerRequest.Load load
          ? onUserThread(() -> load(load)).get()
          : transform((WorkerRequest.Transform) request);
    } catch (ExecutionException e) {
      return failed(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return failed(e);
    }
  }

  private WorkerReply load(WorkerRequest.Load load) {
    metamodels = Metamodels.load(load.metamodels()).with(load.program().generated());
    transformation = load.program().load(metamodels);
    timeout = load.timeout();
    return new WorkerReply.Loaded();
  }

  /**
   * Only the transformation is timed, not reading its source or saving its target. All three are
   * one task, since a change of threads costs as much as a small model.
   */
  private WorkerReply transform(WorkerRequest.Transform request)
      throws InterruptedException, ExecutionException {
    CompletableFuture<Long> start = new CompletableFuture<>();
    CompletableFuture<Result> result = new CompletableFuture<>();
    Future<SavedTarget> saving =
        onUserThread(
            () -> {
              XmiResource source = read(request);
              XmiResource target =
                  metamodels.usedBy(transformation).newTarget(request.targetFile());
              start.complete(System.nanoTime());
              result.complete(
                  request.feedback()
                      ? transformation.transformWithFeedback(source, target, System.out::println)
                      : transformation.transform(
                          source, target, request.trace(), System.out::println));
              return save(result.join(), target);
            });
    // One that enforces the time-out itself costs no worker when it hangs.
    while (!(transformation instanceof Batching) && !result.isDone()) {
      long now = System.nanoTime();
      long left = TimeUnit.NANOSECONDS.convert(timeout) - (now - start.getNow(now));
      if (left < 0 && !saving.isDone()) {
        return fatal(Finding.timeout(timeout, stackAtTimeout(result)));
      }
      try {
        saving.get(left, TimeUnit.NANOSECONDS);
      } catch (TimeoutException e) {
        // Some of that time may have gone into reading.
      }
    }
    SavedTarget saved = saving.get();
    return ran(result.join(), saved, printed.take());
  }

  private WorkerReply transformAll(List<WorkerRequest.Transform> requests)
      throws InterruptedException, ExecutionException {
    List<XmiExchange> models = new ArrayList<>();

    for (WorkerRequest.Transform request : requests) {
      XmiResource source = onUserThread(() -> read(request)).get();
      models.add(new XmiExchange(source, metamodels.newTarget(request.targetFile())));
    }
    // What a batch prints belongs to no one model.
    BatchResult batch =
        onUserThread(() -> ((Batching) transformation).transformAll(models, line -> {})).get();
    if (batch.failure().isPresent()) {
      return WorkerReply.Ran.failing(batch.failure().get(), new BitSet(), "");
    }
    List<WorkerReply.Ran> runs = new ArrayList<>();
    for (int i = 0; i < models.size(); i++) {
      Result result = batch.results().get(i);
      XmiResource target = (XmiResource) models.get(i).target();
      runs.add(ran(result, onUserThread(() -> save(result, target)).get(), ""));
    }
    return new WorkerReply.Batch(runs);
  }

  private XmiResource read(WorkerRequest.Transform request) {
    return metamodels.usedBy(transformation).readToRun(request.file().toPath(), request.source());
  }

  private SavedTarget save(Result result, XmiResource target) {
    return result.crash().isEmpty() && metamodels.hasTarget()
        ? SavedTarget.of(target)
        : SavedTarget.NONE;
  }

  private static WorkerReply.Ran ran(Result result, SavedTarget saved, String output) {
    return result.crash().isPresent()
        ? WorkerReply.Ran.crashed(result, output)
        : WorkerReply.Ran.of(result, saved, output);
  }

  /** Most engines can tell where they are from outside, and ATL says so when it is interrupted. */
  private List<CodeLocation> stackAtTimeout(Future<Result> running) throws InterruptedException {
    List<CodeLocation> stack = transformation.locate(thread.getStackTrace());
    if (!stack.isEmpty()) {
      return stack;
    }
    thread.interrupt();
    try {
      return running.get(1, TimeUnit.SECONDS).crash().map(Finding::stack).orElse(List.of());
    } catch (TimeoutException | ExecutionException e) {
      return List.of();
    }
  }

  private <T> Future<T> onUserThread(Supplier<T> work) {
    return userThread.submit(
        () -> {
          try {
            return work.get();
          } catch (OutOfMemoryError e) {
            reserve = null;
            throw e;
          }
        });
  }

  private WorkerReply failed(Throwable cause) {
    if (reserve == null) {
      List<CodeLocation> stack =
          transformation == null ? List.of() : transformation.locate(cause.getStackTrace());
      String message = cause + "; if it needs more memory, set -Xmx in JAVA_OPTS";
      return fatal(new Finding(Finding.Kind.CRASH, "OutOfMemoryError", message, stack));
    }
    if (cause instanceof InfrastructureException obstacle) {
      return WorkerReply.Ran.notRun(obstacle.failure());
    }
    // A new exception, since the channel lets no other classes through.
    return new WorkerReply.Thrown(
        cause instanceof BadInputException
            ? new BadInputException(cause.getMessage())
            : new IllegalStateException("in a worker: " + ExceptionUtils.getStackTrace(cause)));
  }

  private WorkerReply fatal(Finding finding) {
    BitSet reached =
        transformation == null ? new BitSet() : transformation.reachedSoFar(finding.stack());
    return new WorkerReply.Fatal(WorkerReply.Ran.failing(finding, reached, printed.take()));
  }
}
