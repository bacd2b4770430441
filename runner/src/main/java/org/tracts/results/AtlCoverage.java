package org.tracts.results;

import java.io.File;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.tracts.atl.ast.Span;
import org.tracts.atl.trace.Probe;
import org.tracts.collect.Lists;
import org.tracts.engine.SourceFile;
import org.tracts.store.Added;

/**
 * What some models reached of a transformation.
 *
 * @param files the module, then its libraries
 * @param hits for each probe, in order, the models that reached it
 * @param onlyCrashing the indexes of the probes that only models which crash reached
 * @param onlySearched the same of those that no example and no draw reached
 * @param dead by index, the probes that no valid model can reach
 */
public record AtlCoverage(
    List<SourceFile> files,
    List<Probe> probes,
    List<Integer> hits,
    @Added List<Integer> onlyCrashing,
    @Added List<Integer> onlySearched,
    @Added Map<Integer, DeadPoint> dead) {
  /** A proof counts for nothing against a model. */
  public AtlCoverage {
    dead = new TreeMap<>(dead);
    dead.keySet().removeIf(index -> hits.get(index) > 0);
  }

  public AtlCoverage(List<SourceFile> files, List<Probe> probes, List<Integer> hits) {
    this(files, probes, hits, List.of(), List.of(), Map.of());
  }

  /** What these models and those others reached together. */
  public AtlCoverage plus(AtlCoverage other) {
    Map<Integer, DeadPoint> proved = new TreeMap<>(other.dead);
    proved.putAll(dead);
    BitSet clean = reachedBut(onlyCrashing);
    clean.or(other.reachedBut(other.onlyCrashing));
    BitSet unsearched = reachedBut(onlySearched);
    unsearched.or(other.reachedBut(other.onlySearched));
    return new AtlCoverage(
            files, probes, Lists.tabulate(hits.size(), i -> hits.get(i) + other.hits.get(i)))
        .knowing(clean, unsearched, proved);
  }

  private BitSet reachedBut(List<Integer> some) {
    BitSet rest = new BitSet();
    IntStream.range(0, hits.size()).filter(i -> hits.get(i) > 0).forEach(rest::set);
    some.forEach(rest::clear);
    return rest;
  }

  /**
   * The same hits, where {@code clean} are the probes that a model reached without crashing, and
   * {@code unsearched} those that an example or a draw reached.
   */
  public AtlCoverage knowing(BitSet clean, BitSet unsearched, Map<Integer, DeadPoint> proved) {
    return new AtlCoverage(
        files, probes, hits, reachedBeyond(clean), reachedBeyond(unsearched), proved);
  }

  private List<Integer> reachedBeyond(BitSet some) {
    return IntStream.range(0, hits.size())
        .filter(i -> hits.get(i) > 0 && !some.get(i))
        .boxed()
        .toList();
  }

  /** Whether its points are the lines and branches of Java, which has no rules. */
  public boolean countsLines() {
    return !probes.isEmpty()
        && probes.stream()
            .allMatch(
                probe -> probe.kind() == Probe.Kind.LINE || probe.kind() == Probe.Kind.BRANCH);
  }

  public long reached() {
    return hits.stream().filter(count -> count > 0).count();
  }

  /** The indexes of the probes that stand for whole rules, in the order of the text. */
  public List<Integer> rules() {
    List<String> names = Lists.map(files, SourceFile::file);
    return IntStream.range(0, probes.size())
        .filter(index -> probes.get(index).kind() == Probe.Kind.RULE)
        .boxed()
        .sorted(
            Comparator.comparing((Integer index) -> names.indexOf(probes.get(index).span().file()))
                .thenComparing(index -> probes.get(index).span().start()))
        .toList();
  }

  /** The name of a probe's file, and its line. */
  public String place(int index) {
    Span span = probes.get(index).span();
    return new File(span.file()).getName() + ":" + span.line();
  }
}
