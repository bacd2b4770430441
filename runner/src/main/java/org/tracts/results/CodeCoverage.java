package org.tracts.results;

import java.io.File;
import java.util.List;
import java.util.stream.IntStream;
import org.tracts.atl.trace.Probe;

/** What the examples and the draws together reached of a transformation. */
public record CodeCoverage(Reach rules, Reach points, List<Point> unreached) {
  public record Reach(long reached, long total) {}

  /** {@code place} is the name of a file, and a line. */
  public record Point(String place, Probe.Kind kind, Reachability status) {}

  /** What is known of a point that no model reached. */
  public enum Reachability {
    /** Some model may reach it. */
    OPEN
  }

  public static CodeCoverage of(AtlCoverage atl) {
    List<Integer> rules = atl.rules();
    return new CodeCoverage(
        new Reach(rules.stream().filter(rule -> atl.hits().get(rule) > 0).count(), rules.size()),
        new Reach(atl.reached(), atl.probes().size()),
        IntStream.range(0, atl.probes().size())
            .filter(index -> atl.hits().get(index) == 0)
            .mapToObj(atl.probes()::get)
            .map(
                probe ->
                    new Point(
                        new File(probe.span().file()).getName() + ":" + probe.span().line(),
                        probe.kind(),
                        Reachability.OPEN))
            .toList());
  }
}
