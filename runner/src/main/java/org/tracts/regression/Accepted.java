package org.tracts.regression;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.results.Cause;
import org.tracts.results.Changes;
import org.tracts.results.Estimate;
import org.tracts.results.ExampleResult;
import org.tracts.results.Interval;
import org.tracts.results.NewCauseGate;
import org.tracts.results.Pinned;
import org.tracts.results.Results;
import org.tracts.results.Verdict;
import org.tracts.suite.Suite;

/**
 * What a baseline puts up with, beside its failures.
 *
 * @param causes their ids
 * @param refused the ids of the failures that it has, and does not put up with
 * @param passed the labels of the examples and pinned models on which nothing failed
 * @param rate the interval of its failure rate, if that is guaranteed and about this population
 */
public record Accepted(
    List<String> causes, List<String> refused, List<String> passed, Optional<Interval> rate) {

  /**
   * What the earlier run's own gate failed on is not accepted, or a retry would turn a build green.
   */
  static Accepted of(EarlierRun earlier, Suite now) {
    Optional<NewCauseGate> gate = earlier.baseline().flatMap(Changes::gate);
    List<String> added = gate.map(NewCauseGate::causes).orElse(List.of());
    Stream<String> examples =
        earlier.examples().stream()
            .filter(one -> one.hasValidSource() && one.verdict() == Verdict.PASS)
            .map(ExampleResult::label);
    Stream<String> pinned =
        earlier.pinned().stream()
            .filter(pin -> pin.failures().isEmpty() && pin.obstacle().isEmpty())
            .map(pin -> Pinned.label(pin.name()));
    Optional<Interval> own =
        earlier
            .estimate()
            .filter(Estimate::guaranteed)
            .map(estimate -> new Interval(estimate.low(), estimate.high()));
    boolean alike =
        earlier
            .sample()
            .filter(then -> then.population().equals(Results.Sample.of(now).population()))
            .isPresent();
    return new Accepted(
        Lists.filter(Lists.map(earlier.causes(), EarlierRun.Group::id), id -> !added.contains(id)),
        earlier.causes().stream()
            .filter(cause -> added.contains(cause.id()))
            .flatMap(cause -> cause.failures().stream())
            .toList(),
        Lists.concat(
            Stream.concat(examples, pinned).toList(),
            gate.map(NewCauseGate::regressed).orElse(List.of())),
        gate.filter(NewCauseGate::risen)
            .flatMap(NewCauseGate::before)
            .or(() -> own)
            .filter(any -> alike));
  }

  /** The labels of the models that passed then, and fail now. */
  public List<String> regressed(List<ExampleResult> examples, List<Pinned> pinned) {
    return Stream.concat(
            examples.stream()
                .filter(one -> one.verdict() == Verdict.FAIL)
                .map(ExampleResult::label),
            pinned.stream().filter(pin -> pin.verdict() == Verdict.FAIL).map(Pinned::label))
        .filter(passed::contains)
        .toList();
  }

  /** {@code stopped} if a failure has ended the run before all was tried. */
  public NewCauseGate judge(Results now, Changes changes, boolean stopped) {
    List<String> added =
        now.causes().stream()
            .filter(cause -> !causes.contains(cause.id()))
            .filter(
                cause ->
                    cause.failures().stream()
                        .noneMatch(id -> changes.kept().contains(id) && !refused.contains(id)))
            .map(Cause::id)
            .toList();
    List<String> regressed = regressed(now.examples(), now.pinned());
    Optional<Interval> before =
        rate.filter(any -> now.estimate() != null && now.estimate().guaranteed());
    boolean risen = before.filter(then -> now.estimate().low() > then.high()).isPresent();
    boolean unsure =
        stopped || now.failures().stream().anyMatch(one -> one.shrinking().showsState());
    Verdict verdict =
        !added.isEmpty() || !regressed.isEmpty() || risen
            ? Verdict.FAIL
            : unsure ? Verdict.INCONCLUSIVE : Verdict.PASS;
    return new NewCauseGate(verdict, added, regressed, before, risen);
  }
}
