package org.tracts.estimate;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.tracts.atl.trace.Probe;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.engine.SourceFile;
import org.tracts.results.AtlCoverage;
import org.tracts.results.Census;
import org.tracts.results.CodeCoverage;
import org.tracts.results.Estimate;
import org.tracts.results.ExactCounts;
import org.tracts.results.Failure;
import org.tracts.results.Gate;
import org.tracts.results.ModelOrigin;
import org.tracts.results.Results;
import org.tracts.results.Run;
import org.tracts.results.SearchSummary;
import org.tracts.results.Shrinking;
import org.tracts.results.StratumResult;
import org.tracts.results.Verdict;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;

/**
 * Turns the counts of a suite into its results.
 *
 * @param strata by id, in the suite's order
 */
record Estimator(Suite suite, Map<String, StratumAccumulator> strata, VerdictPolicy policy) {
  /**
   * @param examples a model for each failure, sorted by id
   * @param census of the draws that were run, unless a shard did not take one
   */
  Results results(
      Map<String, Run.Example> examples,
      RunCoverage coverage,
      List<String> obstacles,
      Optional<Census> census,
      Optional<Census> exampleCensus,
      SearchSummary search) {
    List<Failure> failures =
        examples.entrySet().stream()
            .map(entry -> failure(entry.getKey(), entry.getValue()))
            .sorted(Comparator.comparingInt(Failure::count).reversed())
            .toList();
    Estimate estimate = estimate(StratumAccumulator::failed);
    List<StratumResult> perStratum =
        suite.strata().stream()
            .map(one -> strata.get(one.id()).result(one, suite.confidence(), estimate != null))
            .toList();
    boolean complete = isComplete(suite, perStratum) && policy.outdated().isEmpty();
    Optional<Gate> gate = policy.gate(estimate, suite, failures);
    Verdict verdict = policy.verdict(gate, failures, complete);
    List<String> vacuous =
        verdict == Verdict.PASS && !suite.hasCounterexamples() ? coverage.vacuous() : List.of();
    Optional<CodeCoverage> code =
        coverage.all().map(all -> CodeCoverage.of(all, policy.regression().minCoverage()));
    boolean shown =
        vacuous.isEmpty()
            && code.filter(CodeCoverage::fallsShort).isEmpty()
            && search.verdict() == Verdict.PASS;
    int run = perStratum.stream().mapToInt(StratumResult::runs).sum();
    int failed = strata.values().stream().mapToInt(StratumAccumulator::failed).sum();
    return new Results(
        Results.FORMAT,
        shown ? verdict : verdict.worse(Verdict.INCONCLUSIVE),
        estimate,
        suite.method().listsClasses() ? new ExactCounts(run, failed, complete) : null,
        perStratum,
        failures,
        coverage.unexercised(),
        obstacles,
        policy.pinned(),
        gate.orElse(null),
        null,
        coverage.caveats(vacuous),
        Optional.of(Results.Sample.of(suite)),
        new Results.Draws(
            suite.population(),
            suite.repairedCount(),
            perStratum.stream().mapToInt(StratumResult::distinct).sum(),
            census,
            exampleCensus,
            policy.outdated()),
        policy.examples(),
        code,
        search,
        List.of());
  }

  /** Whether every stratum that is not empty has draws, and all were run. */
  static boolean isComplete(Suite suite, List<StratumResult> counts) {
    return suite.drawCount() > 0
        && counts.stream().allMatch(stratum -> stratum.notRun() == 0)
        && suite.strata().stream()
            .allMatch(s -> s.status() == Status.INFEASIBLE || !s.draws().isEmpty());
  }

  Map<String, Run.Evidence> evidence() {
    Map<String, Run.Evidence> evidence = new LinkedHashMap<>();
    strata.forEach((id, stratum) -> evidence.put(id, stratum.evidence()));
    return evidence;
  }

  AtlCoverage coverage(List<SourceFile> files, List<Probe> probes) {
    Collection<Run.Evidence> all = evidence().values();
    IntFunction<Integer> hits = i -> all.stream().mapToInt(e -> e.hits().getOrDefault(i, 0)).sum();
    return new AtlCoverage(files, probes, Lists.tabulate(probes.size(), hits));
  }

  /**
   * Null for a run that stops at its first failure or has no random draws, since that is no sample.
   */
  private Estimate estimate(ToIntFunction<StratumAccumulator> failed) {
    return policy.regression().failFast() || !suite.method().givesEstimate()
        ? null
        : Estimate.of(suite, stratum -> failed.applyAsInt(strata.get(stratum.id())), this::notRun);
  }

  private int notRun(Stratum stratum) {
    return strata.get(stratum.id()).notRun(stratum);
  }

  private Failure failure(String id, Run.Example example) {
    Finding finding = example.finding();
    boolean named =
        finding.kind() == Finding.Kind.CONSTRAINT
            || finding.kind() == Finding.Kind.CONFORMANCE
            || finding.kind() == Finding.Kind.ACCEPTED_INVALID;
    int count = strata.values().stream().mapToInt(stratum -> stratum.count(id)).sum();
    List<ModelOrigin> origins =
        Lists.concat(policy.origins(id), count > 0 ? List.of(ModelOrigin.SAMPLE) : List.of());
    return new Failure(
        id,
        finding.kind(),
        named ? finding.place() : null,
        finding.place(),
        count,
        strata.keySet().stream().filter(stratum -> strata.get(stratum).count(id) > 0).toList(),
        estimate(stratum -> stratum.count(id)),
        Failure.folder(id) + Failure.SOURCE,
        new Shrinking(Shrinking.Outcome.SKIPPED, example.objects(), example.objects()),
        finding.message(),
        finding.kind() == Finding.Kind.CRASH
            ? finding.stack().stream().distinct().toList()
            : List.of(),
        origins.isEmpty() ? List.of(ModelOrigin.SEARCH) : origins);
  }
}
