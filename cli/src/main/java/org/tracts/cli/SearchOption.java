package org.tracts.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.tracts.pipeline.Pipeline;
import org.tracts.search.SearchOptions;
import picocli.CommandLine.Option;

/** The options of the commands that search. */
final class SearchOption {
  @Option(
      names = "--search",
      paramLabel = "RUNS",
      description = "The most runs of the search after the sample; 0 for none.")
  private Integer runs;

  @Option(
      names = "--search-from",
      paramLabel = "PATH",
      description = "Also start the search from these models, or from those of earlier results.")
  private List<Path> seeds = List.of();

  Pipeline applyTo(Pipeline pipeline) {
    return pipeline.with(
        new SearchOptions(runs == null ? OptionalInt.empty() : OptionalInt.of(runs), seeds, false));
  }
}
