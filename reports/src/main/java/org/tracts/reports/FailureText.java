package org.tracts.reports;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.Finding;
import org.tracts.input.Words;
import org.tracts.pages.ControlCharacters;
import org.tracts.results.Explanation;
import org.tracts.results.Failure;
import org.tracts.results.GeneratedFile;
import org.tracts.results.Run;

/** A failure in its short form, as lines for a terminal. */
public final class FailureText {
  private static final int MAX_SUSPECTS = 3;
  private static final int MAX_FRAMES = 5;
  private static final int MAX_LINES = 12;
  private static final int MAX_WIDTH = 160;

  private FailureText() {}

  /** A failure of a run whose results are in {@code folder}. */
  public static List<String> of(Run run, Failure failure, Path folder) {
    return of(run, failure, command(run, failure, folder));
  }

  /** How to see a failure again from the command line, if that can be done. */
  static List<String> command(Run run, Failure failure, Path folder) {
    return Shell.canCheck(run, failure)
        ? List.of("to see it again:", "  " + Shell.check(run, failure, folder))
        : List.of();
  }

  /** {@code again} says how to see it again. */
  static List<String> of(Run run, Failure failure, List<String> again) {
    Run.Example example = run.examples().get(failure.id());
    List<String> lines = new ArrayList<>();
    lines.add(
        Wording.title(failure.kind(), failure.place()) + " on " + Wording.spread(run, failure));
    if (failure.estimate() != null && failure.count() > 0) {
      lines.add("  rate: " + Wording.rate(failure.estimate()));
    }
    lines.add("  model: " + Wording.shrinking(failure.shrinking()));
    lines.addAll(explained(example.finding(), example.explanation()));
    again.forEach(line -> lines.add("  " + line));
    return lines.stream().map(ControlCharacters::line).toList();
  }

  /** A frame goes by the rule that ran, and a suspect by the one in whose text it stands. */
  private static boolean onOneLine(CodeLocation one, CodeLocation other) {
    return one.line() == other.line() && one.file().equals(other.file());
  }

  private static String spaced(String line) {
    return line.replace("\t", "    ");
  }

  /** The lines around the one at fault, or else the first. */
  private static List<String> excerpt(GeneratedFile file) {
    List<String> all = file.text().lines().toList();
    int from = Math.max(0, Math.min(file.line() - MAX_LINES / 2, all.size() - MAX_LINES));
    int to = Math.min(all.size(), from + MAX_LINES);
    List<String> lines =
        new ArrayList<>(List.of("  " + file.path() + (all.isEmpty() ? " is empty" : ":")));
    for (int i = from; i < to; i++) {
      lines.add(
          String.format(Locale.ROOT, "  %4d | %s", i + 1, Words.cut(spaced(all.get(i)), MAX_WIDTH))
              .stripTrailing());
    }
    if (to < all.size() || file.cut()) {
      lines.add("       | ...");
    }
    return lines;
  }

  /** What went wrong on one model, why, and where to look. */
  public static List<String> explained(Finding finding, Explanation explanation) {
    boolean quotes =
        finding.comesFromJavaCheck()
            || finding.kind() == Finding.Kind.REFUSED
            || finding.kind().comparesTargets();
    List<String> lines = new ArrayList<>();
    (quotes ? finding.message().lines() : Stream.of(finding.message()))
        .forEach(line -> lines.add("  " + (quotes ? spaced(line) : line)));
    for (Explanation.Reason reason : explanation.reasons()) {
      String indent = "  ".repeat(2 + reason.depth());
      lines.add(indent + reason.expression() + " " + reason.outcome());
      reason.values().forEach(value -> lines.add(indent + "  " + value));
    }
    if (!finding.kind().comparesTargets()) {
      explanation.files().stream()
          .filter(GeneratedFile::atFault)
          .findFirst()
          .ifPresent(file -> lines.addAll(excerpt(file)));
    }
    List<CodeLocation> frames = finding.stack().stream().limit(MAX_FRAMES).toList();
    frames.forEach(site -> lines.add("    at " + site));
    if (finding.stack().size() > MAX_FRAMES) {
      lines.add(
          "    ... and "
              + NumberFormats.count(finding.stack().size() - MAX_FRAMES, "call")
              + " more");
    }
    List<Explanation.Suspect> suspects =
        explanation.suspects().stream()
            .filter(suspect -> frames.stream().noneMatch(frame -> onOneLine(frame, suspect.site())))
            .limit(MAX_SUSPECTS)
            .toList();
    if (!suspects.isEmpty()) {
      lines.add(frames.isEmpty() ? "  suspects:" : "  further suspects:");
      for (Explanation.Suspect suspect : suspects) {
        lines.add("    " + suspect.site() + " " + suspect.why());
        lines.add("      " + suspect.text());
      }
    }
    return lines.stream().map(ControlCharacters::line).toList();
  }
}
