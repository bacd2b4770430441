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
 * @param passed the labels of the examples and pinned models on which nothing failed
 * @param rate the interval of its failure rate, if that is guaranteed and about this population
 */
public record Accepted(List<String> causes, List<String> passed, Optional<Interval> rate) {

  static Accepted of(EarlierRun earlier, Suite now) {
    String population = Results.Sample.of(now).population();
    return new Accepted(
        Lists.map(earlier.causes(), EarlierRun.Group::id),
        Lists.concat(
            Lists.map(
                Lists.filter(
                    earlier.examples(),
                    one -> one.hasValidSource() && one.verdict() == Verdict.PASS),
                ExampleResult::label),
            Lists.map(
                Lists.filter(
                    earlier.pinned(), pin -> pin.failures().isEmpty() && pin.obstacle().isEmpty()),
                pin -> Pinned.label(pin.name()))),
        earlier
            .estimate()
            .filter(Estimate::guaranteed)
            .filter(
                any ->
                    earlier
                        .sample()
                        .map(Results.Sample::population)
                        .equals(Optional.of(population)))
            .map(estimate -> new Interval(estimate.low(), estimate.high())));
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
            .filter(cause -> cause.failures().stream().noneMatch(changes.kept()::contains))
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
