package org.tracts.notices;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A row of the table in {@code THIRD-PARTY.md}.
 *
 * @param artifacts each is {@code GROUP:ARTIFACT}, in which {@code *} stands for any text
 * @param licence an SPDX identifier
 */
record Library(
    String name, List<String> artifacts, String licence, List<String> holders, String source) {
  private static final int COLUMNS = 5;

  static List<Library> table(String markdown) {
    return markdown
        .lines()
        .dropWhile(line -> !line.equals("## Libraries"))
        .filter(line -> line.startsWith("|") && line.contains("`"))
        .map(Library::row)
        .toList();
  }

  private static Library row(String line) {
    List<String> cells = split(line.substring(1).replace("`", ""), "\\|");
    if (cells.size() != COLUMNS || cells.contains("")) {
      throw new IllegalArgumentException(
          "a row needs a name, artifacts, a licence, a copyright and a source: " + line);
    }
    return new Library(
        cells.get(0),
        split(cells.get(1), ","),
        cells.get(2),
        split(cells.get(3), ";"),
        cells.get(4));
  }

  private static List<String> split(String text, String separator) {
    return Stream.of(text.strip().split(separator)).map(String::strip).toList();
  }

  boolean covers(Artifact artifact) {
    return artifacts.stream().map(Library::regex).anyMatch(artifact.id()::matches);
  }

  private static String regex(String glob) {
    return Stream.of(glob.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
  }

  String copyright() {
    return holders.stream()
        .map(holder -> "Copyright (c) " + holder + "\n")
        .collect(Collectors.joining());
  }
}
