package org.tracts.machines.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.pages.HtmlPage;

/** The results as lines for a terminal, and as an HTML page. */
public final class MachineReport {
  public static final String FILE = "report.html";
  public static final int MAX_ROWS = 1_000;
  private static final int LISTED = 5;

  private MachineReport() {}

  public static String html(MachineResults results) {
    return HtmlPage.render(
        "org.tracts.machines.templates", "machine.jte", Map.of("results", results));
  }

  public static List<String> lines(MachineResults results) {
    List<String> lines = new ArrayList<>(List.of(results.machine() + ": " + size(results)));
    for (MachineResults.CoverageRow row : results.coverage()) {
      lines.add(
          String.format(
              Locale.ROOT,
              "  %-12s %,d of %,d covered, %,d unreachable, %,d unknown",
              row.criterion(),
              row.covered(),
              row.goals(),
              row.unreachable(),
              row.unknown()));
    }
    List<MachineResults.GoalRow> missed =
        missedFirst(results).filter(entry -> entry.test().isEmpty()).toList();
    missed.stream()
        .limit(LISTED)
        .forEach(
            entry -> {
              lines.add("  " + entry.status() + ": " + entry.goal());
              if (!entry.reason().isEmpty()) {
                lines.add("    " + entry.reason());
              }
            });
    if (missed.size() > LISTED) {
      lines.add("  and " + (missed.size() - LISTED) + " more in the report");
    }
    lines.addAll(remarks(results));
    return lines;
  }

  /** The unknown goals, the unreachable ones, and then those that are covered. */
  public static Stream<MachineResults.GoalRow> missedFirst(MachineResults results) {
    List<String> order = List.of("unknown", "unreachable", "covered");
    return results.goals().stream()
        .sorted(Comparator.comparingInt(entry -> order.indexOf(entry.status())));
  }

  public static String verdict(MachineResults results) {
    if (!results.conclusive()) {
      return "Some goals are undecided";
    }
    return results.leftOut().isEmpty()
        ? "Every goal that is reachable within the bounds has a test"
        : "Parts of the model are left out";
  }

  /** The findings that are no reading, and leave nothing out. */
  public static List<String> otherFindings(MachineResults results) {
    return Lists.filter(
        results.findings(),
        finding -> !results.readings().contains(finding) && !results.leftOut().contains(finding));
  }

  public static String size(MachineResults results) {
    return String.format(
        "%s over %s and %s, meeting %s.",
        count(results.tests().size(), "test"),
        count(results.states().size(), "flat state"),
        count(results.transitions().size(), "flat transition"),
        count(results.boundaries(), "boundary value"));
  }

  public static List<String> remarks(MachineResults results) {
    List<String> remarks = new ArrayList<>();
    if (results.coverage().stream().anyMatch(row -> row.unreachable() > 0)) {
      remarks.add(
          String.format(
              Locale.ROOT,
              "Unreachable means within %d steps (--depth), with inputs up to ±%,d (--bound) or %d characters (--length), and collections of up to %d elements (--elements).",
              results.effort().depth(),
              results.effort().bound(),
              results.effort().length(),
              results.effort().elements()));
    }
    if (!results.conclusive()) {
      remarks.add(
          "Unknown means that --paths or --solver-budget ran out, or that no test data makes every right implementation go that way.");
    }
    if (results.transitions().stream()
        .noneMatch(row -> row.tested() && row.source() != FlatMachine.UNSTARTED)) {
      remarks.add(
          "No test sends an event: they check only where the machine rests after its start. A transition with no trigger fires at once, whatever its name.");
    }
    if (!results.readings().isEmpty()) {
      remarks.add(
          "The tests rest on "
              + count(results.readings().size(), "reading")
              + " of what the model does not say plainly.");
    }
    if (!results.leftOut().isEmpty()) {
      remarks.add(
          "The tests leave out "
              + count(results.leftOut().size(), "part")
              + " of the model, which the goals do not count.");
    }
    return remarks;
  }

  private static String count(int amount, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", amount, noun, amount == 1 ? "" : "s");
  }
}
