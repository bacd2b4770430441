package org.tracts.machines.report;

import com.github.mustachejava.DefaultMustacheFactory;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;
import org.tracts.reports.ControlCharacters;
import org.tracts.reports.HtmlReport;

/** The results as one HTML file that has no script and loads nothing. */
public final class Page {
  private static final int MAX_ROWS = 1_000;

  record Rows<T>(List<T> rows, int total) {
    Rows(List<T> all) {
      this(all.subList(0, Math.min(all.size(), MAX_ROWS)), all.size());
    }

    public boolean cut() {
      return total > rows.size();
    }
  }

  record Content(
      Results results,
      String style,
      String size,
      List<String> remarks,
      List<Diagram> diagram,
      Rows<Results.Entry> goals,
      Rows<Results.Case> tests) {}

  private Page() {}

  public static String render(Results results) {
    List<Results.Entry> goals =
        Stream.concat(
                Summary.missed(results).stream(),
                results.goals().stream().filter(entry -> !entry.test().isEmpty()))
            .toList();
    Content content =
        new Content(
            results,
            HtmlReport.style(),
            Summary.size(results),
            Summary.remarks(results),
            Diagram.of(results).stream().toList(),
            new Rows<>(goals),
            new Rows<>(results.tests()));
    return ControlCharacters.text(
        new DefaultMustacheFactory("org/tracts/machines/report")
            .compile("page.mustache")
            .execute(new StringWriter(), content)
            .toString());
  }
}
