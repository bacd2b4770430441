package org.tracts.reports;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tracts.atl.trace.Probe;
import org.tracts.engine.SourceFile;
import org.tracts.results.AtlCoverage;
import org.tracts.results.CodeCoverage;

/** One file of a transformation, line by line, with what the suite reached of each. */
public record AtlListing(String file, List<Line> lines) {
  /** How many of the probes that start on a line were reached. */
  public enum Reach {
    NONE("", ""),
    COVERED("✓", "covered"),
    PARTLY("◐", "partly covered"),
    UNCOVERED("✗", "not covered");

    private final String mark;
    private final String label;

    Reach(String mark, String label) {
      this.mark = mark;
      this.label = label;
    }

    public String mark() {
      return mark;
    }

    public String label() {
      return label;
    }
  }

  /**
   * @param draws how many draws, examples and models kept by the search reached the line's most
   *     reached probe
   * @param missed what on the line was never reached, or never without a crash
   */
  public record Line(int number, String text, Reach reach, int draws, String missed) {}

  public static List<AtlListing> of(AtlCoverage coverage) {
    return coverage.files().stream().map(file -> of(file, coverage)).toList();
  }

  private static AtlListing of(SourceFile file, AtlCoverage coverage) {
    Map<Integer, List<Integer>> byLine =
        IntStream.range(0, coverage.probes().size())
            .boxed()
            .filter(probe -> coverage.probes().get(probe).span().file().equals(file.file()))
            .collect(Collectors.groupingBy(probe -> coverage.probes().get(probe).span().line()));
    List<Line> lines = new ArrayList<>();
    for (String text : file.content().lines().toList()) {
      int number = lines.size() + 1;
      List<Integer> probes = byLine.getOrDefault(number, List.of());
      int draws = probes.stream().mapToInt(coverage.hits()::get).max().orElse(0);
      String missed =
          probes.stream()
              .filter(probe -> coverage.hits().get(probe) == 0)
              .map(
                  probe ->
                      missed(coverage.probes().get(probe).kind())
                          + (coverage.dead().containsKey(probe) ? " (dead)" : ""))
              .distinct()
              .collect(Collectors.joining(", "));
      Reach reach =
          probes.isEmpty()
              ? Reach.NONE
              : draws == 0 ? Reach.UNCOVERED : missed.isEmpty() ? Reach.COVERED : Reach.PARTLY;
      String crashing =
          probes.stream().anyMatch(coverage.onlyCrashing()::contains)
              ? "reached only by models that crash"
              : "";
      lines.add(
          new Line(
              number,
              text,
              reach,
              draws,
              missed + (missed.isEmpty() || crashing.isEmpty() ? "" : ", ") + crashing));
    }
    return new AtlListing(file.file(), lines);
  }

  static String missed(Probe.Kind kind) {
    return switch (kind) {
      case RULE -> "never fired";
      case GUARD_TRUE -> "guard never true";
      case GUARD_FALSE -> "guard never false";
      case BINDING -> "never bound";
      case THEN -> "then never taken";
      case ELSE -> "else never taken";
      case HELPER -> "never called";
      case STATEMENT, LINE -> "never run";
      case BRANCH -> "a branch never taken";
      case EXPRESSION -> "never evaluated";
    };
  }

  /** The heading, with the language that the module's file is named for. */
  public static String title(AtlCoverage coverage) {
    if (coverage.countsLines()) {
      return "Java coverage";
    }
    List<String> languages =
        coverage.files().stream()
            .map(SourceFile::file)
            .filter(file -> !file.endsWith(".eol"))
            .map(
                file ->
                    file.matches("(?s).*\\.eg[lx]") ? "EGL" : file.endsWith(".etl") ? "ETL" : "ATL")
            .distinct()
            .toList();
    return languages.size() != 1 || hasLines(coverage)
        ? "Coverage"
        : languages.get(0) + " coverage";
  }

  /** As a chain has that has a step in Java beside others. */
  private static boolean hasLines(AtlCoverage coverage) {
    return coverage.probes().stream().anyMatch(probe -> probe.kind() == Probe.Kind.LINE);
  }

  public static String summary(AtlCoverage coverage) {
    if (coverage.countsLines()) {
      CodeCoverage.Reach lines = CodeCoverage.reach(coverage, Probe.Kind.LINE);
      CodeCoverage.Reach branches = CodeCoverage.reach(coverage, Probe.Kind.BRANCH);
      return String.format(
          "%s of %s and %s of %s %s were reached.",
          NumberFormats.count(lines.reached()),
          NumberFormats.count(lines.total(), "line"),
          NumberFormats.count(branches.reached()),
          NumberFormats.count(branches.total()),
          branches.total() == 1 ? "branch" : "branches");
    }
    List<Integer> rules = coverage.rules();
    return String.format(
        "%s of %s fired, and %s of %s rules, guard outcomes, bindings, branches and"
            + " helpers%s were reached."
                .formatted(hasLines(coverage) ? ", and lines of Java," : ""),
        NumberFormats.count(rules.stream().filter(rule -> coverage.hits().get(rule) > 0).count()),
        NumberFormats.count(rules.size(), "rule"),
        NumberFormats.count(coverage.reached()),
        NumberFormats.count(coverage.probes().size()));
  }
}
