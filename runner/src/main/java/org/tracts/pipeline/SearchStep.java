package org.tracts.pipeline;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.estimate.ResultAccumulator;
import org.tracts.estimate.VerdictPolicy;
import org.tracts.harness.TestExecutor;
import org.tracts.input.Limit;
import org.tracts.input.Shard;
import org.tracts.input.TextFile;
import org.tracts.model.Model;
import org.tracts.population.Seeds;
import org.tracts.progress.Deadline;
import org.tracts.progress.Progress;
import org.tracts.results.SearchSummary;
import org.tracts.search.Search;
import org.tracts.search.SearchBudget;
import org.tracts.store.OutputFolder;
import org.tracts.suite.Suite;
import org.tracts.tract.Tract;

/** Gives the search its seeds, and stages the models that it keeps in {@code output}. */
record SearchStep(
    Pipeline pipeline, TestExecutor executor, Shard shard, OutputFolder output, Deadline deadline) {
  /** How many examples, and how many draws beside those that cover the code, it starts from. */
  private static final int EXAMPLES = 200;

  private static final int DRAWS = 60;
  private static final int DRAWN_OBJECTS = 6_000;

  /** Adds what it finds to {@code outcomes}. */
  SearchSummary run(
      Suite suite, List<Model> given, VerdictPolicy policy, ResultAccumulator outcomes) {
    Tract tract = executor.tract();
    SearchBudget budget = pipeline.search().budget(tract, suite, shard);
    Progress progress = deadline.stopping(pipeline.progress());
    if (budget.runs() == 0 && !pipeline.search().seeds().isEmpty()) {
      progress.warn("warning: --search-from has no effect without a search; give --search RUNS");
    }
    if (budget.runs() == 0
        || executor.workers().hasGivenUp()
        || policy.hasStopped()
        || policy.stopsAt(outcomes.failures())) {
      return SearchSummary.NONE;
    }
    if (deadline.hasPassed()) {
      return new SearchSummary(
          0, List.of(), budget.runs(), Optional.of(SearchSummary.Stop.NO_TIME), List.of());
    }
    Set<String> known = Set.copyOf(Lists.concat(outcomes.failures(), policy.passedOver()));
    Stream<byte[]> drawn =
        outcomes
            .seeds(Math.min(DRAWS, DRAWN_OBJECTS / Math.max(1, tract.scope().total().max())))
            .stream()
            .map(path -> TextFile.bytes(output.staging().resolve(path), Limit.XML_BYTES));

    List<Model> seeds =
        Stream.concat(outcomes.undrawnSeeds(EXAMPLES).stream(), drawn)
            .map(executor::readSource)
            .toList();
    long seed = Seeds.of(suite.seed(), "", Seeds.Purpose.SEARCH, shard.index()).nextLong();
    long start = System.nanoTime();
    Search search =
        new Search(
            executor, pipeline.sampling(), budget, seed, policy.regression().failFast(), progress);
    Search.Outcome found =
        progress.phase(
            "Searching", budget.runs(), () -> search.run(Lists.concat(given, seeds), known));
    outcomes.time(SearchSummary.LABEL, System.nanoTime() - start);
    found.finds().forEach(outcomes::add);
    outcomes.addSearched(found.kept(), found.dead(), found.met());
    Map<String, byte[]> kept = new LinkedHashMap<>();
    found.kept().forEach(run -> kept.put(SearchSummary.path(run.source()), run.source()));
    kept.forEach((path, xmi) -> output.write(Path.of(path), xmi));
    return new SearchSummary(
        found.runs(), List.copyOf(kept.keySet()), budget.runs(), cutShort(), found.obstacles());
  }

  private Optional<SearchSummary.Stop> cutShort() {
    return pipeline.progress().isStopped()
        ? Optional.of(SearchSummary.Stop.INTERRUPTED)
        : Optional.of(SearchSummary.Stop.PREVENTED)
            .filter(stop -> executor.workers().hasGivenUp())
            .or(
                () ->
                    Optional.of(SearchSummary.Stop.OUT_OF_TIME)
                        .filter(stop -> deadline.hasPassed()));
  }
}
