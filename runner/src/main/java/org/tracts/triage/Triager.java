package org.tracts.triage;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.engine.SourceFile;
import org.tracts.harness.TestExecutor;
import org.tracts.input.Digest;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.ocl.print.Implication;
import org.tracts.precondition.Observed;
import org.tracts.precondition.PreconditionSynthesizer;
import org.tracts.progress.Progress;
import org.tracts.regression.ExampleModels;
import org.tracts.results.Cause;
import org.tracts.results.ExampleResult;
import org.tracts.results.Failure;
import org.tracts.results.Nearness;
import org.tracts.results.Run;
import org.tracts.results.Triage;
import org.tracts.search.ConstrainedSearch;
import org.tracts.search.SearchBudget;

/**
 * Gives each cause of a diagnosed run its nearness to an example and its precondition. It changes
 * no count, and its effort is counted in runs and objects, so one seed gives one result.
 *
 * @param budget of each search that tests a precondition
 */
public record Triager(
    TestExecutor executor, SearchBudget budget, long seed, int threads, Progress progress) {

  private static final int EDITED_EXAMPLES = 5;
  private static final int NAME_DIGITS = 4;

  /**
   * @param others the draws and the search's models to learn from
   * @param draws by a failure's id, more draws that showed it
   */
  public Run triage(
      Run run,
      ExampleModels examples,
      List<Observed> others,
      Function<String, Stream<Model>> draws) {
    Map<String, Failure> failures =
        run.results().failures().stream().collect(Collectors.toMap(Failure::id, one -> one));
    List<Cause> causes =
        Lists.filter(
            run.results().causes(),
            cause ->
                cause.failures().stream()
                    .noneMatch(id -> failures.get(id).shrinking().showsState()));
    Map<String, Model> shrunk = new TreeMap<>();
    causes.forEach(
        cause ->
            cause
                .failures()
                .forEach(
                    id -> shrunk.put(id, executor.readSource(run.examples().get(id).source()))));
    List<ExampleResult> valid = Lists.filter(examples.results(), ExampleResult::hasValidSource);
    List<NeighbourSearch.Example> real = new ArrayList<>();
    List<Observed> observed = new ArrayList<>();
    shrunk.forEach(
        (id, model) ->
            observed.add(
                new Observed(
                    model,
                    Set.of(id),
                    !failures.get(id).kind().leavesNoTarget(),
                    false,
                    Optional.empty())));
    for (int i = 0; i < valid.size(); i++) {
      Model model = executor.readSource(examples.runs().get(i).source());
      real.add(new NeighbourSearch.Example(valid.get(i).name(), model));
      observed.add(
          new Observed(
              model,
              Set.copyOf(valid.get(i).failures()),
              !examples.runs().get(i).hasCrashed(),
              true,
              Optional.of(examples.runs().get(i).coverage())
                  .filter(points -> executor.workers().compiled().probes().isPresent())));
    }
    return progress.phase(
        "Triaging",
        causes.size(),
        () -> {
          Map<String, Nearness> near = nearness(causes, shrunk, real);
          Map<String, List<String>> invariants =
              preconditions(run, causes, failures, Lists.concat(observed, others), draws);
          Map<String, Run.Example> triaged = new TreeMap<>(run.examples());
          triaged.replaceAll(
              (id, example) ->
                  example.with(
                      new Triage(
                          near.getOrDefault(id, Nearness.FAR),
                          invariants.getOrDefault(id, List.of()))));
          return run.diagnosed(run.results().failures(), triaged);
        });
  }

  private Map<String, Nearness> nearness(
      List<Cause> causes, Map<String, Model> shrunk, List<NeighbourSearch.Example> examples) {
    return new NeighbourSearch(executor, threads, progress::isStopped)
        .run(
            examples.stream()
                .sorted(Comparator.comparingInt(one -> one.model().objects().size()))
                .limit(EDITED_EXAMPLES)
                .toList(),
            causes.stream()
                .filter(cause -> cause.nearness().far())
                .map(
                    cause ->
                        new NeighbourSearch.Wanted(
                            cause.failures(), shrunk.get(cause.failures().get(0))))
                .toList());
  }

  /** By failure id. Crashes go first, since they hide the code behind them. */
  private Map<String, List<String>> preconditions(
      Run run,
      List<Cause> causes,
      Map<String, Failure> failures,
      List<Observed> observed,
      Function<String, Stream<Model>> draws) {
    ConstrainedSearch search = new ConstrainedSearch(executor, threads, progress::isStopped);
    String timeout = Finding.Kind.TIMEOUT.word();
    PreconditionSynthesizer synthesizer =
        new PreconditionSynthesizer(
            executor.tract(),
            Lists.map(executor.workers().compiled().sources(), SourceFile::content),
            search,
            Lists.filter(
                observed, one -> search.countsSteps() || !one.failures().contains(timeout)),
            draws,
            budget,
            seed);
    Function<Cause, Boolean> ends =
        cause -> !failures.get(cause.failures().get(0)).kind().leavesNoTarget();

    for (Cause cause :
        causes.stream()
            .sorted(
                Comparator.comparing(ends).thenComparing(Cause::count, Comparator.reverseOrder()))
            .toList()) {
      if (!progress.isStopped()) {
        List<Implication> suggested =
            cause.failures().stream()
                .flatMap(
                    id ->
                        search
                            .suggestions(
                                run.examples().get(id).finding(), failures.get(id).suspects())
                            .stream())
                .distinct()
                .toList();
        synthesizer.avoid(Set.copyOf(cause.failures()), suggested);
      }
      progress.step();
    }
    Map<String, List<String>> found = new HashMap<>();
    for (Cause cause : causes) {
      List<String> invariants =
          Lists.map(synthesizer.precondition(Set.copyOf(cause.failures())), this::declaration);
      cause.failures().forEach(id -> found.put(id, invariants));
    }
    return found;
  }

  /** Its name depends on its text alone, so that causes which share it are grouped. */
  private String declaration(Implication invariant) {
    Metamodel metamodel = executor.tract().source().metamodel();
    String context = invariant.context().getName();
    String digest =
        Digest.of(List.of(metamodel.name(invariant.context()), invariant.body().toString()));
    return invariant.declaration(
        "assumed" + StringUtils.capitalize(context) + "_" + digest.substring(0, NAME_DIGITS),
        metamodel);
  }
}
