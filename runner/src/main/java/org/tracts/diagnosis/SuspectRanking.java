package org.tracts.diagnosis;

import java.io.File;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tracts.atl.ast.Span;
import org.tracts.atl.trace.Probe;
import org.tracts.collect.Lists;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.RuleIndex;

/**
 * Ranks lines by the weight of the evidence against each, from 0 to 1, and by how well the spectrum
 * of its probes fits the failure.
 */
final class SuspectRanking {
  /** The share of a line's weight that it keeps whatever the spectrum says. */
  private static final double KEPT = 0.5;

  /** The weight of a line against which there is only the spectrum. */
  private static final double REACHED = 0.3;

  private static final double HELPER = 0.7;

  /** Lines that score less than this share of the first are left out. */
  private static final double LEAST = 0.25;

  /** A rule's further lines wait until the other rules have had their turn. */
  private static final int LINES_OF_A_RULE = 2;

  /** {@code rejecting} is for a guard that was false. */
  private record Clue(CodeLocation site, boolean rejecting, double weight, String why) {}

  private record Scored(Clue clue, double score) {}

  private final List<Probe> probes;
  private final List<Integer> reached;
  private final Spectrum spectrum;
  private final Optional<RuleIndex> rules;
  private final Map<List<?>, Clue> clues = new LinkedHashMap<>();
  private final Map<CodeLocation, Double> scores = new HashMap<>();

  /** {@code reached} is the coverage of the model that is being explained. */
  SuspectRanking(List<Probe> probes, BitSet reached, Spectrum spectrum, Optional<RuleIndex> rules) {
    this.probes = probes;
    this.reached = reached.stream().filter(probe -> probe < probes.size()).boxed().toList();
    this.spectrum = spectrum;
    this.rules = rules;
  }

  void add(double weight, CodeLocation site, String why) {
    add(new Clue(site, false, weight, why));
  }

  void addRejection(double weight, CodeLocation guard, String why) {
    add(new Clue(guard, true, weight, why));
  }

  private void add(Clue clue) {
    clues.merge(
        List.of(clue.site(), clue.rejecting()),
        clue,
        (old, next) -> next.weight() > old.weight() ? next : old);
  }

  /** The probes that the model reached. */
  Stream<Probe> reached() {
    return reached.stream().map(probes::get);
  }

  /** The lines, the likeliest first, each with the reason for its rank. */
  Map<CodeLocation, String> ranked() {
    double best = reached.stream().mapToDouble(spectrum::ochiai).max().orElse(0);
    boolean weighed = spectrum.isInformative() && best > 0;
    List<Scored> scored = new ArrayList<>();
    for (Clue clue : withHelpers()) {
      double fit = weighed ? ochiai(clue) / best : 1;
      scored.add(new Scored(clue, clue.weight() * (KEPT + (1 - KEPT) * fit)));
    }
    for (int probe : weighed ? unexplained() : List.<Integer>of()) {
      Clue clue = new Clue(location(probes.get(probe)), false, REACHED, spectrum.describe(probe));
      scored.add(new Scored(clue, REACHED * spectrum.ochiai(probe) / best));
    }
    scored.sort(Comparator.comparingDouble(one -> -one.score()));
    Map<CodeLocation, String> first = new LinkedHashMap<>();
    Map<CodeLocation, String> later = new LinkedHashMap<>();
    Map<String, Integer> lines = new HashMap<>();
    for (Scored one : scored) {
      CodeLocation site = one.clue().site();
      if (one.score() >= LEAST * scored.get(0).score()
          && !first.containsKey(site)
          && !later.containsKey(site)) {
        boolean early = lines.merge(site.rule(), 1, Integer::sum) <= LINES_OF_A_RULE;
        (early ? first : later).put(site, one.clue().why());
        scores.put(site, one.score());
      }
    }
    first.putAll(later);
    return first;
  }

  /** From 0 to 1, of a line that {@link #ranked} gave. */
  double score(CodeLocation site) {
    return scores.get(site);
  }

  /** The reached probes that tell the failing models, but for guards that a trace speaks for. */
  private List<Integer> unexplained() {
    Set<String> ran =
        reached().filter(SuspectRanking::isWhole).map(Probe::owner).collect(Collectors.toSet());
    return Lists.filter(
        Lists.filter(reached, spectrum::discriminates),
        probe ->
            rules.isEmpty()
                || ran.contains(probes.get(probe).owner())
                    && probes.get(probe).kind() != Probe.Kind.GUARD_FALSE);
  }

  private static boolean isWhole(Probe probe) {
    return probe.kind() == Probe.Kind.RULE || probe.kind() == Probe.Kind.HELPER;
  }

  /** Each clue under the rule whose text it is in, and then the helpers that ran for it. */
  private List<Clue> withHelpers() {
    List<String> ran = reached().map(Probe::owner).distinct().toList();
    List<Clue> all = new ArrayList<>();
    for (Clue clue : clues.values()) {
      CodeLocation site = rules.map(index -> index.owned(clue.site())).orElse(clue.site());
      all.add(new Clue(site, clue.rejecting(), clue.weight(), clue.why()));
      for (CodeLocation helper : rules.map(index -> index.helpers(site)).orElse(List.of())) {
        if (ran.contains(helper.rule())) {
          all.add(
              new Clue(helper, false, HELPER * clue.weight(), "is used on line " + site.line()));
        }
      }
    }
    return all;
  }

  /** That of the best probe in the code on the clue's line, or else that of its whole rule. */
  private double ochiai(Clue clue) {
    CodeLocation site = clue.site();
    List<Integer> own = Lists.filter(reached, it -> probes.get(it).owner().equals(site.rule()));
    List<Span> code =
        own.stream()
            .map(probes::get)
            .filter(it -> it.kind() != Probe.Kind.RULE && covers(it.span(), site.line()))
            .map(Probe::span)
            .toList();
    Predicate<Probe> counts =
        clue.rejecting()
            ? it -> it.kind() == Probe.Kind.GUARD_FALSE
            : code.isEmpty()
                ? SuspectRanking::isWhole
                : it ->
                    it.kind() != Probe.Kind.GUARD_FALSE
                        && code.stream().anyMatch(span -> holds(span, it.span()));
    return own.stream()
        .filter(probe -> counts.test(probes.get(probe)))
        .mapToDouble(spectrum::ochiai)
        .max()
        .orElse(0);
  }

  private static boolean covers(Span span, int line) {
    return span.line() <= line && line <= span.endLine();
  }

  private static boolean holds(Span outer, Span inner) {
    return outer.start() <= inner.start() && inner.end() <= outer.end();
  }

  static CodeLocation location(Probe probe) {
    return new CodeLocation(
        probe.owner(), new File(probe.span().file()).getName(), probe.span().line());
  }
}
