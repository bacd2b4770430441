package org.tracts.results;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tracts.atl.trace.Probe;
import org.tracts.collect.Lists;

/**
 * What the examples, the draws and the search together reached of a transformation.
 *
 * @param onlyCrashing the places of the points that only models which crash reached
 * @param onlySearched how many points no example and no draw reached, but the search did
 * @param least the share of the points that {@code --min-coverage} asks for
 */
public record CodeCoverage(
    Reach rules,
    Reach points,
    List<Point> unreached,
    List<String> onlyCrashing,
    int onlySearched,
    Optional<Double> least) {
  public record Reach(long reached, long total) {}

  /**
   * @param place the name of a file, and a line
   * @param owner the rule or helper in whose text it stands
   * @param reason why a dead point is; else empty
   * @param bounds within which that was proved; else empty
   */
  public record Point(
      String place,
      Probe.Kind kind,
      String owner,
      Reachability status,
      String reason,
      String bounds) {}

  /** What is known of a point that no model reached. */
  public enum Reachability {
    /** Some model may reach it. */
    OPEN,
    /** No valid model within some bounds does. */
    DEAD
  }

  public static CodeCoverage of(AtlCoverage atl, Optional<Double> least) {
    List<Integer> rules = atl.rules();
    return new CodeCoverage(
        new Reach(rules.stream().filter(rule -> atl.hits().get(rule) > 0).count(), rules.size()),
        new Reach(atl.reached(), atl.probes().size()),
        IntStream.range(0, atl.probes().size())
            .filter(index -> atl.hits().get(index) == 0)
            .mapToObj(index -> point(atl, index))
            .toList(),
        Lists.map(atl.onlyCrashing(), atl::place),
        atl.onlySearched().size(),
        least);
  }

  private static Point point(AtlCoverage atl, int index) {
    Probe probe = atl.probes().get(index);
    DeadPoint proof = atl.dead().getOrDefault(index, new DeadPoint("", ""));
    Reachability status = atl.dead().containsKey(index) ? Reachability.DEAD : Reachability.OPEN;
    return new Point(
        atl.place(index), probe.kind(), probe.owner(), status, proof.reason(), proof.bounds());
  }

  /** Whether less was reached than {@link #least} asks for. Dead points count among all. */
  public boolean fallsShort() {
    return least.filter(share -> (double) points.reached() / points.total() < share).isPresent();
  }
}
