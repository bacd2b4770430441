package org.tracts.source;

import java.nio.file.Path;
import java.util.Optional;
import org.tracts.input.Shard;
import org.tracts.plan.Redrawer;
import org.tracts.plan.Sampler;
import org.tracts.progress.Deadline;
import org.tracts.progress.Progress;
import org.tracts.results.Outdated;
import org.tracts.sampling.SamplingOptions;
import org.tracts.store.OutputFolder;
import org.tracts.suite.Method;
import org.tracts.suite.Suite;
import org.tracts.suite.SuitePart;
import org.tracts.tract.Tract;

/**
 * One way to come by a suite. Any of them may give a negative suite, as each stratum says whether
 * its models are valid.
 */
@FunctionalInterface
public interface SuiteSource {
  /** {@code stored} leads to a suite that is to be replayed. */
  record Request(Tract tract, SamplingOptions sampling, Optional<Path> stored, Progress progress) {}

  /** A suite whose models are not yet at hand. */
  interface Planned {
    /** Its strata and their weights. */
    Suite outline();

    default Method method() {
      return outline().method();
    }

    /** Stages this shard's models in {@code output}. */
    SuitePart draw(Shard shard, OutputFolder output);

    /**
     * The same, where a source that can count the draws that it leaves out stops in time, and one
     * that makes random draws tells the listener of each.
     */
    default SuitePart draw(
        Shard shard, OutputFolder output, Deadline deadline, Sampler.Listener listener) {
      return draw(shard, output);
    }

    /** Present if a model that is discarded can be drawn again. */
    default Optional<Redrawer> redrawer() {
      return Optional.empty();
    }

    /** Present if the models of this part were drawn for another source metamodel. */
    default Optional<Outdated> outdated(SuitePart part) {
      return Optional.empty();
    }
  }

  /** Empty if the request is for another kind of suite. */
  Optional<Planned> plan(Request request);
}
