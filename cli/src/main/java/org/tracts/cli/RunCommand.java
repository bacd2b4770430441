package org.tracts.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.tracts.collect.Lists;
import org.tracts.estimate.RunPart;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.Shard;
import org.tracts.pipeline.Pipeline;
import org.tracts.regression.PinnedModels;
import org.tracts.reports.HtmlReport;
import org.tracts.reports.JunitXml;
import org.tracts.reports.RegressionText;
import org.tracts.reports.ShardText;
import org.tracts.reports.TextReport;
import org.tracts.results.Run;
import org.tracts.results.Verdict;
import org.tracts.tract.Tract;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Sample, transform, check, search and report.")
final class RunCommand extends TractCommand implements StaleReports.Publisher {
  @Mixin private RegressionOptions options;

  @Mixin private SuiteOptions kind;
  @Mixin private SearchOption search;
  @Mixin private ShardOption split;

  @Option(
      names = "--no-triage",
      description = "Do not look for each cause's precondition, nor for an example near it.")
  private boolean noTriage;

  @Option(
      names = "--update-expected",
      description =
          "First store the examples' targets as the expected ones, and keep the old as .orig.")
  private boolean updateExpected;

  @Override
  Pipeline adjust(Pipeline pipeline) {
    Pipeline searching = search.applyTo(kind.applyTo(pipeline));
    return searching.with(searching.search().triaging(!noTriage));
  }

  @Override
  void check(List<Tract> tracts) {
    options.check(tracts);
    if (updateExpected && split.shard().isPresent()) {
      throw new BadInputException(
          "--update-expected would change the files under the other shards; drop --shard");
    }
    if (updateExpected
        && tracts.stream().allMatch(tract -> tract.expectations().expected().pairs().isEmpty())) {
      throw new BadInputException(
          Position.of(tracts.get(0).file()),
          "--update-expected needs 'examples', and a folder for their targets, as in 'expected: expected'");
    }
    if (options.pin() && split.shard().isPresent()) {
      throw new BadInputException(
          "--pin needs the whole run: merge the shards, then use it with --suite on their result");
    }
    if (options.pinKept() && split.shard().isPresent()) {
      throw new BadInputException(
          "--pin-kept needs the whole run: merge the shards, then use it with --search-from on their result");
    }
  }

  @Override
  Verdict apply(Tract tract, Pipeline pipeline, Terminal terminal) {
    terminal.trapInterrupts();
    Path folder = pipeline.folder(tract);
    if (updateExpected && !tract.expectations().expected().pairs().isEmpty()) {
      terminal.print(RegressionText.updated(pipeline.updateExpected(tract)));
    }
    Optional<Shard> shard = split.shard();
    if (shard.isPresent()) {
      RunPart part = pipeline.run(tract, options.regression(tract), shard.get());
      terminal.print(ShardText.run(shard.get(), part, folder));
      return part.verdict();
    }
    Run run = pipeline.run(tract, options.regression(tract), reports(folder));
    Verdict verdict = show(run, folder, terminal);
    if (options.pin() || options.pinKept()) {
      PinnedModels pins = new PinnedModels(tract);
      terminal.print(
          RegressionText.pinned(
              Lists.concat(
                  options.pin() ? pins.add(run) : List.of(),
                  options.pinKept() ? pins.addKept(run, folder) : List.of())));
    }
    return verdict;
  }

  static Map<String, Function<Run, String>> reports(Path folder) {
    return Map.of(
        HtmlReport.FILE, done -> HtmlReport.render(done, folder),
        JunitXml.FILE, done -> JunitXml.render(done, folder));
  }

  static Verdict show(Run run, Path folder, Terminal terminal) {
    run.warnings().forEach(terminal::warn);
    terminal.print(TextReport.run(run, folder));

    return run.results().verdict();
  }
}
