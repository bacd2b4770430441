package org.tracts.reports;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.tracts.input.Position;
import org.tracts.suite.Enumeration;

/** What {@code enumerate} says in a terminal. */
public final class EnumerationText {
  private static final int MAX_ROWS = 64;

  private EnumerationText() {}

  public static List<String> of(Enumeration enumeration, Path folder) {
    Map<List<String>, Long> byBreach =
        enumeration.invalid().stream()
            .collect(
                Collectors.groupingBy(
                    Enumeration.Counterexample::breaks, LinkedHashMap::new, Collectors.counting()));
    TextTable table = new TextTable(List.of("classes", "break"), Set.of(1));
    table.add(List.of(NumberFormats.count(enumeration.valid().size()), "(none)"), "");
    byBreach.entrySet().stream()
        .sorted(Comparator.comparingInt(row -> row.getKey().size()))
        .limit(MAX_ROWS)
        .forEach(
            row ->
                table.add(
                    List.of(NumberFormats.count(row.getValue()), String.join(", ", row.getKey())),
                    ""));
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
