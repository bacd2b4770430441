package org.tracts.engine.atl;

import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.ExpressionObserver;
import org.tracts.atl.RunOptions;
import org.tracts.atl.StepBudget;
import org.tracts.collect.Lists;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.SavedTarget;
import org.tracts.execution.SharedSource;
import org.tracts.execution.Shortcut;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.io.XmiResource;
import org.tracts.tract.Tract;

/**
 * Runs a module in this JVM as long as it takes few steps, calls no Java method and changes no
 * metamodel. Whatever crashes or prints is left to a worker, so a small module that does neither
 * needs none.
 */
final class AtlShortcut implements Shortcut {
  /** Under any limit that grows with the model. */
  private static final long STEPS = 1_000_000;

  private static final int MAX_BYTES = 1 << 20;

  /** It is given up once it has been in vain so much oftener than it has served. */
  private static final int MAX_MISSES = 8;

  private record Run(LoadedTransformation.Result result, XmiResource target) {}

  private final MeteredAtl atl;
  private final AtlProgram metered;
  private final List<Integer> points;
  private final Duration timeout;
  private final AtomicInteger misses = new AtomicInteger();

  private AtlShortcut(MeteredAtl atl, Duration timeout) {
    this.atl = atl;
    this.timeout = timeout;
    metered = atl.program().metered(atl.program().units());
    points = TrackedAtl.plainPoints(atl.program(), metered);
  }

  /**
   * None where a worker would read other classes or files, or the tract sets its own limit of
   * steps.
   */
  static Shortcut of(Tract tract, AtlTransformation declared) {
    return declared.steps() == RunOptions.GROWING
            && declared.inputs().values().stream().allMatch(Optional::isEmpty)
            && MeteredAtl.hasTheJudgesClasses(tract)
        ? new AtlShortcut(new MeteredAtl(tract), declared.timeout())
        : NONE;
  }

  @Override
  public List<Optional<WorkerReply.Ran>> run(List<SharedSource> batch) {
    return Lists.map(Lists.map(batch, this::transform), run -> run.map(this::reply));
  }

  private Optional<Run> transform(SharedSource shared) {
    WorkerRequest.Transform request = shared.request();
    if (request.trace()
        || request.feedback()
        || request.source().length > MAX_BYTES
        || misses.get() > MAX_MISSES) {
      return Optional.empty();
    }

    XmiResource target = atl.metamodels().newTarget(request.targetFile());
    AtomicBoolean printed = new AtomicBoolean();
    long start = System.nanoTime();
    LoadedTransformation.Result result =
        shared.lend(
            source ->
                atl.module()
                    .transform(
                        metered,
                        StepBudget.confined(STEPS),
                        source,
                        target,
                        atl.module().options(false, line -> printed.set(true)),
                        ExpressionObserver.NONE));
    if (result.crash().isPresent()
        || printed.get()
        || Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) > 0) {
      misses.incrementAndGet();
      return Optional.empty();
    }
    misses.decrementAndGet();
    return Optional.of(new Run(result, target));
  }

  private WorkerReply.Ran reply(Run run) {
    BitSet reached = TrackedAtl.plain(run.result().coverage(), points);
    return WorkerReply.Ran.of(
        new LoadedTransformation.Result(
            Optional.empty(), reached, List.of(), run.result().warnings()),
        atl.metamodels().hasTarget() ? SavedTarget.of(run.target()) : SavedTarget.NONE,
        "");
  }
}
