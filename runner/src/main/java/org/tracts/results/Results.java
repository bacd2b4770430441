package org.tracts.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tracts.collect.Lists;
import org.tracts.input.Digest;
import org.tracts.sampling.ScopeJson;
import org.tracts.store.Added;
import org.tracts.suite.Method;
import org.tracts.suite.Suite;
import org.tracts.tract.PopulationName;

/**
 * The content of {@code results.json}.
 *
 * @param estimate null under {@code --fail-fast}, and for a suite that is no random sample
 * @param exact null but for an exhaustive suite
 * @param strata in the suite's order, the empty ones included
 * @param failures the most frequent first
 * @param unexercised the constraints whose context class never had an instance
 * @param obstacles why some draws could not be run
 * @param gate null without {@code --max-failure-rate}
 * @param baseline null without {@code --baseline}
 * @param coverage empty unless the transformation can tell it
 * @param causes the likeliest to be real first; none before the failures are diagnosed
 */
public record Results(
    int format,
    Verdict verdict,
    Estimate estimate,
    ExactCounts exact,
    List<StratumResult> strata,
    List<Failure> failures,
    List<String> unexercised,
    List<String> obstacles,
    List<Pinned> pinned,
    Gate gate,
    Changes baseline,
    @Added @JsonUnwrapped Caveats caveats,
    @Added Optional<Sample> sample,
    @Added @JsonUnwrapped Draws draws,
    @Added List<ExampleResult> examples,
    @Added @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<CodeCoverage> coverage,
    @Added SearchSummary search,
    @Added List<Cause> causes) {

  public static final int FORMAT = 1;
  public static final String FILE = "results.json";

  /** The obstacle of the models for which the time budget left no time. */
  public static final String OUT_OF_TIME = "the time budget ran out";

  /**
   * What the verdict does not speak for. Its keys are stored among those of the results.
   *
   * @param vacuous why a run in which nothing failed has shown nothing; else empty
   * @param unchecked the invariants that the metamodels declare without OCL
   * @param skipped those that the tract does not apply
   * @param valueless the attributes to which no draw can give a value
   * @param constant the attributes that had one value in every draw though they have more, with it
   * @param unmet the constraints that held only because no model met their condition
   */
  public record Caveats(
      @Added List<String> vacuous,
      @Added List<String> unchecked,
      @Added List<String> skipped,
      @Added List<String> valueless,
      @Added Map<String, String> constant,
      @Added List<String> unmet) {}

  /**
   * What the draws are, and so what an interval is about. Its keys are stored among those of the
   * results.
   *
   * @param repaired how many the solver changed
   * @param distinct how many different models there are among those that were run
   * @param census of those that were run
   * @param exampleCensus of the examples, to hold them against
   * @param outdated present if they were stored, and the source side has changed since
   */
  public record Draws(
      @Added String population,
      @Added int repaired,
      @Added int distinct,
      @Added Optional<Census> census,
      @Added Optional<Census> exampleCensus,
      @Added @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<Outdated> outdated) {
    /** Results that name no population are from a release that had only one. */
    public Draws {
      population =
          population == null || population.isEmpty() ? PopulationName.UNIFORM.name() : population;
    }

    @JsonProperty(access = JsonProperty.Access.READ_ONLY)
    public String about() {
      return "models made this way: by this population, with the suite's weights and scope";
    }
  }

  /**
   * What decides which models were drawn.
   *
   * @param population a digest of all but the seed and the size, which two rates must share to be
   *     compared
   */
  public record Sample(String inputsHash, long seed, Method method, @Added String population) {
    public static Sample of(Suite suite) {
      List<String> parts =
          new ArrayList<>(
              List.of(suite.inputsHash(), suite.population(), ScopeJson.bounds(suite.scope())));
      suite.strata().stream()
          .filter(stratum -> stratum.weight() > 0)
          .forEach(stratum -> parts.add(stratum.id() + " " + (float) stratum.weight()));
      return new Sample(suite.inputsHash(), suite.seed(), suite.method(), Digest.of(parts));
    }
  }

  /**
   * The same with these diagnosed failures. One that comes and goes makes a model's result depend
   * on the others, and an interval assumes that it does not.
   */
  Results with(List<Failure> diagnosed) {
    if (estimate == null
        || diagnosed.stream().noneMatch(failure -> failure.shrinking().showsState())) {
      return with(verdict, estimate, diagnosed, gate, baseline, causes);
    }
    return with(
        verdict.worse(Verdict.INCONCLUSIVE),
        estimate.unguaranteed(),
        diagnosed.stream().map(Failure::unguaranteed).toList(),
        gate == null ? null : new Gate(gate.limit(), gate.verdict().worse(Verdict.INCONCLUSIVE)),
        baseline,
        causes);
  }

  public Results since(Changes changes) {
    return with(verdict, estimate, failures, gate, changes, causes);
  }

  /** The same with at best this verdict. A run that fails is never vacuous. */
  public Results atBest(Verdict best) {
    if (best != Verdict.FAIL) {
      return with(verdict.worse(best), estimate, failures, gate, baseline, causes);
    }

    return new Results(
        format,
        Verdict.FAIL,
        estimate,
        exact,
        strata,
        failures,
        unexercised,
        obstacles,
        pinned,
        gate,
        baseline,
        new Caveats(
            List.of(),
            caveats.unchecked(),
            caveats.skipped(),
            caveats.valueless(),
            caveats.constant(),
            caveats.unmet()),
        sample,
        draws,
        examples,
        coverage,
        search,
        causes);
  }

  Results causedBy(List<Cause> grouped) {
    return with(verdict, estimate, failures, gate, baseline, grouped);
  }

  private Results with(
      Verdict found,
      Estimate rate,
      List<Failure> seen,
      Gate limit,
      Changes changes,
      List<Cause> grouped) {
    return new Results(
        format,
        found,
        rate,
        exact,
        strata,
        seen,
        unexercised,
        obstacles,
        pinned,
        limit,
        changes,
        caveats,
        sample,
        draws,
        examples,
        coverage,
        search,
        grouped);
  }

  /** The failures that only the search found. */
  public List<Failure> finds() {
    return Lists.filter(failures, Failure::onlySearchFound);
  }

  /** What {@code --fail-on-new} found, if it was given. */
  public Optional<NewCauseGate> newCauses() {
    return Optional.ofNullable(baseline).flatMap(Changes::gate);
  }

  /** Whether a gate puts up with the failure because the baseline has it, or its cause. */
  public boolean excuses(Failure failure) {
    return newCauses()
        .map(
            judged ->
                causes.stream()
                    .noneMatch(
                        cause ->
                            judged.causes().contains(cause.id())
                                && cause.failures().contains(failure.id())))
        .orElse(gate != null && baseline != null && baseline.kept().contains(failure.id()));
  }

  public int runs() {
    return strata.stream().mapToInt(StratumResult::runs).sum();
  }

  public int notRun() {
    return strata.stream().mapToInt(StratumResult::notRun).sum();
  }

  public int failed() {
    return strata.stream().mapToInt(StratumResult::failed).sum();
  }
}
