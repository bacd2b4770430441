package org.tracts.engine;

import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.model.Model;
import org.tracts.tract.Tract;
import org.tracts.tract.Transformation;
import org.tracts.tract.TransformationReader;

/** What every engine reads from a tract: a transformation that can be compiled for a worker. */
public interface DeclaredTransformation extends Transformation {
  /** A few seconds' worth of runs, where each goes to a worker and back. */
  int SEARCH_IN_WORKERS = 3_000;

  static DeclaredTransformation of(Tract tract) {
    if (tract.transformation().isEmpty()) {
      throw new BadInputException(
          Position.of(tract.file()),
          "there is nothing to run: add a 'transformation' with "
              + TransformationReader.kinds("or"));
    }
    return (DeclaredTransformation) tract.transformation().get();
  }

  /**
   * Reads and checks its files, and runs none of its code.
   *
   * @throws BadInputException if it cannot be used
   */
  CompiledTransformation compile(Tract tract);

  /** Whether it is a test's own code, which cannot leave this JVM and runs one model at a time. */
  default boolean isCallback() {
    return false;
  }

  /** Whether it needs a worker JVM, to end the processes that it leaves behind. */
  default boolean startsProcesses() {
    return false;
  }

  /** Whether it can keep state in a worker from one model to the next. */
  default boolean keepsState() {
    return false;
  }

  /** Whether it takes several models at once, as a {@link LoadedTransformation.Batching}. */
  default boolean takesBatches() {
    return false;
  }

  /** The runs of a search that the tract does not size: a few seconds' worth. */
  default int defaultSearch() {
    return 0;
  }

  /** Whether this target is its way of rejecting a source. */
  default boolean isRejection(Model target) {
    return false;
  }
}
