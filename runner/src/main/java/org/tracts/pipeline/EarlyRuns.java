package org.tracts.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tracts.collect.Lists;
import org.tracts.estimate.ResultAccumulator;
import org.tracts.harness.TestExecutor;
import org.tracts.harness.TestOutcome;
import org.tracts.plan.Sampler;
import org.tracts.regression.Regression;
import org.tracts.source.SuiteSource;
import org.tracts.suite.DrawnModel;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;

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
  public void drawn(List<Sampler.Fresh> batch) {
    if (outcomes.isEmpty() || batch.isEmpty()) {
      return;
    }
    Stratum stratum = batch.get(0).draw().stratum();
    long start = System.nanoTime();
    List<Optional<TestOutcome>> judged =
        executor.executeHere(
            stratum.validity(), Lists.map(batch, one -> executor.source(one.xmi(), one.judged())));
    outcomes.get().time(stratum.id(), System.nanoTime() - start);
    List<ResultAccumulator.Tested> decided = new ArrayList<>();
    for (int i = 0; i < batch.size(); i++) {
      DrawnModel draw = batch.get(i).draw();
      judged
          .get(i)
          .filter(outcome -> !outcome.isUndecided())
          .ifPresent(outcome -> decided.add(new ResultAccumulator.Tested(draw, outcome)));
    }
    outcomes.get().addAll(decided);
  }

  /** The outcomes so far, of the suite as it was drawn. */
  ResultAccumulator outcomes(Suite drawn) {
    outcomes.ifPresent(some -> some.revise(planned -> drawn));
    return outcomes.orElseGet(() -> accumulator(drawn));
  }
}
