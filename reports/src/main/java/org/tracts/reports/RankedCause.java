package org.tracts.reports;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.tracts.collect.Lists;
import org.tracts.engine.CodeLocation;
import org.tracts.results.Cause;
import org.tracts.results.Failure;
import org.tracts.results.Results;
import org.tracts.results.Run;

/**
 * A cause with its failures.
 *
 * @param number its place in the ranking from 1, by which reports refer to it
 * @param failures the first is the one to show
 */
public record RankedCause(int number, Cause cause, List<Failure> failures, Standing standing) {
  /** How it stands to the baseline of {@code --fail-on-new}. */
  public enum Standing {
    NEW,
    KNOWN,
    UNGATED
  }

  public static List<RankedCause> of(Run run) {
    Map<String, Failure> byId =
        run.results().failures().stream().collect(Collectors.toMap(Failure::id, one -> one));
    List<Cause> causes = run.results().causes();
    return Lists.tabulate(
        causes.size(),
        i ->
            new RankedCause(
                i + 1,
                causes.get(i),
                Lists.map(causes.get(i).failures(), byId::get),
                standing(run.results(), causes.get(i))));
  }

  private static Standing standing(Results results, Cause cause) {
    return results
        .newCauses()
        .map(gate -> gate.causes().contains(cause.id()) ? Standing.NEW : Standing.KNOWN)
        .orElse(Standing.UNGATED);
  }

  /** Those that get the room for so many, in their order: the new ones, and then the first. */
  public static List<RankedCause> foremost(List<RankedCause> causes, int room) {
    return causes.stream()
        .sorted(Comparator.comparing(RankedCause::standing))
        .limit(room)
        .sorted(Comparator.comparingInt(RankedCause::number))
        .toList();
  }

  public Failure first() {
    return failures.get(0);
  }

  public List<Failure> others() {
    return failures.subList(1, failures.size());
  }

  /** The line to mend: the likeliest suspect that all its failures share, or else the first. */
  public Optional<CodeLocation> suspect() {
    return first().suspects().stream()
        .filter(site -> failures.stream().allMatch(failure -> failure.suspects().contains(site)))
        .findFirst()
        .or(() -> first().suspects().stream().findFirst());
  }

  public Optional<String> precondition() {
    return Optional.ofNullable(cause.precondition());
  }

  /** Its id in the page. */
  public String anchor() {
    return "cause-" + number;
  }
}
