package org.tracts.reports;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tracts.collect.Lists;
import org.tracts.input.Position;
import org.tracts.pages.ControlCharacters;
import org.tracts.regression.BaselineFile;
import org.tracts.results.Cause;
import org.tracts.results.Changes;
import org.tracts.results.Interval;
import org.tracts.results.NewCauseGate;
import org.tracts.results.Results;
import org.tracts.results.Run;
import org.tracts.results.Verdict;

/** The sentences on a baseline, and on the gate that lets only its causes through. */
public final class BaselineText {
  private static final int MAX_IDS = 20;

  /** A command that writes the baseline, and why to give it. */
  public record Renewal(String purpose, String command) {
    String line() {
      return purpose + ": " + command;
    }
  }

  private BaselineText() {}

  /** How the run stands to its baseline; empty without one. */
  static List<String> of(Run run) {
    Changes changes = run.results().baseline();
    if (changes == null) {
      return List.of();
    }
    if (changes.missing()) {
      return List.of(
          "There is no baseline at %s yet%s."
              .formatted(
                  Position.shown(changes.path().orElseGet(() -> file(run).target())),
                  changes.added().isEmpty() ? "" : ", so every cause is new"));
    }
    return Lists.concat(
        changes.gate().map(gate -> gate(run.results(), gate)).orElse(List.of()), changes(changes));
  }

  private static BaselineFile file(Run run) {
    return new BaselineFile(run.file(), run.suite().tract(), run.results().baseline().path());
  }

  private static List<String> gate(Results results, NewCauseGate gate) {
    List<Cause> added = Lists.filter(results.causes(), cause -> gate.causes().contains(cause.id()));
    int known = results.causes().size() - added.size();
    List<String> lines = new ArrayList<>();
    lines.add(
        "Gate: %s%s%s."
            .formatted(
                added.isEmpty() ? "no new cause" : NumberFormats.count(added.size(), "new cause"),
                known == 0 ? "" : ", and " + NumberFormats.count(known) + " that the baseline has",
                gate.risen() || !gate.regressed().isEmpty()
                    ? "; more models fail than it allows"
                    : ""));
    list("new cause: ", Lists.map(added, Cause::title), lines);
    list("passed in the baseline, and fails now: ", gate.regressed(), lines);
    if (gate.risen()) {
      Interval before = gate.before().orElseThrow();
      lines.add(
          "  The failure rate has risen from %s, to %s: a new fault may show as a known failure."
              .formatted(
                  NumberFormats.interval(before.low(), before.high()),
                  NumberFormats.interval(results.estimate().low(), results.estimate().high())));
    } else if (gate.before().isEmpty() && known > 0 && results.failed() > 0) {
      lines.add(
          "  A rise in the rate would go unseen: the two runs have no estimates of one population.");
    }
    if (gate.verdict() == Verdict.INCONCLUSIVE) {
      lines.add(
          results.failures().stream().anyMatch(one -> one.shrinking().showsState())
              ? "  A known failure depends on the models before it, so it could hide a new one."
              : "  --fail-fast stopped at a new failure of a known cause; renew the baseline to get past it.");
    }
    return lines;
  }

  private static List<String> changes(Changes changes) {
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(
            "Since the baseline: %s new, %s fixed, %s still there%s.",
            NumberFormats.count(changes.added().size()),
            NumberFormats.count(changes.fixed().size()),
            NumberFormats.count(changes.kept().size()),
            changes.unchecked().isEmpty()
                ? ""
                : ", " + NumberFormats.count(changes.unchecked().size()) + " not checked"));
    list("new: ", changes.added(), lines);
    list("fixed, on the models of this run: ", changes.fixed(), lines);
    list("not seen, but not checked either:  ", changes.unchecked(), lines);
    return lines;
  }

  private static void list(String label, List<String> items, List<String> lines) {
    items.stream().limit(MAX_IDS).forEach(item -> lines.add("  " + label + item));
    if (items.size() > MAX_IDS) {
      lines.add("  ... and " + NumberFormats.count(items.size() - MAX_IDS) + " more");
    }
  }

  /**
   * The command that writes the baseline, where that is a next step. {@code folder} has the
   * results.
   */
  public static Optional<Renewal> renewal(Run run, Path folder) {
    Changes changes = run.results().baseline();
    if (changes == null || changes.gate().isEmpty() && !changes.missing()) {
      return Optional.empty();
    }
    boolean fails = changes.gate().filter(gate -> gate.verdict() == Verdict.FAIL).isPresent();
    String purpose =
        fails
            ? "To accept what fails now"
            : changes.missing()
                ? "To write the baseline"
                : "To keep what is fixed from coming back";
    return Optional.of(
            new Renewal(
                purpose,
                "%s baseline %s --out %s%s"
                    .formatted(
                        Shell.TRACTS,
                        Shell.path(run.file()),
                        Shell.path(folder.toAbsolutePath().getParent()),
                        changes.path().map(path -> " --to " + Shell.path(path)).orElse(""))))
        .filter(line -> fails || changes.missing() || !changes.fixed().isEmpty());
  }

  /** What writing a baseline did. */
  public static List<String> written(BaselineFile.Written written) {
    List<String> lines = new ArrayList<>();
    int causes = written.content().causes().size();
    lines.add(
        "Baseline: %s, with %s%s. Commit it; 'run --fail-on-new' fails on anything else."
            .formatted(
                Position.shown(written.file()),
                NumberFormats.count(written.content().failures().size(), "failure"),
                causes == 0 ? "" : " of " + NumberFormats.count(causes, "cause")));
    if (written.content().estimate().filter(estimate -> estimate.rate() == null).isPresent()) {
      lines.add("The run left draws out, so a later one may show causes that it missed.");
    }
    list("accepted: ", written.added(), lines);
    list("no longer accepted: ", written.dropped(), lines);
    return Lists.map(lines, ControlCharacters::line);
  }
}
