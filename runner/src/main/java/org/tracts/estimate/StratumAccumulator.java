package org.tracts.estimate;

import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.tracts.harness.TestOutcome;
import org.tracts.results.Failure;
import org.tracts.results.Interval;
import org.tracts.results.Run;
import org.tracts.results.SmallModel;
import org.tracts.results.StratumResult;
import org.tracts.suite.Stratum;

/** The running counts of one stratum. */
final class StratumAccumulator {
  private final Set<UUID> distinct = new HashSet<>();
  private final Map<String, Integer> failures = new TreeMap<>();
  private final Map<String, Integer> exercised = new HashMap<>();
  private final Map<String, Long> tested = new TreeMap<>();
  private final Map<Integer, Integer> hits = new HashMap<>();
  private final Map<String, Integer> together = new TreeMap<>();
  private List<SmallModel> smallest = List.of();
  private int runs;
  private int failed;

  /** {@code form} is the digest of the source's canonical form. */
  void add(UUID form, TestOutcome outcome, Map<String, Integer> objects, int times) {
    objects.forEach((name, count) -> tested.merge(name, (long) count * times, Long::sum));
    runs += times;
    failed += outcome.findings().isEmpty() ? 0 : times;
    distinct.add(form);
    outcome
        .findings()
        .forEach(finding -> failures.merge(Failure.idOf(finding), times, Integer::sum));
    if (outcome.findings().size() > 1) {
      List<String> ids = outcome.findings().stream().map(Failure::idOf).sorted().toList();
      together.merge(String.join(" ", ids), times, Integer::sum);
    }
    outcome.exercised().forEach(name -> exercised.merge(name, times, Integer::sum));
    BitSet probes = outcome.run().coverage();
    for (int probe = probes.nextSetBit(0); probe >= 0; probe = probes.nextSetBit(probe + 1)) {
      hits.merge(probe, times, Integer::sum);
    }
  }

  /** Adds what another process counted. */
  void add(StratumResult result, Run.Evidence evidence, Set<UUID> models) {
    runs += result.runs();
    failed += result.failed();
    distinct.addAll(models);
    keep(evidence.specimens());
    result.failures().forEach((id, count) -> failures.merge(id, count, Integer::sum));
    evidence.together().forEach((ids, count) -> together.merge(ids, count, Integer::sum));
    evidence.exercised().forEach((name, count) -> exercised.merge(name, count, Integer::sum));
    result.tested().forEach((name, count) -> tested.merge(name, count, Long::sum));
    evidence.hits().forEach((probe, count) -> hits.merge(probe, count, Integer::sum));
  }

  void keep(List<SmallModel> others) {
    smallest = others.isEmpty() ? smallest : SmallModel.smallest(smallest, others);
  }

  Set<UUID> distinct() {
    return new TreeSet<>(distinct);
  }

  int failed() {
    return failed;
  }

  int count(String failure) {
    return failures.getOrDefault(failure, 0);
  }

  int notRun(Stratum stratum) {
    return stratum.trials() - runs;
  }

  /** A run that stops at its first failure is no sample, and so bounds nothing. */
  StratumResult result(Stratum stratum, double confidence, boolean sampled) {
    int trials = stratum.trials();
    double low = sampled ? Interval.of(failed, trials, confidence).low() : 0;
    double high = sampled ? Interval.of(failed + notRun(stratum), trials, confidence).high() : 1;
    Map<String, Integer> counts = Collections.unmodifiableMap(failures);
    return new StratumResult(
        stratum.id(),
        runs,
        distinct.size(),
        failed,
        notRun(stratum),
        low,
        high,
        counts,
        new TreeMap<>(tested));
  }

  Run.Evidence evidence() {
    return new Run.Evidence(
        new TreeMap<>(exercised), new TreeMap<>(hits), smallest, new TreeMap<>(together));
  }
}
