package org.tracts.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tracts.atl.trace.Probe;
import org.tracts.collect.Lists;
import org.tracts.store.Added;

/**
 * What the examples, the draws and the search together reached of a transformation.
 *
 * @param lines of Java; they and its {@code branches} are all its points
 * @param onlyCrashing the places of the points that only models which crash reached
 * @param onlySearched how many points no example and no draw reached, but the search did
 * @param least the share of the points that {@code --min-coverage} asks for
 */
public record CodeCoverage(
    Reach rules,
    Reach points,
    @Added @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<Reach> lines,
    @Added @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<Reach> branches,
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

    return new CodeCoverage(
        reach(atl, Probe.Kind.RULE),
        new Reach(atl.reached(), atl.probes().size()),
        Optional.of(reach(atl, Probe.Kind.LINE)).filter(lines -> atl.countsLines()),
        Optional.of(reach(atl, Probe.Kind.BRANCH)).filter(branches -> atl.countsLines()),
        IntStream.range(0, atl.probes().size())
            .filter(index -> atl.hits().get(index) == 0)
            .mapToObj(index -> point(atl, index))
            .toList(),
        Lists.map(atl.onlyCrashing(), atl::place),
        atl.onlySearched().size(),
        least);
  }

  public static Reach reach(AtlCoverage atl, Probe.Kind kind) {
    int[] all =
        IntStream.range(0, atl.probes().size())
            .filter(index -> atl.probes().get(index).kind() == kind)
            .toArray();
    return new Reach(
        IntStream.of(all).filter(index -> atl.hits().get(index) > 0).count(), all.length);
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
