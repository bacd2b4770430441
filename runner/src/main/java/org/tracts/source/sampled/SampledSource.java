package org.tracts.source.sampled;

import java.util.Optional;
import org.tracts.concurrent.LargeStack;
import org.tracts.input.Shard;
import org.tracts.plan.Plan;
import org.tracts.plan.Redrawer;
import org.tracts.plan.Sampler;
import org.tracts.progress.Deadline;
import org.tracts.progress.Progress;
import org.tracts.sampling.SamplingContext;
import org.tracts.source.SuiteSource;
import org.tracts.store.JsonFile;
import org.tracts.store.OutputFolder;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.suite.SuitePart;

/** A stratified sample of valid models or, for a negative suite, of invalid ones. */
public final class SampledSource implements SuiteSource {
  @Override
  public Optional<Planned> plan(Request request) {
    return Optional.of(
        new Sample(
            Plan.of(SamplingContext.of(request.tract(), request.sampling(), request.progress())),
            request.progress()));
  }

  private record Sample(Plan plan, Progress progress) implements Planned {
    @Override
    public Suite outline() {
      return plan.suite();
    }

    @Override
    public Optional<Redrawer> redrawer() {
      return Optional.of(new Redrawer(plan)).filter(any -> method().drawsIndependently());
    }

    @Override
    public SuitePart draw(Shard shard, OutputFolder output) {
      return draw(shard, output, Deadline.NONE, Sampler.Listener.NONE);
    }

    @Override
    public SuitePart draw(
        Shard shard, OutputFolder output, Deadline deadline, Sampler.Listener listener) {
      // Jackson takes a while to learn a record, and would do so when all else is done.
      LargeStack.WORKER.start("json", () -> JsonFile.bytes(outline()));
      int planned =
          outline().strata().stream()
              .filter(stratum -> stratum.status() == Status.FEASIBLE)
              .mapToInt(Stratum::planned)
              .sum();
      return progress.phase(
          "Drawing",
          (planned + shard.count() - 1) / shard.count(),
          () ->
              Sampler.draw(plan, shard, Sampler.into(output, progress::step), deadline, listener));
    }
  }
}
