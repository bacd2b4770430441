package org.tracts.estimate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.harness.TestOutcome;
import org.tracts.harness.UndrawnRun;
import org.tracts.results.Run;
import org.tracts.suite.DrawnModel;

/**
 * Picks the models of a run that a search should start from. One that hangs is left out, since its
 * edits mostly hang too. The order in which draws arrive makes no difference.
 */
final class SeedPicker {
  private record Draw(String path, int objects, int order) {
    static final Comparator<Draw> SMALLEST_FIRST =
        Comparator.comparingInt(Draw::objects).thenComparingInt(Draw::order);
  }

  private final FirstByProbe<Draw> smallest = new FirstByProbe<>(Draw.SMALLEST_FIRST);
  private final List<Draw> draws = new ArrayList<>();
  private final List<byte[]> undrawn = new ArrayList<>();

  private static boolean hangs(List<Finding> findings) {
    return !Lists.filter(findings, Finding::hangs).isEmpty();
  }

  void add(DrawnModel model, TestOutcome outcome) {
    if (model.stratum().validity().isValid() && !hangs(outcome.findings())) {
      Draw draw = new Draw(model.path(), outcome.source().objects().size(), model.order());
      draws.add(draw);
      smallest.add(draw, outcome.run().coverage());
    }
  }

  void add(UndrawnRun run) {
    if (!hangs(Lists.map(run.failures(), Run.Example::finding))) {
      undrawn.add(run.source());
    }
  }

  /** The smallest draw that reaches each probe, and so many more from all of the suite. */
  List<String> draws(int more) {
    draws.sort(Comparator.comparingInt(Draw::order));
    int count = Math.min(more, draws.size());
    return Stream.concat(
            smallest.all().stream(),
            IntStream.range(0, count)
                .mapToObj(i -> draws.get((int) ((long) i * draws.size() / count))))
        .map(Draw::path)
        .distinct()
        .toList();
  }

  /** The smallest so many of the examples and pinned models. */
  List<byte[]> undrawn(int most) {
    return undrawn.stream().sorted(Comparator.comparingInt(xmi -> xmi.length)).limit(most).toList();
  }
}
