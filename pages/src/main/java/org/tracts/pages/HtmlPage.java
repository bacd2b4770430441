package org.tracts.pages;

import gg.jte.Content;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.TemplateOutput;
import gg.jte.output.StringOutput;
import java.util.Map;

/**
 * The layout of a report: one HTML file that has no script and loads nothing. A report's template
 * writes it as a value, since jte cannot call a template of another module.
 *
 * @param head what follows the common style sheet
 * @param links to the page's sections
 */
public record HtmlPage(
    String title, String heading, Content head, Content links, Content main, Content footer)
    implements Content {
  /** Renders a template that the build compiled into the package {@code templates}. */
  public static String render(String templates, String name, Map<String, Object> parameters) {
    StringOutput html = new StringOutput();
    engine(templates).render(name, parameters, html);
    return ControlCharacters.text(html.toString());
  }

  @Override
  public void writeTo(TemplateOutput output) {
    engine("org.tracts.pages.templates").render("page.jte", this, output);
  }

  private static TemplateEngine engine(String templates) {
    return TemplateEngine.createPrecompiled(null, ContentType.Html, null, templates);
  }
}
