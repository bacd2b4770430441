package org.tracts.results;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.tracts.atl.trace.Probe;
import org.tracts.collect.Lists;
import org.tracts.engine.SourceFile;

/**
 * What a suite reached of an ATL transformation.
 *
 * @param files the module, then its libraries
 * @param hits for each probe, in order, the models that reached it
 */
public record AtlCoverage(List<SourceFile> files, List<Probe> probes, List<Integer> hits) {
  /** The same with the hits of other models, by the index of each probe. */
  public AtlCoverage plus(Map<Integer, Integer> more) {
    return new AtlCoverage(
        files, probes, Lists.tabulate(hits.size(), i -> hits.get(i) + more.getOrDefault(i, 0)));
  }

  public long reached() {
    return hits.stream().filter(count -> count > 0).count();
  }

  /** The indexes of the probes that stand for whole rules, in the order of the text. */
  public List<Integer> rules() {
    return IntStream.range(0, probes.size())
        .filter(index -> probes.get(index).kind() == Probe.Kind.RULE)
        .boxed()
        .sorted(Comparator.comparingInt(index -> probes.get(index).span().start()))
        .toList();
  }
}
