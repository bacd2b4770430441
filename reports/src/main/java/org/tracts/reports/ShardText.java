package org.tracts.reports;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.tracts.estimate.RunPart;
import org.tracts.input.Position;
import org.tracts.input.Shard;
import org.tracts.pages.ControlCharacters;
import org.tracts.results.Failure;
import org.tracts.results.Results;
import org.tracts.results.Run;
import org.tracts.suite.Suite;
import org.tracts.suite.SuitePart;

/** What one shard says in a terminal. Its draws are no sample, so it gets counts and no rate. */
public final class ShardText {
  private ShardText() {}

  public static List<String> sample(Shard shard, SuitePart part, Path folder) {
    Suite own = part.own();
    return of(shard, own.tract(), NumberFormats.count(own.drawCount(), "model") + " drawn", folder);
  }

  public static List<String> run(Shard shard, RunPart part, Path folder) {
    Run run = part.run();
    Results results = run.results();
    List<String> lines = new ArrayList<>();
    results.pinned().forEach(pin -> lines.addAll(RegressionText.of(run, pin)));
    for (Failure failure : results.failures()) {
      String models =
          failure.count() == 0
              ? Wording.spread(run, failure)
              : NumberFormats.count(failure.count(), "model");
      lines.add(Wording.title(failure.kind(), failure.place()) + " on " + models);
    }
    lines.addAll(ExampleText.remarks(results.examples()));
    results.obstacles().forEach(obstacle -> lines.add("Not run: " + obstacle));
    lines.addAll(Wording.leftOut(results.caveats().skipped(), results.caveats().unchecked()));
    String runs = NumberFormats.count(results.runs(), "model");
    String done = runs + " run, " + NumberFormats.count(results.failed()) + " failed";
    lines.addAll(of(shard, run.suite().tract(), done, folder));
    return lines.stream().map(ControlCharacters::line).toList();
  }

  /** The last lines of any shard. {@code done} is as in "12 models drawn". */
  public static List<String> of(Shard shard, String tract, String done, Path folder) {
    return List.of(
        "Shard " + shard + " of " + tract + ": " + done + ".",
        "Written to " + Position.shown(folder) + ". 'tracts merge' joins all the shards.");
  }
}
