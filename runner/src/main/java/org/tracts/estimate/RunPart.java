package org.tracts.estimate;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.tracts.regression.Baseline;
import org.tracts.results.ExampleResult;
import org.tracts.results.Pinned;
import org.tracts.results.Results;
import org.tracts.results.Run;
import org.tracts.results.Verdict;
import org.tracts.scope.ConstantValueDetector;
import org.tracts.store.Added;
import org.tracts.suite.SuitePart;

/**
 * What one shard of a run found. A run without shards has one part.
 *
 * @param run of the shard's own draws, with each failure shrunk and explained
 * @param notes the tract's own
 */
public record RunPart(SuitePart suite, Run run, Sums sums, List<String> notes) {
  /**
   * What a {@link Run} leaves out, and adding up several needs.
   *
   * @param distinct by stratum id, a digest of each different model
   * @param origins by failure id, the path of the draw that its model came from, if it was a draw
   * @param compiled the warnings of the transformation's compiler
   * @param promises the constraints of which the whole run must evaluate one
   */
  public record Sums(
      Map<String, Set<UUID>> distinct,
      Map<String, String> origins,
      List<String> compiled,
      Optional<Double> maxFailureRate,
      Optional<Baseline> baseline,
      @Added List<String> promises,
      @Added Map<String, ConstantValueDetector.Seen> values,
      @Added Optional<Double> minCoverage,
      @Added List<KeptModel> kept) {}

  /**
   * What is certain from this shard alone. Under a limit a failing draw decides nothing yet, and
   * only the merge can tell whether a cause is new.
   */
  public Verdict verdict() {
    Results results = run.results();
    Verdict open =
        results.notRun() > 0 || results.draws().outdated().isPresent()
            ? Verdict.INCONCLUSIVE
            : Verdict.of(run.suite()).worse(results.search().verdict());
    boolean failed =
        sums.maxFailureRate().isEmpty() && (results.failed() > 0 || !results.finds().isEmpty());
    return Stream.of(
            Stream.of(failed ? Verdict.FAIL : Verdict.PASS),
            results.examples().stream().map(ExampleResult::verdict),
            results.pinned().stream().map(Pinned::verdict))
        .flatMap(verdicts -> verdicts)
        .filter(verdict -> verdict != Verdict.FAIL || results.newCauses().isEmpty())
        .reduce(open, Verdict::worse);
  }
}
