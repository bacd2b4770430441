package org.tracts.estimate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.progress.Deadline;
import org.tracts.regression.Regression;
import org.tracts.results.AtlCoverage;
import org.tracts.results.Census;
import org.tracts.results.Failure;
import org.tracts.results.Outdated;
import org.tracts.results.Results;
import org.tracts.results.Run;
import org.tracts.results.SearchSummary;
import org.tracts.results.StratumResult;
import org.tracts.results.Unused;
import org.tracts.scope.ConstantValueDetector;
import org.tracts.suite.Suite;
import org.tracts.suite.SuitePart;

/** Adds up the parts of a run to what one process would have found. */
public final class RunMerger {
  private final List<RunPart> parts;
  private final Suite suite;

  public RunMerger(List<RunPart> parts) {
    this.parts = parts;
    this.suite = SuitePart.join(parts.stream().map(RunPart::suite).toList());
  }

  /**
   * For each failure, the part that shrank the very model that one run would have. Any draw goes
   * before a model that is none, and of those the first part's.
   */
  public Map<String, Integer> owners() {
    Map<String, Integer> order = new HashMap<>();
    suite.models().forEach(draw -> order.putIfAbsent(draw.path(), draw.order()));
    Map<String, Integer> owners = new TreeMap<>();
    for (int i = 0; i < parts.size(); i++) {
      for (String id : parts.get(i).run().examples().keySet()) {
        Comparator<Integer> smallestFirst =
            Comparator.<Integer, Boolean>comparing(part -> failure(part, id).count() == 0)
                .thenComparingInt(
                    part ->
                        failure(part, id).count() == 0
                            ? part
                            : failure(part, id).shrinking().from())
                .thenComparingInt(part -> order.get(parts.get(part).sums().origins().get(id)));
        owners.merge(id, i, BinaryOperator.minBy(smallestFirst));
      }
    }
    return owners;
  }

  private Failure failure(int part, String id) {
    return parts.get(part).run().results().failures().stream()
        .filter(failure -> failure.id().equals(id))
        .findFirst()
        .orElseThrow();
  }

  public Run join() {
    Map<String, Integer> owners = owners();
    RunPart first = parts.get(0);
    Map<String, Run.Example> examples = new TreeMap<>();
    owners.forEach((id, part) -> examples.put(id, parts.get(part).run().examples().get(id)));
    Estimator estimator = new Estimator(suite, strata(), policy());
    List<String> unexercised = new ArrayList<>(first.run().results().unexercised());
    runs().forEach(run -> unexercised.retainAll(run.results().unexercised()));
    Results.Caveats caveats = first.run().results().caveats();
    List<String> unmet = new ArrayList<>(caveats.unmet());
    runs().forEach(run -> unmet.retainAll(run.results().caveats().unmet()));
    RunCoverage coverage =
        new RunCoverage(
            first.sums().promises(),
            unexercised,
            unmet,
            caveats.unchecked(),
            caveats.skipped(),
            caveats.valueless(),
            parts.stream()
                .map(part -> new ConstantValueDetector.State(part.sums().values()))
                .reduce(ConstantValueDetector.State.NONE, ConstantValueDetector.State::plus),
            runs().flatMap(part -> part.unusedInTarget().stream()).reduce(Unused::inBoth),
            first.run().atl().map(atl -> estimator.coverage(atl.files(), atl.probes())),
            runs().flatMap(part -> part.atl().stream()).reduce(AtlCoverage::plus));
    List<String> obstacles =
        least(run -> run.results().obstacles(), ResultAccumulator.MAX_OBSTACLES);
    Optional<Census> census =
        Optional.of(Census.sum(runs().flatMap(part -> part.results().draws().census().stream())))
            .filter(sum -> first.run().results().draws().census().isPresent());
    Results results =
        estimator.results(
            examples,
            coverage,
            obstacles,
            census,
            first.run().results().draws().exampleCensus(),
            SearchSummary.of(
                runs().map(run -> run.results().search()).toList(),
                KeptModel.cover(
                    parts.stream().flatMap(part -> part.sums().kept().stream()).toList())));
    List<String> compiled = first.sums().compiled();
    Warnings warnings = new Warnings();
    runs()
        .forEach(part -> warnings.add(Lists.filter(part.warnings(), it -> !compiled.contains(it))));
    Map<String, Long> nanos = new TreeMap<>();
    runs().forEach(part -> part.nanos().forEach((id, spent) -> nanos.merge(id, spent, Long::sum)));
    Run run =
        new Run(
            first.run().file(),
            first.run().overrides(),
            suite,
            results,
            first.run().constraints(),
            estimator.evidence(),
            examples,
            runs().map(Run::unusedInSource).reduce(Unused::inBoth).orElseThrow(),
            coverage.unusedInTarget(),
            coverage.all(),
            Lists.union(first.notes(), suite.notes()),
            Lists.union(compiled, warnings.list()),
            nanos,
            first.run().compared(),
            first.run().terms());
    return policy()
        .conclude(
            run.diagnosed(
                results.failures().stream().map(one -> diagnosed(one, owners)).toList(), examples));
  }

  /** The counts of all parts, with the diagnosis of the failure's owner. */
  private Failure diagnosed(Failure counted, Map<String, Integer> owners) {
    Failure shrunk = failure(owners.get(counted.id()), counted.id());
    return counted.diagnosed(shrunk.shrinking(), shrunk.message(), shrunk.suspects());
  }

  private Map<String, StratumAccumulator> strata() {
    Map<String, StratumAccumulator> strata = new LinkedHashMap<>();
    for (RunPart part : parts) {
      for (StratumResult result : part.run().results().strata()) {
        String id = result.id();
        strata
            .computeIfAbsent(id, key -> new StratumAccumulator())
            .add(result, part.run().evidence().get(id), part.sums().distinct().get(id));
      }
    }
    return strata;
  }

  /** The first shard runs the examples and the pinned models. */
  private VerdictPolicy policy() {
    RunPart first = parts.get(0);
    Map<String, String> stale = new TreeMap<>();
    runs()
        .flatMap(run -> run.results().draws().outdated().stream())
        .forEach(part -> stale.putAll(part.stale()));
    Optional<Path> against = first.run().overrides().against();
    Regression regression =
        new Regression(
            against,
            Optional.empty(),
            Optional.empty(),
            first.sums().maxFailureRate(),
            first.sums().minCoverage(),
            false,
            first.run().results().newCauses().isPresent(),
            Deadline.NONE);
    return new VerdictPolicy(
        regression,
        first.run().results().examples(),
        first.run().results().pinned(),
        first.sums().baseline(),
        first.run().results().draws().outdated().map(any -> new Outdated(stale)));
  }

  private Stream<Run> runs() {
    return parts.stream().map(RunPart::run);
  }

  private List<String> least(Function<Run, List<String>> texts, int limit) {
    Stream<String> all = runs().flatMap(run -> texts.apply(run).stream());
    return all.distinct().sorted().limit(limit).toList();
  }
}
