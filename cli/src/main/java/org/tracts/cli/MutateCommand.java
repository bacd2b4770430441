package org.tracts.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.tracts.input.BadInputException;
import org.tracts.input.Shard;
import org.tracts.mutation.Mutator;
import org.tracts.pipeline.Pipeline;
import org.tracts.reports.HtmlReport;
import org.tracts.reports.JunitXml;
import org.tracts.reports.NumberFormats;
import org.tracts.reports.ShardText;
import org.tracts.reports.TextReport;
import org.tracts.results.Verdict;
import org.tracts.tract.Fingerprint;
import org.tracts.tract.Tract;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "mutate",
    description = "Score the tract by the faults in its ATL module that it catches.")
final class MutateCommand extends TractCommand implements StaleReports.Publisher {
  @Option(
      names = "--min-score",
      paramLabel = "P",
      description = "Fail if a smaller share of the mutants is killed.")
  private Double minScore;

  @Option(
      names = "--search-each",
      paramLabel = "RUNS",
      description =
          "The most runs of the search for each mutant that nothing else exposes. Default: "
              + Mutator.DEFAULT_SEARCH_EACH
              + ", or 0 where the original is not searched.")
  private Integer searchEach;

  @Option(
      names = "--mutants",
      paramLabel = "FOLDER",
      description = "Take the .atl files in here as the mutants, in place of generated ones.")
  private Path mutants;

  @Mixin private SearchOption search;
  @Mixin private StoredOption stored;
  @Mixin private ShardOption split;

  @Override
  void check(List<Tract> tracts) {
    stored.check();
    if (mutants != null
        && tracts.stream()
                .map(tract -> tract.transformation().map(Fingerprint::of))
                .distinct()
                .count()
            > 1) {
      throw new BadInputException(
          "--mutants are of one module, and these tracts have several; name one tract");
    }
  }

  @Override
  Pipeline adjust(Pipeline pipeline) {
    return search.applyTo(pipeline);
  }

  @Override
  Verdict apply(Tract tract, Pipeline pipeline, Terminal terminal) {
    Mutator mutator =
        new Mutator(
            pipeline,
            tract,
            stored.suite(),
            Optional.ofNullable(minScore),
            Optional.ofNullable(searchEach),
            Optional.ofNullable(mutants));
    Path folder = pipeline.folder(tract);
    Optional<Shard> shard = split.shard();
    if (shard.isPresent()) {
      Mutator.Outcome part = mutator.shard(shard.get());
      String done = NumberFormats.count(part.mutation().mutants().size(), "mutant") + " run";
      terminal.print(ShardText.of(shard.get(), tract.name(), done, folder));
      return part.run().results().verdict();
    }
    return show(mutator.whole(reports(folder)), folder, terminal);
  }

  static Map<String, Function<Mutator.Outcome, String>> reports(Path folder) {
    return Map.of(
        HtmlReport.FILE,
            done -> HtmlReport.render(done.run(), Optional.of(done.mutation()), folder),
        JunitXml.FILE, done -> JunitXml.render(done.run(), Optional.of(done.mutation()), folder));
  }

  static Verdict show(Mutator.Outcome outcome, Path folder, Terminal terminal) {
    outcome.run().warnings().forEach(terminal::warn);
    terminal.print(TextReport.run(outcome.run(), Optional.of(outcome.mutation()), folder));
    return outcome.verdict();
  }
}
