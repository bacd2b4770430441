package org.tracts.reports;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tracts.collect.Lists;
import org.tracts.input.Position;
import org.tracts.pages.ControlCharacters;
import org.tracts.regression.ExpectedFiles;
import org.tracts.results.Gate;
import org.tracts.results.Outdated;
import org.tracts.results.Pinned;
import org.tracts.results.Results;
import org.tracts.results.Run;
import org.tracts.results.Verdict;

/** The sentences on what was not run, the pinned models, the gate and the baseline. */
public final class RegressionText {
  private static final int MAX_STALE = 10;

  private RegressionText() {}

  /** What goes below the verdict in every report. */
  public static List<String> remarks(Run run) {
    return Lists.concat(background(run), grounds(run));
  }

  /** What {@code --update-expected} did. */
  public static List<String> updated(List<ExpectedFiles.Change> changes) {
    List<String> lines = new ArrayList<>();
    int unchanged = 0;
    for (ExpectedFiles.Change change : changes) {
      String file = Position.shown(change.file());
      switch (change.action()) {
        case WRITTEN -> lines.add("Wrote " + file);
        case REPLACED ->
            lines.add(
                "Replaced "
                    + file
                    + "; the old one is "
                    + Position.shown(change.backup().orElseThrow()));
        case REFUSED -> lines.add("Did not write " + file + ": " + change.reason());
        case UNCHANGED -> unchanged++;
      }
    }
    if (unchanged > 0) {
      lines.add("Unchanged: " + NumberFormats.count(unchanged, "expected target"));
    }
    lines.add("");
    return Lists.map(lines, ControlCharacters::line);
  }

  /** Those that say what was run, and what that did not test. */
  public static List<String> background(Run run) {
    Results results = run.results();
    List<String> lines = new ArrayList<>();
    Wording.population(run).ifPresent(lines::add);
    SearchText.summary(results).ifPresent(lines::add);
    lines.addAll(CoverageText.untested(run));
    if (run.constraints().isEmpty()
        && !run.compared()
        && !run.suite().hasCounterexamples()
        && results.verdict() == Verdict.PASS) {
      lines.add(
          "The tract has no constraint, so only crashes"
              + (run.unusedInTarget().isPresent() ? " and conformance" : "")
              + " were checked.");
    }

    lines.addAll(Wording.narrowValues(results));

    lines.addAll(ExampleText.remarks(results.examples()));
    if (!results.pinned().isEmpty()) {
      long open = count(results, Verdict.INCONCLUSIVE);
      lines.add(
          String.format(
              "Pinned: %s of %s failed%s. They are no part of any estimate.",
              NumberFormats.count(count(results, Verdict.FAIL)),
              NumberFormats.count(results.pinned().size(), "model"),
              open == 0 ? "" : ", and " + NumberFormats.count(open) + " could not be run"));
    }
    return Lists.map(lines, ControlCharacters::line);
  }

  /** Those without which the verdict would be misread. */
  public static List<String> grounds(Run run) {
    Results results = run.results();
    List<String> lines =
        new ArrayList<>(
            Wording.leftOut(results.caveats().skipped(), results.caveats().unchecked()));
    notRun(results, results.notRun()).ifPresent(lines::add);
    lines.addAll(outdated(results));
    long stale = results.pinned().stream().filter(Pinned::stale).count();
    if (stale > 0) {
      lines.add(
          "Not run: "
              + NumberFormats.count(stale, "pinned model")
              + " that the source side no longer admits.");
    }
    gate(results).ifPresent(lines::add);
    lines.addAll(SearchText.underGate(results));
    CoverageText.limit(results).ifPresent(lines::add);
    lines.addAll(BaselineText.of(run));
    return Lists.map(lines, ControlCharacters::line);
  }

  private static long count(Results results, Verdict verdict) {
    return results.pinned().stream().filter(pin -> pin.verdict() == verdict).count();
  }

  /** Why {@code count} draws say nothing, if there are any. */
  static Optional<String> notRun(Results results, int count) {
    if (count == 0) {
      return Optional.empty();
    }
    List<String> reasons = new ArrayList<>(results.obstacles());
    if (results.estimate() == null && reasons.isEmpty()) {
      reasons.add("--fail-fast stopped the run");
    }
    String bound = results.estimate() == null ? "" : ", which an upper bound counts as failing";
    String models = NumberFormats.count(count, "model");
    return Optional.of("Not run: " + models + bound + ". Cause: " + String.join("; ", reasons));
  }

  static Optional<String> gate(Results results) {
    Gate gate = results.gate();
    if (gate == null) {
      return Optional.empty();
    }
    boolean within = results.estimate().high() <= gate.limit();
    String remedy = "";
    if (gate.verdict() == Verdict.FAIL && within) {
      remedy = ", but it says nothing of a stratum of weight 0, and one of those fails";
    } else if (gate.verdict() != Verdict.PASS && within) {
      remedy = ", but it is not guaranteed";
    } else if (gate.verdict() != Verdict.PASS && results.estimate().low() <= gate.limit()) {
      remedy =
          results.notRun() > 0
              ? "; it counts the models that were not run as failing"
              : "; more draws would narrow the interval";
    }
    String upper = NumberFormats.atMost(results.estimate().high());
    String limit =
        (within ? "within" : "above") + " the limit of " + NumberFormats.confidence(gate.limit());
    return Optional.of("Gate: the upper end, " + upper + ", is " + limit + remedy + ".");
  }

  /** What a change of the source side has done to a stored suite. */
  static List<String> outdated(Results results) {
    List<String> lines = new ArrayList<>();
    for (Outdated suite : results.draws().outdated().stream().toList()) {
      lines.add(
          "The source side has changed since this suite was drawn, so it cannot vouch for today's models; 'tracts sample' draws one that can.");
      suite.stale().entrySet().stream()
          .limit(MAX_STALE)
          .forEach(draw -> lines.add("  " + draw.getKey() + " " + draw.getValue()));
      if (suite.stale().size() > MAX_STALE) {
        lines.add(
            "  ... and "
                + NumberFormats.count(suite.stale().size() - MAX_STALE)
                + " more in "
                + Results.FILE);
      }
    }
    return lines;
  }

  /** What is wrong with a pinned model; empty if it passed. */
  public static List<String> of(Run run, Pinned pin) {
    if (pin.verdict() == Verdict.PASS) {
      return List.of();
    }
    Path file = Pinned.folder(run.file(), run.suite().tract()).resolve(pin.name());
    List<String> lines = new ArrayList<>();
    lines.add(
        "Pinned model "
            + Position.shown(file)
            + (pin.failures().isEmpty() ? " was not run: " + pin.obstacle() : " fails"));
    for (Pinned.Seen seen : pin.failures()) {
      lines.add("  " + Wording.title(seen.kind(), seen.place()));
      lines.add("    " + seen.message());
    }
    if (pin.stale()) {
      lines.add("  Bring it up to date, or delete it. Until then no run can pass.");
    } else if (!run.overrides().callback()) {
      lines.add("  to see it again:");
      lines.add("    " + Shell.check(run, file));
    }
    return Lists.map(lines, ControlCharacters::line);
  }

  /** What {@code --pin} did. */
  public static List<String> pinned(List<Path> files) {
    return files.isEmpty()
        ? List.of("No new model to pin.")
        : Lists.map(files, file -> ControlCharacters.line("Now pinned: " + Position.shown(file)));
  }
}
