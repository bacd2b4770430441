package org.tracts.reports;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.tracts.results.Mutation;
import org.tracts.results.Run;

/** A run as one HTML file that has no script and loads nothing. */
public final class HtmlReport {
  public static final String FILE = "report.html";

  /** The failures that get diagrams and XMI, so that the page's size has a bound. */
  public static final int SHOWN_IN_FULL = 20;

  private static final int MAX_EXCERPT = 20_000;

  private HtmlReport() {}

  /** {@code folder} is where the results will be, for the commands that name their files. */
  public static String render(Run run, Path folder) {
    return render(run, Optional.empty(), folder);
  }

  /** The same with a section on the mutants, if there are any. */
  public static String render(Run run, Optional<Mutation> mutation, Path folder) {
    return ControlCharacters.text(
        render("report.jte", Map.of("run", run, "mutation", mutation, "folder", folder)));
  }

  /** The style element, for other pages that should look like this one. */
  public static String style() {
    return render("style.jte", Map.of());
  }

  private static String render(String template, Map<String, Object> parameters) {
    StringOutput html = new StringOutput();
    TemplateEngine.createPrecompiled(null, ContentType.Html, null, "org.tracts.templates")
        .render(template, parameters, html);
    return html.toString();
  }

  /** The start of a model's file. */
  public static String excerpt(byte[] xmi) {
    String text = new String(xmi, StandardCharsets.UTF_8);
    return text.length() <= MAX_EXCERPT ? text : text.substring(0, MAX_EXCERPT) + "\n…";
  }
}
