package org.tracts.reports;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.tracts.collect.Lists;
import org.tracts.engine.CodeLocation;
import org.tracts.input.Words;
import org.tracts.pages.ControlCharacters;
import org.tracts.results.Cause;
import org.tracts.results.Explanation;
import org.tracts.results.Failure;
import org.tracts.results.Nearness;
import org.tracts.results.Results;
import org.tracts.results.Run;

/** The words for the causes of a run's failures, and for what the user can do about each. */
public final class CauseText {
  private static final int MAX_LISTED = 20;
  private static final int MAX_SHOWN = 10;
  private static final int MAX_OTHERS = 3;
  private static final int MAX_MESSAGE = 120;

  private CauseText() {}

  /** As in {@code 2 causes of 5 failures}. */
  public static String summary(Results results) {
    int causes = results.causes().size();
    int failures = results.failures().size();
    return NumberFormats.count(causes, "cause")
        + (failures > causes ? " of " + NumberFormats.count(failures, "failure") : "");
  }

  private static String title(RankedCause ranked) {
    return ranked.cause().title()
        + (ranked.standing() == RankedCause.Standing.UNGATED
            ? ""
            : " [" + Wording.word(ranked.standing()) + "]");
  }

  /** How often it was seen. */
  public static String count(RankedCause ranked) {
    int draws = ranked.cause().count();
    int failures = ranked.failures().size();
    return (failures > 1 ? NumberFormats.count(failures, "failure") + " on " : "")
        + (draws == 0 ? "no draw" : NumberFormats.count(draws, "draw"));
  }

  /** Why it stands where it does, as a clause. */
  public static String rank(RankedCause ranked) {
    Nearness nearness = ranked.cause().nearness();
    if (nearness.failsUnedited()) {
      return "the example " + nearness.example() + " fails this way";
    }
    if (!nearness.far()) {
      return NumberFormats.count(nearness.edits().size(), "edit")
          + " from the example "
          + nearness.example();
    }
    if (ranked.cause().count() > 0) {
      return "ranked by its count";
    }
    return ranked.first().onlySearchFound()
        ? "only the search found it"
        : "only a pinned model shows it";
  }

  /** The text of the line to mend, if it is at hand. */
  public static Optional<String> lineToMend(Run run, RankedCause ranked) {
    return run.examples().get(ranked.first().id()).explanation().suspects().stream()
        .filter(suspect -> ranked.suspect().equals(Optional.of(suspect.site())))
        .map(Explanation.Suspect::text)
        .filter(text -> !text.isEmpty())
        .findFirst();
  }

  /** The command that assumes every precondition, if there are several. */
  public static Optional<String> assumeAll(Run run, Path folder) {
    return Optional.of(Shell.assume(run, "--all", folder)).filter(any -> avoidable(run) > 1);
  }

  public static long avoidable(Run run) {
    return run.results().causes().stream().filter(cause -> cause.precondition() != null).count();
  }

  /** For a terminal: a list if there are several, and then each with its first failure. */
  static List<String> of(Run run, Path folder) {
    List<RankedCause> causes = RankedCause.of(run);
    List<String> lines = new ArrayList<>();
    if (causes.size() > 1) {
      lines.addAll(overview(causes));
      lines.add("");
    }
    for (RankedCause ranked : RankedCause.foremost(causes, MAX_SHOWN)) {
      lines.add("Cause " + ranked.number() + ": " + title(ranked));
      lines.addAll(body(run, ranked, folder));
      lines.add("");
    }
    if (causes.size() > MAX_SHOWN) {
      lines.addAll(List.of(more(causes.size() - MAX_SHOWN), ""));
    }
    assumeAll(run, folder)
        .ifPresent(
            command ->
                lines.addAll(
                    List.of(
                        "To assume all " + avoidable(run) + " preconditions:",
                        "  " + command,
                        "")));
    return Lists.map(lines, ControlCharacters::line);
  }

  private static List<String> overview(List<RankedCause> causes) {
    List<String> lines = new ArrayList<>();
    for (RankedCause ranked : RankedCause.foremost(causes, MAX_LISTED)) {
      lines.add(
          String.format(
              Locale.ROOT,
              "%3d. %s (%s; %s)",
              ranked.number(),
              title(ranked),
              count(ranked),
              rank(ranked)));
      lines.add("     " + Words.cut(ranked.first().message(), MAX_MESSAGE));
    }
    if (causes.size() > MAX_LISTED) {
      lines.add(more(causes.size() - MAX_LISTED));
    }
    return lines;
  }

  private static String more(int causes) {
    return "  ... and " + NumberFormats.count(causes, "cause") + " more in the report";
  }

  private static List<String> body(Run run, RankedCause ranked, Path folder) {
    List<String> lines = new ArrayList<>();
    Nearness nearness = ranked.cause().nearness();
    if (!nearness.edits().isEmpty()) {
      lines.add("  " + rank(ranked) + ":");
      nearness.edits().forEach(edit -> lines.add("    " + edit));
    }
    List<String> failure = FailureText.of(run, ranked.first(), folder);
    lines.add("  " + failure.get(0));
    lines.addAll(failure.subList(1, failure.size()));
    if (!ranked.others().isEmpty()) {
      List<String> others =
          Lists.map(ranked.others(), one -> Wording.title(one.kind(), one.place()));
      lines.add("  same cause: " + Words.first(others, MAX_OTHERS, "; ", "; and "));
    }
    lines.addAll(choices(run, ranked, folder));
    return lines;
  }

  private static List<String> choices(Run run, RankedCause ranked, Path folder) {
    String line = ranked.suspect().map(CodeLocation::toString).orElse("the transformation");
    if (ranked.precondition().isEmpty()) {
      return List.of("  to do: mend " + line);
    }
    List<String> lines = new ArrayList<>();
    lines.add("  to do: mend " + line + ", or assume this of every source:");
    ranked.precondition().get().lines().forEach(ocl -> lines.add("    " + ocl));
    lines.add("  to assume it:");
    lines.add("    " + Shell.assume(run, ranked.cause().id(), folder));
    return lines;
  }

  /** What a test report says below one failure: its cause, and the choices. */
  static List<String> behind(Run run, Failure failure, Path folder) {
    return RankedCause.of(run).stream()
        .filter(ranked -> ranked.cause().failures().contains(failure.id()))
        .flatMap(
            ranked ->
                Lists.concat(
                    List.of("  cause " + ranked.cause().id() + ": " + ranked.cause().title()),
                    choices(run, ranked, folder))
                    .stream())
        .map(ControlCharacters::line)
        .toList();
  }

  /** Every cause with its choices, for the summary of a test report. */
  static List<String> all(Run run, Path folder) {
    List<String> lines = new ArrayList<>();
    for (RankedCause ranked : RankedCause.of(run)) {
      Cause cause = ranked.cause();
      lines.add(
          String.format(
              Locale.ROOT,
              "Cause %d, %s: %s (%s; %s)",
              ranked.number(),
              cause.id(),
              cause.title(),
              count(ranked),
              rank(ranked)));
      lines.addAll(choices(run, ranked, folder));
    }
    return Lists.map(lines, ControlCharacters::line);
  }
}
