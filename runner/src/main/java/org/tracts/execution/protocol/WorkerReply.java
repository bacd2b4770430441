package org.tracts.execution.protocol;

import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.tracts.engine.ExecutedProbes;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureFailure;
import org.tracts.engine.IntermediateModel;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.SavedTarget;
import org.tracts.engine.TraceEntry;
import org.tracts.feedback.Feedback;

/** What a worker answers. */
public sealed interface WorkerReply extends Serializable {
  record Loaded() implements WorkerReply {}

  /** Bad input, or a fault of ours, for the controller to throw. */
  record Thrown(RuntimeException exception) implements WorkerReply {}

  /**
   * One run of the transformation.
   *
   * @param target the result as XMI; empty if there is none
   * @param coverage the probes that were reached
   * @param trace if it was asked for and the engine records one; after a crash, only that of an
   *     object whose class was wrong
   * @param feedback if it was asked for and the engine gives any
   * @param intermediates what the steps of a chain made, as far as it came
   * @param printed the end of what the transformation printed
   * @param prevented null if the model was run, since an {@code Optional} cannot be serialized
   */
  record Ran(
      byte[] target,
      List<Finding> findings,
      BitSet coverage,
      List<TraceEntry> trace,
      Feedback.Report feedback,
      List<IntermediateModel> intermediates,
      List<String> warnings,
      String printed,
      InfrastructureFailure prevented)
      implements WorkerReply {

    public static Ran of(LoadedTransformation.Result result, SavedTarget saved, String printed) {
      return new Ran(
          saved.bytes(),
          saved.findings(),
          result.coverage(),
          result.trace(),
          result.feedback(),
          result.intermediates(),
          result.warnings(),
          printed,
          null);
    }

    public static Ran failing(Finding finding, BitSet coverage, String printed) {
      return new Ran(
          new byte[0],
          List.of(finding),
          coverage,
          List.of(),
          Feedback.Report.NONE,
          List.of(),
          List.of(),
          printed,
          null);
    }

    public static Ran crashed(LoadedTransformation.Result result, String printed) {
      return new Ran(
          new byte[0],
          List.of(result.crash().orElseThrow()),
          result.coverage(),
          result.trace(),
          result.feedback(),
          result.intermediates(),
          List.of(),
          printed,
          null);
    }

    /** One that gave its target and its coverage, and nothing else. */
    static Ran quiet(byte[] target, BitSet coverage) {
      return new Ran(
          target,
          List.of(),
          coverage,
          List.of(),
          Feedback.Report.NONE,
          List.of(),
          List.of(),
          "",
          null);
    }

    /** Whether {@link #quiet} would make the same. */
    boolean isQuiet() {
      return findings.isEmpty()
          && trace.isEmpty()
          && feedback == Feedback.Report.NONE
          && intermediates.isEmpty()
          && warnings.isEmpty()
          && printed.isEmpty()
          && prevented == null;
    }

    /** In place of a run that was not asked for. */
    public static Ran nothing() {
      return notRun(null);
    }

    public static Ran notRun(InfrastructureFailure failure) {
      return new Ran(
          new byte[0],
          List.of(),
          new BitSet(),
          List.of(),
          Feedback.Report.NONE,
          List.of(),
          List.of(),
          "",
          failure);
    }

    public Optional<InfrastructureFailure> infrastructureFailure() {
      return Optional.ofNullable(prevented);
    }
  }

  /**
   * The runs of a batch, in order. A batch that failed as a whole is answered by one {@link Ran}.
   */
  record Batch(List<Ran> runs) implements WorkerReply {}

  /** Another reply, with probes for the project's JaCoCo agent. */
  record Probed(WorkerReply reply, List<ExecutedProbes> executed) implements WorkerReply {}

  /** A run after which the worker cannot be trusted with another. */
  record Fatal(Ran run) implements WorkerReply {}
}
