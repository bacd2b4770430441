package org.tracts.reports;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.tracts.collect.Lists;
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
    String done = NumberFormats.count(own.drawCount(), "model") + " drawn";
    String different = NumberFormats.count(own.distinctFiles(folder), "different file");
    return Lists.concat(population(part, different), of(shard, own.tract(), done, folder));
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
    SearchText.summary(results).ifPresent(lines::add);
    results.obstacles().forEach(obstacle -> lines.add("Not run: " + obstacle));
    lines.addAll(RegressionText.outdated(results));
    results
        .newCauses()
        .ifPresent(gate -> lines.add("Only the merge can tell whether a cause is new."));
    lines.addAll(Wording.leftOut(results.caveats().skipped(), results.caveats().unchecked()));
    String runs = NumberFormats.count(results.runs(), "model");
    String done = runs + " run, " + NumberFormats.count(results.failed()) + " failed";
    long outside = results.failures().stream().filter(failure -> failure.count() == 0).count();
    if (outside > 0) {
      done += ", " + NumberFormats.count(outside, "failure") + " outside the sample";
    }
    lines.addAll(
        population(
            part.suite(), NumberFormats.count(results.draws().distinct(), "different model")));
    lines.addAll(of(shard, run.suite().tract(), done, folder));
    return lines.stream().map(ControlCharacters::line).toList();
  }

  /** A stored suite does not say which of its draws were repaired, so its shards cannot count. */
  private static List<String> population(SuitePart part, String different) {
    boolean stored = part.outline().drawCount() > 0;
    return Wording.population(part.own(), different)
        .map(line -> stored ? Wording.madeBy(part.outline()) : line)
        .stream()
        .toList();
  }

  /** The last lines of any shard. {@code done} is as in "12 models drawn". */
  public static List<String> of(Shard shard, String tract, String done, Path folder) {
    return List.of(
        "Shard " + shard + " of " + tract + ": " + done + ".",
        "Written to " + Position.shown(folder) + ". 'tracts merge' joins all the shards.");
  }
}
