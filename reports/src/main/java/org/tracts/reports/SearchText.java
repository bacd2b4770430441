package org.tracts.reports;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tracts.input.Position;
import org.tracts.pages.ControlCharacters;
import org.tracts.results.Results;
import org.tracts.results.SearchSummary;

/** The sentences on the search. None speaks of a rate, since its models are no sample. */
public final class SearchText {
  private SearchText() {}

  /** What it ran, reached and found; empty if there was none. */
  public static Optional<String> summary(Results results) {
    SearchSummary search = results.search();
    if (search.budget() == 0) {
      return Optional.empty();
    }
    int finds = results.finds().size();
    return Optional.of(
        String.format(
            "Search: %s%s %sfound %s. It is no part of any estimate.%s%s",
            search.runs() < search.budget()
                ? NumberFormats.count(search.runs()) + " of at most "
                : "",
            NumberFormats.count(Math.max(search.runs(), search.budget()), "run"),
            results
                .coverage()
                .map(code -> "reached " + further(code.onlySearched(), "point") + " and ")
                .orElse(""),
            finds == results.failures().size() && finds > 0
                ? NumberFormats.count(finds, "failure")
                : results.failures().isEmpty() ? "no failure" : further(finds, "failure"),
            search.cutShort().map(SearchText::cutShort).orElse(""),
            undecided(search.obstacles())));
  }

  private static String undecided(List<String> obstacles) {
    return obstacles.isEmpty()
        ? ""
        : " Nothing can be said of %s of its models: %s"
            .formatted(
                NumberFormats.count(obstacles.size()), ControlCharacters.line(obstacles.get(0)));
  }

  private static String further(int count, String noun) {
    return count == 0 ? "no further " + noun : NumberFormats.count(count, "further " + noun);
  }

  private static String cutShort(SearchSummary.Stop stop) {
    return switch (stop) {
      case INTERRUPTED -> " It was interrupted before its end.";
      case PREVENTED -> " It ended early, as the transformation could no longer be run.";
      case NO_TIME -> " The time budget left it no time.";
      case OUT_OF_TIME -> " The time budget ended it.";
    };
  }

  /** How a gate treats its finds, if there are both. */
  static List<String> underGate(Results results) {
    if (results.gate() == null || results.newCauses().isPresent()) {
      return List.of();
    }
    long known = results.finds().stream().filter(results::excuses).count();
    long others = results.finds().size() - known;
    List<String> lines = new ArrayList<>();
    if (others > 0) {
      lines.add(
          "The limit does not cover "
              + NumberFormats.count(others, "failure")
              + " that only the search found. Such a failure fails the run unless --baseline has it.");
    }
    if (known > 0) {
      lines.add(
          "The gate puts up with "
              + NumberFormats.count(known, "failure")
              + " that only the search found, and that the baseline has.");
    }
    return lines;
  }

  /** Where its regression suite is. {@code folder} holds the results. */
  static Optional<String> kept(SearchSummary search, Path folder) {
    return Optional.of(
            "Kept: "
                + NumberFormats.count(search.kept().size(), "model")
                + " in "
                + Position.shown(folder.resolve(SearchSummary.FOLDER))
                + ", a regression suite for --pin-kept or --search-from.")
        .filter(text -> !search.kept().isEmpty());
  }
}
