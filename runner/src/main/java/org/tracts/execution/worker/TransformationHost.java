package org.tracts.execution.worker;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.tracts.concurrent.LargeStack;
import org.tracts.engine.CallbackSubject;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.CommandSubject;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureException;
import org.tracts.engine.InfrastructureFailure;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.engine.SavedTarget;
import org.tracts.engine.XmiExchange;
import org.tracts.execution.protocol.OutputTail;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.input.BadInputException;
import org.tracts.io.XmiResource;
import org.tracts.tract.Transformation;

/** Runs one subject on one model at a time, and turns whatever happens into a reply. */
public final class TransformationHost {

  private static final int RESERVE_BYTES = 2 << 20;

  private final OutputTail printed;
  private final Optional<Transformation.Callback> callback;
  private final ExecutorService userThread = Executors.newSingleThreadExecutor(this::newThread);
  private volatile Thread thread;
  private Metamodels metamodels;
  private LoadedTransformation subject;
  private Duration timeout;

  /** Given up when the heap is full, to leave room for saying so. */
  private volatile byte[] reserve = new byte[RESERVE_BYTES];

  TransformationHost(OutputTail printed) {
    this.printed = printed;
    this.callback = Optional.empty();
  }

  /** A bench in the JVM that holds the code. What that prints goes where it always does. */
  public TransformationHost(Optional<Transformation.Callback> callback) {
    this.printed = new OutputTail();
    this.callback = callback;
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
    metamodels = Metamodels.load(load);
    if (callback.isPresent()) {
      metamodels = metamodels.with(callback.get().generated());
      subject = new CallbackSubject(callback.get().body());
    } else {
      subject = LoadedTransformation.load(load.program(), metamodels, load.timeout());
    }
    timeout = load.timeout();
    return new WorkerReply.Loaded();
  }

  /**
   * Only the transformation is timed: not the reading of its source nor the saving of its target.
   */
  private WorkerReply transform(WorkerRequest.Transform request)
      throws InterruptedException, ExecutionException {
    XmiResource source = read(request);
    XmiResource target = metamodels.newTarget(request.targetFile());
    Future<LoadedTransformation.Effect> running =
        onUserThread(() -> subject.transform(source, target, request.trace(), System.out::println));
    try {
      // A command keeps its own time, so that a time-out costs no worker.
      LoadedTransformation.Effect effect =
          subject instanceof CommandSubject
              ? running.get()
              : running.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
      return ran(effect, target, printed.take());
    } catch (TimeoutException e) {
      return spent(Finding.timeout(timeout, whereabouts(running)));
    }
  }

  private WorkerReply transformAll(List<WorkerRequest.Transform> requests)
      throws InterruptedException, ExecutionException {
    List<XmiExchange> models = new ArrayList<>();
    List<XmiResource> targets = new ArrayList<>();
    for (WorkerRequest.Transform request : requests) {
      XmiResource target = metamodels.newTarget(request.targetFile());
      targets.add(target);
      models.add(new XmiExchange(read(request), target));
    }
    // What a batch prints belongs to no one model.
    CommandSubject.Outcome outcome =
        onUserThread(() -> ((CommandSubject) subject).transformAll(models, line -> {})).get();
    if (outcome.failure().isPresent()) {
      return WorkerReply.Ran.failing(outcome.failure().get(), new BitSet(), "");
    }
    List<WorkerReply.Ran> runs = new ArrayList<>();
    for (int i = 0; i < models.size(); i++) {
      runs.add(ran(outcome.effects().get(i), targets.get(i), ""));
    }
    return new WorkerReply.Batch(runs);
  }

  private XmiResource read(WorkerRequest.Transform request)
      throws InterruptedException, ExecutionException {
    return onUserThread(() -> metamodels.readSource(request.file().toPath(), request.source()))
        .get();
  }

  private WorkerReply.Ran ran(LoadedTransformation.Effect effect, XmiResource target, String output)
      throws InterruptedException, ExecutionException {
    if (effect.crash().isPresent()) {
      return WorkerReply.Ran.failing(effect.crash().get(), effect.coverage(), output);
    }
    SavedTarget saved =
        metamodels.hasTarget()
            ? onUserThread(() -> SavedTarget.of(target)).get()
            : new SavedTarget(new byte[0], List.of());
    return new WorkerReply.Ran(
        saved.bytes(),
        saved.findings(),
        effect.coverage(),
        effect.trace(),
        effect.warnings(),
        output,
        null);
  }

  /** Most subjects can tell where they are from outside, and ATL says so when it is interrupted. */
  private List<CodeLocation> whereabouts(Future<LoadedTransformation.Effect> running)
      throws InterruptedException {
    List<CodeLocation> sites = subject.sites(thread.getStackTrace());
    if (!sites.isEmpty()) {
      return sites;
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
      return spent(
          new Finding(
              Finding.Kind.CRASH,
              "OutOfMemoryError",
              cause + "; if it needs more memory, set -Xmx in JAVA_OPTS",
              subject == null ? List.of() : subject.sites(cause.getStackTrace())));
    }
    if (cause instanceof InfrastructureException) {
      return WorkerReply.Ran.notRun(new InfrastructureFailure(cause.getMessage()));
    }
    if (cause instanceof BadInputException) {
      return new WorkerReply.Refused(cause.getMessage());
    }
    StringWriter trace = new StringWriter();
    cause.printStackTrace(new PrintWriter(trace));
    return new WorkerReply.Broken(trace.toString());
  }

  private WorkerReply spent(Finding finding) {
    return new WorkerReply.Spent(WorkerReply.Ran.failing(finding, new BitSet(), printed.take()));
  }
}
