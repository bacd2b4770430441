package org.tracts.engine;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.feedback.Feedback;

/** A transformation that can run. Only a worker runs one. */
public interface LoadedTransformation {
  /**
   * What a run gives beside its target.
   *
   * @param crash why there is no target
   * @param coverage the indexes of the probes that it reached
   * @param feedback for the search, if that was asked for and the engine gives any
   * @param intermediates of a chain, whose trace is that of the last step that ran
   */
  record Result(
      Optional<Finding> crash,
      BitSet coverage,
      List<TraceEntry> trace,
      List<String> warnings,
      Feedback.Report feedback,
      List<IntermediateModel> intermediates) {
    public Result(
        Optional<Finding> crash,
        BitSet coverage,
        List<TraceEntry> trace,
        List<String> warnings,
        Feedback.Report feedback) {
      this(crash, coverage, trace, warnings, feedback, List.of());
    }

    public Result(
        Optional<Finding> crash, BitSet coverage, List<TraceEntry> trace, List<String> warnings) {
      this(crash, coverage, trace, warnings, Feedback.Report.NONE);
    }

    public static Result of(Optional<Finding> crash) {
      return new Result(crash, new BitSet(), List.of(), List.of());
    }

    public static Result failed(Finding crash) {
      return of(Optional.of(crash));
    }
  }

  /**
   * @param failure of the batch as a whole, in which case nothing is known of each model
   */
  record BatchResult(Optional<Finding> failure, List<Result> results) {}

  /** One that can take several models at once. It enforces the time-out itself, even on one. */
  interface Batching extends LoadedTransformation {
    BatchResult transformAll(List<XmiExchange> models, Consumer<String> log);
  }

  /**
   * Fills the target. A failure of the transformation is returned, but for lack of memory.
   *
   * @throws InfrastructureException if the transformation never got to see the model
   */
  Result transform(Resource source, Resource target, boolean trace, Consumer<String> log);

  /** The packages whose generated classes it has found. They may be others after each run. */
  default List<EPackage> foundPackages() {
    return List.of();
  }

  /** The same without a trace, and with any feedback that the engine can give a search. */
  default Result transformWithFeedback(Resource source, Resource target, Consumer<String> log) {
    return transform(source, target, false, log);
  }

  /** The coverage of a run that will not end, and is at this stack. Another thread asks. */
  default BitSet reachedSoFar(List<CodeLocation> stack) {
    return new BitSet();
  }

  /** What has run since the last call that the {@link ProjectAgent} is to learn of. */
  default List<ExecutedProbes> takeExecuted() {
    return List.of();
  }

  /** Where the transformation is, innermost first, given the stack of the thread that runs it. */
  default List<CodeLocation> locate(StackTraceElement[] frames) {
    return List.of();
  }
}
