package org.tracts.reports;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.tracts.collect.Lists;
import org.tracts.input.Position;
import org.tracts.suite.Enumeration;
import org.tracts.suite.Enumeration.Counterexample;

/** What {@code enumerate} says in a terminal. */
public final class EnumerationText {
  private static final int MAX_ROWS = 64;

  private EnumerationText() {}

  public static List<String> of(Enumeration enumeration, Path folder) {
    Map<List<String>, List<Counterexample>> byBreach =
        Lists.groupBy(enumeration.invalid(), Counterexample::breaks);
    TextTable table = new TextTable(List.of("classes", "break"), Set.of(1));
    table.add(List.of(NumberFormats.count(enumeration.valid().size()), "(none)"), "");
    List<List<String>> breaches = new ArrayList<>(byBreach.keySet());
    breaches.sort(Comparator.comparingInt(List::size));
    for (List<String> broken : breaches.subList(0, Math.min(MAX_ROWS, breaches.size()))) {
      String count = NumberFormats.count(byBreach.get(broken).size());
      table.add(List.of(count, String.join(", ", broken)), "");
    }
    List<String> lines = new ArrayList<>(List.of("Tract " + enumeration.tract(), ""));
    lines.addAll(table.lines());
    if (byBreach.size() > MAX_ROWS) {
      lines.add("  ... and more combinations in " + Enumeration.FILE);
    }
    lines.add("");
    enumeration.notes().forEach(note -> lines.add("Note: " + note));
    lines.add(
        String.format(
            Locale.ROOT,
            "%s: %s and %s, which stand for %,d labelled models.",
            enumeration.complete() ? "Complete" : "Incomplete",
            NumberFormats.count(enumeration.valid().size(), "demonstration"),
            NumberFormats.count(enumeration.invalid().size(), "counterexample"),
            enumeration.labelled()));
    enumeration.end().caveat().ifPresent(lines::add);
    lines.add("Enumeration: " + Position.shown(folder.resolve(Enumeration.FILE)));
    return lines;
  }
}
