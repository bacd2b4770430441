package org.tracts.reports;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.results.Failure;
import org.tracts.results.Run;

/**
 * How far the draws tested one constraint.
 *
 * @param objects those that met its condition; empty for a built-in constraint, and in shards that
 *     were stored without the count
 * @param draws those in which its context class had an instance
 * @param failed the draws that broke it
 * @param remark why no object was tested; else empty
 */
public record ConstraintRow(
    String name, OptionalLong objects, int draws, int failed, String remark) {
  public static List<ConstraintRow> of(Run run) {
    List<StratumRow> strata = StratumRow.of(run);
    return Lists.map(run.constraints(), name -> of(run, strata, name));
  }

  private static ConstraintRow of(Run run, List<StratumRow> strata, String name) {
    List<StratumRow> exercising =
        Lists.filter(strata, row -> row.evidence().exercised().containsKey(name));
    int draws = exercising.stream().mapToInt(row -> row.evidence().exercised().get(name)).sum();
    OptionalLong objects =
        exercising.stream().allMatch(row -> row.result().tested().containsKey(name))
            ? OptionalLong.of(
                exercising.stream().mapToLong(row -> row.result().tested().get(name)).sum())
            : OptionalLong.empty();
    String remark = "";
    if (objects.orElse(1) == 0) {
      remark =
          draws == 0
              ? "No checked draw had an object of its context class."
              : "No object of a draw met its condition.";
    }
    int failed = failure(run, name).map(Failure::count).orElse(0);
    return new ConstraintRow(name, objects, draws, failed, remark);
  }

  /** The failure of the constraint with this name, if any model broke it. */
  static Optional<Failure> failure(Run run, String name) {
    return run.results().failures().stream()
        .filter(
            failure -> failure.kind() == Finding.Kind.CONSTRAINT && failure.place().equals(name))
        .findFirst();
  }
}
