package org.tracts.reports;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.tracts.pages.HtmlPage;
import org.tracts.results.Mutation;
import org.tracts.results.Run;

/** A run as an HTML page. */
public final class HtmlReport {
  public static final String FILE = "report.html";

  /**
   * The causes and the survivors that get diagrams and XMI, so that the page's size has a bound.
   */
  public static final int SHOWN_IN_FULL = 20;

  /** The causes whose first failure is not folded, so that the page stays short. */
  public static final int UNFOLDED = 3;

  /** The same for the survivors of each fate. */
  public static final int UNFOLDED_SURVIVORS = 10;

  /** The characters of a message that the overview shows. */
  public static final int BRIEF_MESSAGE = 200;

  private static final int MAX_EXCERPT = 20_000;

  private HtmlReport() {}

  /** {@code folder} is where the results will be, for the commands that name their files. */
  public static String render(Run run, Path folder) {
    return render(run, Optional.empty(), folder);
  }

  /** The same with a section on the mutants, if there are any. */
  public static String render(Run run, Optional<Mutation> mutation, Path folder) {
    return HtmlPage.render(
        "org.tracts.reports.templates",
        "report.jte",
        Map.of("run", run, "mutation", mutation, "folder", folder));
  }

  /** The start of a model's file. */
  public static String excerpt(byte[] xmi) {
    String text = new String(xmi, StandardCharsets.UTF_8);
    return text.length() <= MAX_EXCERPT ? text : text.substring(0, MAX_EXCERPT) + "\n…";
  }
}
