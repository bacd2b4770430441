package org.tracts.pipeline;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.estimate.ResultAccumulator;
import org.tracts.harness.TestExecutor;
import org.tracts.input.Limit;
import org.tracts.input.Shard;
import org.tracts.input.TextFile;
import org.tracts.io.ModelFiles;
import org.tracts.model.Model;
import org.tracts.population.Seeds;
import org.tracts.regression.ValidSource;
import org.tracts.results.Failure;
import org.tracts.results.Results;
import org.tracts.results.SearchSummary;
import org.tracts.scope.Examples;
import org.tracts.search.Search;
import org.tracts.search.SearchBudget;
import org.tracts.store.OutputFolder;
import org.tracts.suite.Suite;
import org.tracts.tract.Tract;

/** Gives the search its seeds, and stages the models that it keeps in {@code output}. */
record SearchStep(Pipeline pipeline, TestExecutor executor, Shard shard, OutputFolder output) {
  /** How many examples, and how many draws beside those that cover the code, it starts from. */
  private static final int EXAMPLES = 200;

  private static final int DRAWS = 60;

  /** The models that {@code --search-from} names. Bad ones are refused before any work is done. */
  static List<Model> given(Tract tract, List<Path> paths) {
    return paths.stream()
        .flatMap(path -> files(tract, path))
        .map(
            file ->
                ValidSource.read(
                    tract,
                    file,
                    TextFile.bytes(file, Limit.XML_BYTES),
                    "leave it out of --search-from"))
        .toList();
  }

  /** A folder of results stands for the models that its search kept. */
  private static Stream<Path> files(Tract tract, Path path) {
    return Stream.of(path.resolve(tract.name()), path)
        .filter(folder -> Files.isRegularFile(folder.resolve(Results.FILE)))
        .findFirst()
        .map(results -> results.resolve(SearchSummary.FOLDER))
        .map(kept -> Files.isDirectory(kept) ? Examples.files(kept) : Stream.<Path>empty())
        .orElseGet(() -> Examples.files(path));
  }

  /** Adds what it finds to {@code outcomes}. */
  SearchSummary run(Suite suite, List<Model> given, boolean failFast, ResultAccumulator outcomes) {
    Tract tract = executor.tract();
    SearchBudget budget = pipeline.search().budget(tract, suite, shard);
    if (budget.runs() == 0 || failFast && !outcomes.failures().isEmpty()) {
      return SearchSummary.NONE;
    }
    Stream<byte[]> drawn =
        outcomes.seeds(DRAWS).stream()
            .map(path -> TextFile.bytes(output.staging().resolve(path), Limit.XML_BYTES));
    Path place = tract.file().resolveSibling(Failure.SOURCE);
    List<Model> seeds =
        Stream.concat(outcomes.undrawnSeeds(EXAMPLES).stream(), drawn)
            .map(xmi -> ModelFiles.read(tract.source().metamodel(), place, xmi))
            .toList();
    long seed = Seeds.of(suite.seed(), "", Seeds.Purpose.SEARCH, shard.index()).nextLong();
    Search.Outcome found =
        new Search(executor, pipeline.sampling(), budget, seed, failFast, pipeline.progress())
            .run(Lists.concat(given, seeds), outcomes.failures());
    Lists.concat(found.finds(), found.kept()).forEach(outcomes::add);
    outcomes.addSearched(found.dead(), found.exercised());
    Map<String, byte[]> kept = new LinkedHashMap<>();
    found.kept().forEach(run -> kept.put(SearchSummary.path(run.source()), run.source()));
    kept.forEach((path, xmi) -> output.write(Path.of(path), xmi));
    return new SearchSummary(found.runs(), List.copyOf(kept.keySet()));
  }
}
