package org.tracts.pipeline;

import org.tracts.harness.TestExecutor;
import org.tracts.regression.Regression;
import java.util.Optional;
import org.tracts.model.Model;
import org.tracts.plan.Sampler;
import org.tracts.suite.Suite;
import org.tracts.suite.DrawnModel;
import org.tracts.source.SuiteSource;
import org.tracts.estimate.ResultAccumulator;
import org.tracts.harness.TestOutcome;
/**
 * Runs a draw as soon as it is made, on the objects that the judge has just read, where that takes
 * no worker. Its file then need not be read again. All other draws are left to the {@link
 * SuiteRunner}, and so are all of a run that may stop before its end, since their order counts.
 */
final class EarlyRuns implements Sampler.Listener {
  private final TestExecutor executor;

  /** Empty if no draw is run early. */
  private final Optional<ResultAccumulator> outcomes;

  EarlyRuns(TestExecutor executor, SuiteSource.Planned plan, Regression regression) {
    this.executor = executor;
    outcomes =
        plan.redrawer().isPresent()
                && !regression.failFast()
                && !regression.deadline().isSet()
                && executor.tract().reference().isEmpty()
                && !executor.needsWorker()
                && executor.workers().hasShortcut()
            ? Optional.of(accumulator(plan.outline()))
            : Optional.empty();
  }

  private ResultAccumulator accumulator(Suite suite) {
    return new ResultAccumulator(executor.tract(), suite, executor.compiled());
  }

  @Override
  public void drawn(DrawnModel draw, byte[] xmi, Model judged) {
    if (outcomes.isEmpty()) {
      return;
    }
    long start = System.nanoTime();
    Optional<TestOutcome> outcome = executor.executeHere(draw.stratum().validity(), xmi, judged);
    if (outcome.isPresent() && !outcome.get().isUndecided()) {
      outcomes.get().time(draw.stratum().id(), System.nanoTime() - start);
      outcomes.get().add(draw, xmi, outcome.get());
    }
  }

  /** The outcomes so far, of the suite as it was drawn. */
  ResultAccumulator outcomes(Suite drawn) {
    outcomes.ifPresent(some -> some.revise(planned -> drawn));
    return outcomes.orElseGet(() -> accumulator(drawn));
  }
}
