package org.tracts.population.uniform;

import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tracts.counts.Counts;
import org.tracts.encoding.EncodingCache;
import org.tracts.strata.FixedCountProblem;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/** The circuits of a tract by object counts. The latest are kept, up to a size. */
final class CircuitCache {
  private static final long MAX_KEPT_NODES = 2_000_000;
  private static final int NODES_PER_SLOT = 8;

  private final Tract tract;
  private final EncodingCache encodings;
  private final List<? extends Collection<TermValue>> values;
  private final Map<Counts, FixedCountProblem> kept = new LinkedHashMap<>(16, 0.75f, true);
  private long size;

  /** {@code values} are, for each term, those that some stratum has. */
  CircuitCache(Tract tract, EncodingCache encodings, List<? extends Collection<TermValue>> values) {
    this.tract = tract;
    this.encodings = encodings;
    this.values = values;
  }

  FixedCountProblem get(Counts counts) {
    FixedCountProblem problem;
    synchronized (kept) {
      problem = kept.get(counts);
    }
    if (problem == null) {
      problem = new FixedCountProblem(tract, encodings, counts.toArray(), values);
      keep(counts, problem);
    }
    return problem;
  }

  private void keep(Counts counts, FixedCountProblem problem) {
    synchronized (kept) {
      size += kept.put(counts, problem) == null ? size(problem) : 0;
      for (Iterator<FixedCountProblem> oldest = kept.values().iterator();
          size > MAX_KEPT_NODES && kept.size() > 1;
          oldest.remove()) {
        size -= size(oldest.next());
      }
    }
  }

  private static long size(FixedCountProblem problem) {
    return problem.netlist().size() + (long) NODES_PER_SLOT * problem.layout().slots().size();
  }
}
