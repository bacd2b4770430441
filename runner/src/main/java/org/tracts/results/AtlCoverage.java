package org.tracts.results;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.tracts.atl.trace.Probe;
import org.tracts.engine.SourceFile;

/**
 * What a suite reached of an ATL transformation.
 *
 * @param files the module, then its libraries
 * @param hits for each probe, in order, the draws that reached it
 */
public record AtlCoverage(List<SourceFile> files, List<Probe> probes, List<Integer> hits) {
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
