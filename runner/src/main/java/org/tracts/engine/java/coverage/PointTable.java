package org.tracts.engine.java.coverage;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.tracts.atl.ast.Span;
import org.tracts.atl.trace.Probe;
import org.tracts.engine.SourceFile;

/**
 * Numbers the lines and branches of all classes, in the order of their files and lines. A line is
 * one point, however many methods have code on it.
 */
final class PointTable {
  /** {@code method} is empty for a line that has a number. */
  private record Key(String file, int line, String method, int decision, int branch) {}

  private static final Comparator<Key> ORDER =
      Comparator.comparing(Key::file)
          .thenComparingInt(Key::line)
          .thenComparing(Key::method)
          .thenComparingInt(Key::decision)
          .thenComparingInt(Key::branch);

  private final SortedMap<Key, String> owners = new TreeMap<>(ORDER);
  private final Map<Key, Integer> numbers = new HashMap<>();

  PointTable(List<ClassFlow> classes) {
    for (ClassFlow type : classes) {
      for (MethodFlow method : type.methods()) {
        for (MethodFlow.Point point : method.points()) {
          owners.merge(
              key(type, method, point),
              owner(type, method),
              (known, other) -> known.contains(".lambda$") ? other : known);
        }
      }
    }
    owners.keySet().forEach(key -> numbers.put(key, numbers.size()));
  }

  /** As a stack trace names it. */
  private static String owner(ClassFlow type, MethodFlow method) {
    return type.getClassName().replace('/', '.') + "." + method.method().name;
  }

  private static Key key(ClassFlow type, MethodFlow method, MethodFlow.Point point) {
    boolean shared = point.decision() < 0 && point.line() > 0;
    String within = shared ? "" : owner(type, method) + method.method().desc;
    return new Key(type.sourcePath(), point.line(), within, point.decision(), point.branch());
  }

  /** For each of so many probes. */
  int[][] byProbe(ClassFlow type, int probes) {
    int[][] table = new int[probes][0];
    for (MethodFlow method : type.methods()) {
      method.byProbe().forEach((probe, points) -> table[probe] = numbers(type, method, points));
    }
    return table;
  }

  /** By {@link Instrumentation#place}. */
  Map<String, int[]> byThrowingLine(ClassFlow type) {
    Map<String, int[]> table = new HashMap<>();
    for (MethodFlow method : type.methods()) {
      method
          .byThrowingLine()
          .forEach(
              (line, points) ->
                  // Overloads on one line, or without lines, cannot be told apart.
                  table.merge(
                      Instrumentation.place(owner(type, method), line),
                      numbers(type, method, points),
                      (one, other) -> new int[0]));
    }
    return table;
  }

  private int[] numbers(ClassFlow type, MethodFlow method, Set<MethodFlow.Point> points) {
    return points.stream()
        .map(point -> numbers.get(key(type, method, point)))
        .filter(Objects::nonNull)
        .mapToInt(number -> number)
        .toArray();
  }

  /** {@code sources} are those that were found, by their paths below the root of the sources. */
  List<Probe> probes(Map<String, SourceFile> sources) {
    Map<String, int[]> starts = new HashMap<>();
    sources.forEach((path, source) -> starts.put(path, lineStarts(source.content())));
    List<Probe> probes = new ArrayList<>();
    owners.forEach(
        (key, owner) -> {
          int[] offsets = starts.getOrDefault(key.file(), new int[] {0});
          int start = offsets[Math.max(0, Math.min(key.line(), offsets.length) - 1)];
          int end = offsets[Math.min(key.line(), offsets.length - 1)];
          String file =
              sources.containsKey(key.file()) ? sources.get(key.file()).file() : key.file();
          probes.add(
              new Probe(
                  key.decision() < 0 ? Probe.Kind.LINE : Probe.Kind.BRANCH,
                  owner,
                  new Span(file, key.line(), 1, key.line(), start, end)));
        });
    return probes;
  }

  /** And the end of the text. */
  private static int[] lineStarts(String text) {
    IntStream later =
        Pattern.compile("\r\n?|\n|\\z").matcher(text).results().mapToInt(MatchResult::end);
    return IntStream.concat(IntStream.of(0), later).toArray();
  }
}
