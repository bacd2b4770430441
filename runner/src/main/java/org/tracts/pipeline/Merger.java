package org.tracts.pipeline;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.tracts.estimate.RunMerger;
import org.tracts.estimate.RunPart;
import org.tracts.results.Failure;
import org.tracts.results.OutputKind;
import org.tracts.results.Run;
import org.tracts.shard.Shards;
import org.tracts.store.OutputFolder;
import org.tracts.suite.Suite;
import org.tracts.suite.SuitePart;

/** Joins the shards of a sample or a run. It needs neither the tract nor the transformation. */
public final class Merger {
  private static final String MODELS = "models/";

  private Merger() {}

  public static Suite sample(Shards shards, Path folder) {
    Suite suite = SuitePart.join(shards.parts(SuitePart.class));
    try (OutputFolder output = shards.open(OutputKind.SUITE, folder, List.of())) {
      shards.copyAll(MODELS, output);
      suite.write(output.staging());
      OutputKind.SUITE.commit(output);
    }
    return suite;
  }

  /** {@code reports} are as for {@link Pipeline#run}. */
  public static Run run(Shards shards, Path folder, Map<String, Function<Run, String>> reports) {
    RunMerger merger = new RunMerger(shards.parts(RunPart.class));
    Run run = shards.located(merger.join());
    try (OutputFolder output = shards.open(OutputKind.RESULTS, folder, reports.keySet())) {
      shards.copyAll(MODELS, output);
      run.results().search().kept().forEach(model -> shards.copyAll(model, output));
      merger.owners().forEach((id, part) -> shards.copy(part, Failure.folder(id), output));
      Pipeline.stage(run, reports, output);
      OutputKind.RESULTS.commit(output);
    }
    return run;
  }
}
