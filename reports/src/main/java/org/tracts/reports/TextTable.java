package org.tracts.reports;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.tracts.collect.Lists;
import org.tracts.pages.ControlCharacters;

/** Columns of plain text. A row may end in a remark that spans the columns it leaves out. */
final class TextTable {
  private record Line(List<String> cells, String remark) {}

  private final List<Line> lines = new ArrayList<>();
  private final Set<Integer> leftAligned;

  TextTable(List<String> header, Set<Integer> leftAligned) {
    this.leftAligned = leftAligned;
    add(header, "");
  }

  void add(List<String> cells, String remark) {
    lines.add(new Line(Lists.map(cells, ControlCharacters::line), ControlCharacters.line(remark)));
  }

  List<String> lines() {
    int[] widths = new int[lines.get(0).cells().size()];
    for (Line line : lines) {
      for (int i = 0; i < line.cells().size(); i++) {
        widths[i] = Math.max(widths[i], line.cells().get(i).length());
      }
    }
    return Lists.map(lines, line -> render(line, widths));
  }

  private String render(Line line, int[] widths) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < line.cells().size(); i++) {
      String cell = line.cells().get(i);
      String padding = " ".repeat(widths[i] - cell.length());
      text.append("  ").append(leftAligned.contains(i) ? cell + padding : padding + cell);
    }
    return text.append("  ").append(line.remark()).toString().stripTrailing();
  }
}
