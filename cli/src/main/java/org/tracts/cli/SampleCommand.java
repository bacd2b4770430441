package org.tracts.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.tracts.input.Shard;
import org.tracts.pipeline.Pipeline;
import org.tracts.reports.ShardText;
import org.tracts.reports.TextReport;
import org.tracts.reports.Wording;
import org.tracts.results.Verdict;
import org.tracts.suite.Suite;
import org.tracts.suite.SuitePart;
import org.tracts.tract.Tract;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "sample", description = "Plan, then draw the suite of source models.")
final class SampleCommand extends TractCommand {
  @Mixin private SuiteOptions kind;
  @Mixin private ShardOption split;

  @Override
  Pipeline adjust(Pipeline pipeline) {
    return kind.applyTo(pipeline);
  }

  @Override
  Verdict apply(Tract tract, Pipeline pipeline, Terminal terminal) {
    Path folder = pipeline.folder(tract);
    Optional<Shard> shard = split.shard();
    if (shard.isPresent()) {
      SuitePart part = pipeline.sample(tract, shard.get());
      terminal.print(ShardText.sample(shard.get(), part, folder));
      return Verdict.of(part.own());
    }
    Suite suite = pipeline.sample(tract);
    terminal.print(TextReport.sample(suite, Pipeline.notes(tract, suite), folder));
    terminal.print(Wording.leftOut(tract.skipped(), List.of()));
    return Verdict.of(suite);
  }
}
