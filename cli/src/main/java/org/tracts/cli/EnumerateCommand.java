package org.tracts.cli;

import java.nio.file.Path;
import java.util.Optional;
import org.tracts.input.Shard;
import org.tracts.pipeline.EnumerationJob;
import org.tracts.pipeline.Pipeline;
import org.tracts.reports.EnumerationText;
import org.tracts.reports.NumberFormats;
import org.tracts.reports.ShardText;
import org.tracts.results.Verdict;
import org.tracts.sampling.EnumerationOptions;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Enumeration;
import org.tracts.suite.Method;
import org.tracts.tract.Tract;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "enumerate",
    description = "List every model in scope up to isomorphism, valid and invalid.")
final class EnumerateCommand extends TractCommand {
  @Mixin private ListingOptions listing;
  @Mixin private ShardOption split;

  @Override
  Verdict apply(Tract tract, Pipeline pipeline, Terminal terminal) {
    SamplingOptions sampling =
        pipeline.sampling().with(Method.EXHAUSTIVE, false, listing.enumerating());
    EnumerationJob job = new EnumerationJob(pipeline.with(sampling), tract);
    Path folder = pipeline.folder(tract);
    Optional<Shard> shard = split.shard();
    if (shard.isPresent()) {
      EnumerationJob.Part part = job.shard(shard.get());
      String done = NumberFormats.count(part.entries().size(), "model") + " listed";
      terminal.print(ShardText.of(shard.get(), tract.name(), done, folder));
      return verdict(part.outcome().end(), part.limit());
    }
    return show(job.whole(), folder, terminal);
  }

  static Verdict show(Enumeration enumeration, Path folder, Terminal terminal) {
    terminal.print(EnumerationText.of(enumeration, folder));
    return verdict(enumeration.end(), enumeration.valid().size() + enumeration.invalid().size());
  }

  /** To stop at a limit that the user chose is to do the job. */
  private static Verdict verdict(Enumeration.End end, int limit) {
    return end == Enumeration.End.COMPLETE
            || end == Enumeration.End.LIMIT && limit != EnumerationOptions.DEFAULT.limit()
        ? Verdict.PASS
        : Verdict.INCONCLUSIVE;
  }
}
