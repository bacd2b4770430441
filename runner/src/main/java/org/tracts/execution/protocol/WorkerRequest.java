package org.tracts.execution.protocol;

import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.tracts.engine.Metamodels;
import org.tracts.engine.Program;

/** What the controller asks of a worker. Each request gets one {@link WorkerReply}. */
public sealed interface WorkerRequest extends Serializable {
  /** Loads the program that the worker is to run. */
  record Load(Metamodels.Locations metamodels, Program program, Duration timeout)
      implements WorkerRequest {}

  /** Transforms several models at once. */
  record Batch(List<Transform> models) implements WorkerRequest {}

  /**
   * Transforms one model.
   *
   * @param file where the model is taken to be, which decides what its references mean
   * @param trace whether to record what made each target object and value
   * @param feedback whether to measure, in place of that, how near the run came to other outcomes
   */
  record Transform(File file, byte[] source, boolean trace, boolean feedback)
      implements WorkerRequest {
    public Transform(File file, byte[] source, boolean trace) {
      this(file, source, trace, false);
    }

    public Transform withFeedback() {
      return new Transform(file, source, false, true);
    }

    /** Where the result is taken to be: beside the source, so that it can refer to it. */
    public Path targetFile() {
      return file.toPath()
          .resolveSibling(file.getName().equals("target.xmi") ? "result.xmi" : "target.xmi");
    }
  }
}
