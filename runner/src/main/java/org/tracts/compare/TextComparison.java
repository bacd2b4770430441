package org.tracts.compare;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.Patch;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.tracts.collect.Lists;
import org.tracts.input.Words;
import org.tracts.io.TextFiles;
import org.tracts.model.Model;

/**
 * Compares two sets of generated files, byte for byte. The places are {@code File} and {@code
 * File.content}, and no paths, which change from one model to the next.
 */
final class TextComparison {
  private static final int CONTEXT = 2;
  private static final int MAX_SHOWN = 30;
  private static final int MAX_WIDTH = 200;
  private static final int MAX_NAMED = 3;

  /** The lines that are compared after the first that differs, since a diff can be quadratic. */
  private static final int WINDOW = 500;

  private TextComparison() {}

  static boolean appliesTo(Model actual, Model expected) {
    return Stream.of(actual, expected)
        .flatMap(model -> model.roots().stream())
        .anyMatch(TextFiles::isFile);
  }

  static List<Difference> of(Model actual, Model expected) {
    Map<String, byte[]> mine = TextFiles.bytes(actual.roots());
    Map<String, byte[]> theirs = TextFiles.bytes(expected.roots());
    List<Difference> differences = new ArrayList<>();
    for (EObject file : expected.roots()) {
      String path = TextFiles.path(file);
      if (!mine.containsKey(path)) {
        Function<String, String> lacks =
            other -> "the target lacks the " + other + "'s file " + path;
        differences.add(
            new Difference("File", Optional.empty(), Optional.empty(), Optional.of(file), lacks));
      }
    }
    List<EObject> changed = new ArrayList<>();
    for (EObject file : actual.roots()) {
      String path = TextFiles.path(file);
      if (!theirs.containsKey(path)) {
        Function<String, String> extra = other -> "the " + other + " has no file " + path;
        differences.add(
            new Difference("File", Optional.of(file), Optional.empty(), Optional.empty(), extra));
      } else if (!Arrays.equals(mine.get(path), theirs.get(path))) {
        changed.add(file);
      }
    }
    if (!changed.isEmpty()) {
      EObject file = changed.get(0);
      String path = TextFiles.path(file);
      String names = Words.first(Lists.map(changed, TextFiles::path), MAX_NAMED, ", ", " and ");
      String start = names + (changed.size() > 1 ? " differ" : " differs");
      differences.add(
          new Difference(
              "File.content",
              Optional.of(file),
              Optional.of(file.eClass().getEStructuralFeature("content")),
              Optional.empty(),
              other ->
                  start
                      + " from the "
                      + other
                      + "'s"
                      + how(path, mine.get(path), theirs.get(path), other)));
    }
    return differences;
  }

  private static String how(String path, byte[] mine, byte[] theirs, String other) {
    String text = new String(mine, StandardCharsets.UTF_8);
    String wanted = new String(theirs, StandardCharsets.UTF_8);
    List<String> lines = text.lines().toList();
    List<String> wantedLines = wanted.lines().toList();
    if (!lines.equals(wantedLines)) {
      return farColumn(wantedLines, lines)
          + ":\n"
          + diff(other + "/" + path, wantedLines, "target/" + path, lines);
    }
    String only =
        text.equals(wanted)
            ? "bytes that are no UTF-8"
            : text.replaceAll("\r\n?", "\n").equals(wanted.replaceAll("\r\n?", "\n"))
                ? "the line endings, CRLF against LF,"
                : "the line breaks at the end";
    return "; in " + path + " only " + only + " differ";
  }

  /** Where the first difference is, if the diff may cut its lines before that. */
  private static String farColumn(List<String> before, List<String> after) {
    int line = Arrays.mismatch(before.toArray(), after.toArray());
    int column =
        line < Math.min(before.size(), after.size())
            ? Arrays.mismatch(before.get(line).toCharArray(), after.get(line).toCharArray())
            : 0;
    return column < MAX_WIDTH / 2
        ? ""
        : ", first in line " + (line + 1) + " at column " + (column + 1);
  }

  private static String diff(String from, List<String> before, String to, List<String> after) {
    int same = Arrays.mismatch(before.toArray(), after.toArray());
    List<String> old = before.subList(0, Math.min(before.size(), same + WINDOW));
    List<String> now = after.subList(0, Math.min(after.size(), same + WINDOW));
    boolean inPart = old.size() + now.size() < before.size() + after.size();
    Patch<String> patch = DiffUtils.diff(old, now);
    if (inPart) {
      // Lines that a change has pushed out of one window are no change.
      patch.getDeltas().removeIf(delta -> delta.getSource().getPosition() > same + WINDOW / 2);
    }
    List<String> lines = UnifiedDiffUtils.generateUnifiedDiff(from, to, old, patch, CONTEXT);
    boolean cut = inPart || lines.size() > MAX_SHOWN;
    return String.join(
            "\n", lines.stream().limit(MAX_SHOWN).map(line -> Words.cut(line, MAX_WIDTH)).toList())
        + (cut ? "\n..." : "");
  }
}
