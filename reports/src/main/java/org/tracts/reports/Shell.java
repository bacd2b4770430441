package org.tracts.reports;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.apache.commons.lang3.SystemUtils;
import org.tracts.engine.Finding;
import org.tracts.input.Position;
import org.tracts.pages.ControlCharacters;
import org.tracts.results.Failure;
import org.tracts.results.Run;
import org.tracts.results.Shrinking;

/**
 * Writes commands that a POSIX shell, or on Windows {@code cmd.exe}, reads back word for word,
 * whatever the paths hold.
 */
public final class Shell {
  /** The launcher gives its path where its name alone would not start it. */
  static final String TRACTS = word(System.getProperty("tracts.command", "tracts"));

  private static final Path DEFAULT_OUT = Path.of("tracts-out");

  private Shell() {}

  /** The command that shows a failure again on its model. {@code folder} holds the results. */
  public static String check(Run run, Failure failure, Path folder) {
    // An expected target belongs to the example's own file.
    boolean example = failure.kind() == Finding.Kind.EXPECTED;
    Path source =
        example ? run.file().resolveSibling(failure.place()) : folder.resolve(failure.minimal());
    // The command cannot run a test's code, so it checks the target which that gave.
    return check(run, source)
        + (isCounterexample(run, failure) ? " --invalid" : "")
        + (run.overrides().callback()
            ? " --target " + path(source.resolveSibling("target.xmi"))
            : "");
  }

  /**
   * Whether there is such a command. There is none for a test's code that gave no target, for a
   * check in Java, nor for a failure that does not reproduce.
   */
  public static boolean canCheck(Run run, Failure failure) {
    if (failure.kind() == Finding.Kind.EXPECTED) {
      // An example of several files is no one --source.
      return !failure.place().contains(" + ") && !run.overrides().callback();
    }
    if (run.examples().get(failure.id()).finding().comesFromJavaCheck()
        || failure.shrinking().outcome() == Shrinking.Outcome.UNREPEATABLE) {
      return false;
    }
    return !run.overrides().callback()
        || run.examples().get(failure.id()).target().length > 0 && !isCounterexample(run, failure);
  }

  private static boolean isCounterexample(Run run, Failure failure) {
    return !run.validity(run.examples().get(failure.id())).isValid();
  }

  static String check(Run run, Path source) {
    return TRACTS
        + " check "
        + path(run.file())
        + " --source "
        + path(source)
        + run.overrides().against().map(other -> " --against " + path(other)).orElse("");
  }

  /** The command that assumes a cause's precondition. {@code folder} holds the results. */
  public static String assume(Run run, String cause, Path folder) {
    Path out = folder.toAbsolutePath().normalize().getParent();
    return TRACTS
        + " assume "
        + path(run.file())
        + " "
        + word(cause)
        + (out.equals(DEFAULT_OUT.toAbsolutePath()) ? "" : " --out " + path(out));
  }

  /** The folder from which the paths in these commands lead. */
  public static String workingFolder() {
    return ControlCharacters.line(Path.of("").toAbsolutePath().toString());
  }

  public static String path(Path file) {
    String shown = Position.shown(file);
    // The first would be taken for an option, and the second for a file of arguments.
    return word(shown.startsWith("-") || shown.startsWith("@") ? "./" + shown : shown);
  }

  public static String word(String text) {
    return SystemUtils.IS_OS_WINDOWS ? windowsWord(text) : posixWord(text);
  }

  /** Quotes do not stop the expansion of a variable, so a percent sign stands outside them. */
  static String windowsWord(String text) {
    if (text.matches("[\\w./\\\\:+@-]+")) {
      return text;
    }
    // Backslashes are doubled only before a quote.
    String inside = ControlCharacters.line(text).replaceAll("(\\\\+)(?=[\"%]|$)", "$1$1");
    return '"' + inside.replace("\"", "\"\"").replace("%", "\"^%\"") + '"';
  }

  private static String posixWord(String text) {
    if (text.matches("[\\w./:,+@%-]+")) {
      return text;
    }
    if (ControlCharacters.line(text).equals(text)) {
      return "'" + text.replace("'", "'\\''") + "'";
    }
    StringBuilder escaped = new StringBuilder("$'");
    for (byte unit : text.getBytes(StandardCharsets.UTF_8)) {
      boolean plain = unit >= ' ' && unit <= '~' && unit != '\'' && unit != '\\';
      escaped.append(plain ? String.valueOf((char) unit) : String.format("\\%03o", unit & 0xff));
    }
    return escaped + "'";
  }
}
