package org.tracts.reports;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.history.RunComparison;
import org.tracts.history.StoredRun;
import org.tracts.input.Position;
import org.tracts.pages.ControlCharacters;
import org.tracts.results.CodeCoverage;
import org.tracts.results.Estimate;
import org.tracts.results.Results;

/** Two runs side by side, for a terminal. */
public final class ComparisonText {
  private static final int MAX_POINTS = 10;

  private final List<String> lines = new ArrayList<>();

  private ComparisonText() {}

  public static List<String> of(RunComparison.All all) {
    ComparisonText text = new ComparisonText();
    for (RunComparison pair : all.pairs()) {
      if (!text.lines.isEmpty()) {
        text.lines.add("");
      }
      text.rates(pair);
      text.causes(pair);
      text.coverage(pair.before().results().coverage(), pair.after().results().coverage());
    }
    all.unpaired()
        .forEach(
            file ->
                text.lines.add(
                    "Not compared, as the other side lacks its tract: " + Position.shown(file)));
    return Lists.map(text.lines, ControlCharacters::line);
  }

  private void rates(RunComparison pair) {
    run("Old: ", pair.before());
    run("New: ", pair.after());
    lines.add(
        pair.change()
            .map(
                change ->
                    switch (change) {
                      case HIGHER -> "The failure rate has risen: the intervals do not overlap.";
                      case LOWER -> "The failure rate has fallen: the intervals do not overlap.";
                      case NOT_SHOWN ->
                          "The intervals overlap, so these draws show neither a change in the failure rate nor that there is none.";
                    })
            .orElseGet(
                () ->
                    "The rates are not compared: " + why(pair.incomparable().orElseThrow()) + "."));
  }

  private void run(String label, StoredRun run) {
    Results results = run.results();
    lines.add(label + Position.shown(run.file()));
    lines.add(
        "  %s: %s of %s failed%s; %s"
            .formatted(
                Wording.verdict(results.verdict()),
                NumberFormats.count(results.failed()),
                NumberFormats.count(results.runs(), "model"),
                results.notRun() == 0
                    ? ""
                    : ", and " + NumberFormats.count(results.notRun()) + " were not run",
                results.estimate() == null
                    ? Wording.NO_ESTIMATE
                    : "rate "
                        + Wording.rate(results.estimate())
                        + " at "
                        + NumberFormats.confidence(results.estimate().confidence())
                        + " confidence"));
  }

  private static String why(RunComparison.Incomparable reason) {
    return switch (reason) {
      case NO_ESTIMATE -> "one run has no estimate";
      case NOT_GUARANTEED -> "one interval is not guaranteed";
      case UNKNOWN_POPULATION ->
          "one run does not say how it was drawn, and has no suite.json beside it";
      case OTHER_POPULATION ->
          "the populations differ, so a rate may change with the draws alone. Replay the old suite with --suite";
    };
  }

  private void causes(RunComparison pair) {
    List<RunComparison.Row> rows = pair.causes();
    List<RunComparison.Row> added = Lists.filter(rows, row -> row.cause().before().isEmpty());
    List<RunComparison.Row> gone = Lists.filter(rows, row -> row.cause().after().isEmpty());
    lines.add("");
    if (rows.isEmpty()) {
      lines.add("Causes: none in either run.");
      return;
    }
    causes("Seen only in the new run", added);
    causes("Seen only in the old run", gone);
    causes("Seen in both", Lists.filter(rows, row -> !added.contains(row) && !gone.contains(row)));
    if (!added.isEmpty() || !gone.isEmpty()) {
      lines.add(
          "A run may miss a cause that is there. 'run --baseline' tries the old models again.");
    }
    if (pair.before().suite().isEmpty() || pair.after().suite().isEmpty()) {
      lines.add("A cause has a rate only where suite.json lies beside results.json.");
    }
  }

  private void causes(String heading, List<RunComparison.Row> rows) {
    if (!rows.isEmpty()) {
      lines.add(heading + ": " + NumberFormats.count(rows.size(), "cause"));
    }
    for (RunComparison.Row row : rows) {
      Finding finding = row.cause().finding();
      lines.add("  " + row.cause().title().orElse(Wording.title(finding.kind(), finding.place())));
      if (row.before().isPresent() || row.after().isPresent()) {
        lines.add(
            "    old "
                + bounds(row.before())
                + ", new "
                + bounds(row.after())
                + row.change()
                    .map(
                        change ->
                            switch (change) {
                              case HIGHER -> ": more frequent";
                              case LOWER -> ": less frequent";
                              case NOT_SHOWN -> ": no difference shown";
                            })
                    .orElse(""));
      }
    }
  }

  private static String bounds(Optional<Estimate> rate) {
    return rate.map(known -> NumberFormats.interval(known.low(), known.high()))
        .orElse(Wording.NO_ESTIMATE);
  }

  private void coverage(Optional<CodeCoverage> before, Optional<CodeCoverage> after) {
    lines.add("");
    lines.add("Coverage: old " + reach(before) + "; new " + reach(after) + ".");
    if (before.isPresent() && after.isPresent()) {
      points(
          "unreached only in the new run: ",
          RunComparison.onlyUnreachedIn(after.get(), before.get()));
      points(
          "unreached only in the old run: ",
          RunComparison.onlyUnreachedIn(before.get(), after.get()));
    }
  }

  private static String reach(Optional<CodeCoverage> coverage) {
    return coverage
        .map(
            code ->
                code.lines().map(lines -> reach(lines, "line")).orElse(reach(code.rules(), "rule"))
                    + " and "
                    + reach(code.points(), "point"))
        .orElse("not recorded");
  }

  private static String reach(CodeCoverage.Reach reach, String noun) {
    return NumberFormats.count(reach.reached()) + " of " + NumberFormats.count(reach.total(), noun);
  }

  private void points(String label, List<CodeCoverage.Point> points) {
    points.stream()
        .limit(MAX_POINTS)
        .forEach(
            point ->
                lines.add(
                    "  "
                        + label
                        + point.place()
                        + ", "
                        + Wording.word(point.kind())
                        + " in "
                        + point.owner()));
    if (points.size() > MAX_POINTS) {
      lines.add("  ... and " + NumberFormats.count(points.size() - MAX_POINTS) + " more");
    }
  }
}
