package org.tracts.pipeline;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.tracts.collect.Lists;
import org.tracts.estimate.ResultAccumulator;
import org.tracts.harness.TestExecutor;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
import org.tracts.io.ModelFiles;
import org.tracts.population.Seeds;
import org.tracts.precondition.PreconditionSynthesizer.Observed;
import org.tracts.progress.Progress;
import org.tracts.regression.ExampleModels;
import org.tracts.results.Failure;
import org.tracts.results.Run;
import org.tracts.search.SearchBudget;
import org.tracts.store.OutputFolder;
import org.tracts.tract.Tract;
import org.tracts.triage.Triager;

/** Gives triage the models that a run has seen, of which {@code output} has the draws. */
record TriageStep(
    Pipeline pipeline, TestExecutor executor, OutputFolder output, Progress progress) {
  Run run(Run run, Supplier<ExampleModels> examples, ResultAccumulator outcomes) {
    Tract tract = executor.tract();
    SearchBudget budget = pipeline.search().triageBudget(tract);
    if (budget.runs() == 0
        || run.results().failures().isEmpty()
        || run.suite().hasCounterexamples()
        || executor.workers().hasGivenUp()
        || progress.isStopped()) {
      return run;
    }
    boolean measured = executor.workers().compiled().probes().isPresent();
    Path place = tract.file().resolveSibling(Failure.SOURCE);
    List<Observed> observed =
        Lists.map(
            outcomes.specimens(
                path -> TextFile.bytes(output.staging().resolve(path), Limit.XML_BYTES)),
            one ->
                new Observed(
                    ModelFiles.read(tract.source().metamodel(), place, one.source()),
                    one.failures(),
                    one.ended(),
                    false,
                    Optional.of(one.coverage()).filter(points -> measured)));
    long seed = Seeds.of(run.suite().seed(), "", Seeds.Purpose.TRIAGE).nextLong();
    return new Triager(executor, budget, seed, pipeline.sampling().threads(), progress)
        .triage(run, examples.get(), observed);
  }
}
