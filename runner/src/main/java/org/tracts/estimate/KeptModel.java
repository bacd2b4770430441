package org.tracts.estimate;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.tracts.harness.UndrawnRun;
import org.tracts.results.SearchSummary;

/**
 * A model of a shard's regression suite, with what a merge needs to choose among those of all.
 *
 * @param points the indexes of the probes that it reaches
 */
public record KeptModel(
    String path, int bytes, List<Integer> points, boolean fails, boolean crashes) {
  static KeptModel of(UndrawnRun run) {
    return new KeptModel(
        SearchSummary.path(run.source()),
        run.source().length,
        run.coverage().stream().boxed().toList(),
        !run.hasPassed(),
        run.hasCrashed());
  }

  /**
   * The paths of models that reach what all do, and of which none can be left out. Those that crash
   * go first, then those that fail, then the largest. One with no points is there for something
   * else, and stays.
   */
  static List<String> cover(List<KeptModel> all) {
    Set<KeptModel> chosen = new LinkedHashSet<>(all);
    Comparator<KeptModel> health =
        Comparator.comparing(KeptModel::crashes).thenComparing(KeptModel::fails);
    for (KeptModel model :
        chosen.stream().sorted(health.thenComparingInt(KeptModel::bytes).reversed()).toList()) {
      Set<Integer> own = new HashSet<>(model.points());
      chosen.stream()
          .filter(other -> other != model && health.compare(other, model) <= 0)
          .forEach(other -> other.points().forEach(own::remove));
      if (own.isEmpty() && !model.points().isEmpty()) {
        chosen.remove(model);
      }
    }
    return chosen.stream().map(KeptModel::path).distinct().toList();
  }
}
