package org.tracts.reports;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.tracts.atl.ast.Span;
import org.tracts.atl.trace.Probe;
import org.tracts.collect.Lists;
import org.tracts.estimate.IdleChecks;
import org.tracts.input.Words;
import org.tracts.pages.ControlCharacters;
import org.tracts.results.AtlCoverage;
import org.tracts.results.CodeCoverage;
import org.tracts.results.DeadPoint;
import org.tracts.results.Results;
import org.tracts.results.Run;

/** The sentences on what a run did not test. */
public final class CoverageText {
  private static final int MAX_NAMED = 10;
  private static final int MAX_PROOFS = 3;

  /** Dead points that have one proof. */
  public record Proof(DeadPoint why, List<Integer> points) {}

  private CoverageText() {}

  /** The rules and constraints that a verdict does not speak for, which go beside every one. */
  public static List<String> untested(Run run) {
    Results results = run.results();
    List<String> unmet = results.caveats().unmet();
    List<String> undrawn =
        Lists.filter(results.unexercised(), name -> IdleChecks.reason(name).isEmpty());
    boolean ranOthers = results.search().runs() > 0 || !results.examples().isEmpty();
    Predicate<String> metOutside = name -> ranOthers && !unmet.contains(name);
    boolean pinsLeftOut = !results.pinned().isEmpty() && results.search().runs() == 0;
    return Stream.of(
            named(
                pinsLeftOut ? "Never fired, pinned models aside" : "Never fired",
                run.atl()
                    .map(code -> Lists.map(unfired(code), rule -> rule(code, rule)))
                    .orElse(List.of())),
            named(
                "Never exercised, since no draw had an object of their context class",
                Lists.filter(undrawn, metOutside.negate())),
            named(
                "Exercised only outside the sample, so no rate speaks for them",
                Lists.filter(undrawn, metOutside)),
            named(
                "Held only because no model met their condition",
                Lists.filter(unmet, name -> !undrawn.contains(name))))
        .flatMap(Optional::stream)
        .map(ControlCharacters::line)
        .toList();
  }

  /** The indexes of the rules that never fired. Those that may yet fire come first. */
  public static List<Integer> unfired(AtlCoverage code) {
    return code.rules().stream()
        .filter(rule -> code.hits().get(rule) == 0)
        .sorted(Comparator.comparing(code.dead()::containsKey))
        .toList();
  }

  public static String rule(AtlCoverage code, int rule) {
    return code.probes().get(rule).owner() + (code.dead().containsKey(rule) ? " (dead)" : "");
  }

  private static Optional<String> named(String opening, List<String> names) {
    return Optional.of(opening + ": " + Words.first(names, MAX_NAMED, ", ", " and ") + ".")
        .filter(text -> !names.isEmpty());
  }

  /** How the coverage stands to {@code --min-coverage}, if that was given. */
  static Optional<String> limit(Results results) {
    return results.coverage().flatMap(code -> code.least().map(least -> limit(code, least)));
  }

  private static String limit(CodeCoverage code, double least) {
    long dead =
        code.unreached().stream()
            .filter(point -> point.status() == CodeCoverage.Reachability.DEAD)
            .count();
    return String.format(
        "Coverage: %s of %s reached, which %s the %s of --min-coverage.%s",
        NumberFormats.count(code.points().reached()),
        NumberFormats.count(code.points().total(), "point"),
        code.fallsShort() ? "is less than" : "meets",
        NumberFormats.confidence(least),
        code.fallsShort() && dead > 0
            ? " The total includes " + NumberFormats.count(dead, "dead point") + "."
            : "");
  }

  /** The points that are open, dead, or reached only by a crash, as lines for a terminal. */
  static List<String> gaps(AtlCoverage code) {
    List<String> lines = new ArrayList<>();
    places("open", code, open(code)).ifPresent(lines::add);
    places("reached only by models that crash", code, code.onlyCrashing()).ifPresent(lines::add);
    List<Proof> proofs = proofs(code);
    Lists.groupBy(proofs.stream().limit(MAX_PROOFS).toList(), proof -> proof.why().bounds())
        .forEach(
            (bounds, shown) -> {
              for (Proof proof : shown) {
                List<String> points = Lists.map(proof.points(), point -> describe(code, point));
                lines.add("  dead: " + Words.first(points, MAX_PROOFS, ", ", " and "));
                lines.add("    " + proof.why().reason());
              }
              lines.add("    " + bounds);
            });
    int more = proofs.stream().skip(MAX_PROOFS).mapToInt(proof -> proof.points().size()).sum();
    if (more > 0) {
      lines.add("  ... and " + NumberFormats.count(more, "dead point") + " more in the report");
    }
    return Lists.map(lines, ControlCharacters::line);
  }

  /** As in {@code open: M.atl:3, 7}. */
  private static Optional<String> places(String status, AtlCoverage code, List<Integer> points) {
    List<String> places = new ArrayList<>();
    String file = "";
    for (String place : inOrder(code, points).stream().map(code::place).distinct().toList()) {
      places.add(place.startsWith(file) ? place.substring(file.length()) : place);
      file = StringUtils.substringBeforeLast(place, ":") + ":";
    }
    return Optional.of(
            "  "
                + status
                + ": "
                + NumberFormats.count(points.size(), "point")
                + ", at "
                + Words.first(places, MAX_NAMED, ", ", " and "))
        .filter(text -> !points.isEmpty());
  }

  /** The indexes of the points that no model reached, though one may. */
  public static List<Integer> open(AtlCoverage code) {
    return inOrder(
        code,
        IntStream.range(0, code.hits().size())
            .filter(point -> code.hits().get(point) == 0 && !code.dead().containsKey(point))
            .boxed()
            .toList());
  }

  public static List<Proof> proofs(AtlCoverage code) {
    return Lists.groupBy(inOrder(code, code.dead().keySet()), code.dead()::get).entrySet().stream()
        .map(group -> new Proof(group.getKey(), group.getValue()))
        .toList();
  }

  /** An unreached point, by its place and by what never happened there. */
  public static String describe(AtlCoverage code, int point) {
    Probe probe = code.probes().get(point);
    return code.place(point) + " (" + probe.owner() + ", " + AtlListing.missed(probe.kind()) + ")";
  }

  private static List<Integer> inOrder(AtlCoverage code, Collection<Integer> points) {
    return points.stream()
        .sorted(
            Comparator.comparing(
                point -> code.probes().get(point).span(),
                Comparator.comparing(Span::file).thenComparingInt(Span::start)))
        .toList();
  }
}
