package org.tracts.tract;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.tracts.collect.Lists;
import org.tracts.input.Position;
import org.tracts.input.Setting;

/**
 * A command that must accept the generated text, as a compiler would.
 *
 * @param command the program and its arguments, with their placeholders
 * @param files a glob for the files that it is for; without a slash, for their names
 */
public record Acceptor(
    String name, Position position, List<String> command, String files, Duration timeout) {
  /** Stands for the folder that has all the files. */
  public static final String FOLDER = "{target}";

  /** A whole argument, which stands for one for each of its files. */
  public static final String FILES = "{files}";

  /** How every {@link #key} starts. */
  public static final String KEY = "accepted-by.";

  private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

  /** Not within braces, which do not nest. */
  private static final Pattern ANY_FOLDERS = Pattern.compile("(?<![^/])\\*\\*/(?![^{]*})");

  private static final String EXAMPLE = "[javac, '{files}']";

  /** An entry of {@code accepted-by}: a command, or a map with one. */
  static Acceptor read(Setting.Entry entry) {
    Setting.Mapping keys =
        entry.value() instanceof Setting.Mapping map
            ? map.only("command", "files", "timeout")
            : new Setting.Mapping(entry.value().position(), Map.of("command", entry));
    Setting line =
        keys.get("command")
            .orElseThrow(() -> keys.error("this needs a 'command', such as " + EXAMPLE));
    List<String> command = line.command(EXAMPLE);
    if (command.stream().anyMatch(one -> one.contains(FILES) && !one.equals(FILES))) {
      throw line.error("'{files}' becomes several arguments, so it must be a whole one");
    }
    if (command.stream().skip(1).noneMatch(one -> one.equals(FILES) || one.contains(FOLDER))) {
      throw line.error("pass the program the generated '{files}', or their folder '{target}'");
    }
    return new Acceptor(
        entry.key().string(),
        line.position(),
        command,
        keys.get("files").map(Acceptor::glob).orElse("*"),
        keys.get("timeout").map(TransformationReader::duration).orElse(DEFAULT_TIMEOUT));
  }

  private static String glob(Setting setting) {
    try {
      matcher(setting.string());
      return setting.string();
    } catch (PatternSyntaxException e) {
      throw setting.error("expected a glob such as '*.java': " + e.getDescription());
    }
  }

  /** As in Ant and Git, a step of two stars also stands for no folder. Java's would need one. */
  private static PathMatcher matcher(String glob) {
    return FileSystems.getDefault()
        .getPathMatcher("glob:" + ANY_FOLDERS.matcher(glob).replaceAll("{**/,}"));
  }

  /** Its key in the tract, by which results list it beside the constraints. */
  public String key() {
    return KEY + name;
  }

  /** Whether it is for the file at this path from the output's folder. */
  public boolean takes(Path file) {
    return matcher(files).matches(files.contains("/") ? file : file.getFileName());
  }

  /** All that the tract says of it. */
  List<String> settings() {
    return Lists.concat(List.of(name, files, timeout.toString()), command);
  }
}
