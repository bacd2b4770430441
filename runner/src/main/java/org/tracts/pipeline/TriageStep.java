package org.tracts.pipeline;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.tracts.collect.Lists;
import org.tracts.estimate.ResultAccumulator;
import org.tracts.harness.TestExecutor;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
import org.tracts.population.Seeds;
import org.tracts.precondition.Observed;
import org.tracts.progress.Progress;
import org.tracts.regression.ExampleModels;
import org.tracts.results.Results;
import org.tracts.results.Run;
import org.tracts.search.SearchBudget;
import org.tracts.store.OutputFolder;
import org.tracts.triage.Triager;

/** Gives triage the models that a run has seen, of which {@code output} has the draws. */
record TriageStep(
    Pipeline pipeline, TestExecutor executor, OutputFolder output, Progress progress) {
  Run run(Run run, Supplier<ExampleModels> examples, ResultAccumulator outcomes) {
    SearchBudget budget = pipeline.search().triageBudget(executor.tract());
    if (budget.runs() == 0
        || run.results().failures().isEmpty()
        || run.suite().hasCounterexamples()
        || executor.workers().hasGivenUp()
        || progress.isStopped()) {
      return run;
    }
    try {
      return triage(run, examples.get(), outcomes, budget);
    } catch (CancellationException interrupted) {
      throw interrupted;
    } catch (RuntimeException | StackOverflowError e) {
      // It only gives advice, which is not worth the results.
      progress.warn(
          "warning: no cause gets a precondition or a nearby example, since triage failed: " + e);
      return run;
    }
  }

  private Run triage(
      Run run, ExampleModels examples, ResultAccumulator outcomes, SearchBudget budget) {
    if (examples.runs().stream().anyMatch(one -> one.obstacle().equals(Results.OUT_OF_TIME))) {
      return run;
    }
    boolean measured = executor.workers().compiled().probes().isPresent();

    List<Observed> observed =
        Lists.map(
            outcomes.specimens(this::draw),
            one ->
                new Observed(
                    executor.readSource(one.source()),
                    one.failures(),
                    one.ended(),
                    false,
                    Optional.of(one.coverage()).filter(points -> measured)));
    long seed = Seeds.of(run.suite().seed(), "", Seeds.Purpose.TRIAGE).nextLong();
    return new Triager(executor, budget, seed, pipeline.sampling().threads(), progress)
        .triage(
            run,
            examples,
            observed,
            id -> outcomes.failingDraws(id).stream().map(this::draw).map(executor::readSource));
  }

  private byte[] draw(String path) {
    return TextFile.bytes(output.staging().resolve(path), Limit.XML_BYTES);
  }
}
