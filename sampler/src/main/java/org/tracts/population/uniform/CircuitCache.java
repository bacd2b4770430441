package org.tracts.population.uniform;

import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.tracts.counts.Counts;
import org.tracts.encoding.EncodingCache;
import org.tracts.population.uniform.components.Component;
import org.tracts.population.uniform.components.Decomposition;
import org.tracts.strata.FixedCountProblem;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/**
 * The circuits of a tract by object counts, with their components. The latest are kept, up to a
 * size.
 */
final class CircuitCache {
  private static final long MAX_KEPT_NODES = 2_000_000;
  private static final int NODES_PER_SLOT = 8;

  private record Entry(
      FixedCountProblem problem, Map<List<TermValue>, Optional<List<Component>>> components) {
    long size() {
      return problem.netlist().size() * (1L + components.size())
          + (long) NODES_PER_SLOT * problem.layout().slots().size();
    }
  }

  private final Tract tract;
  private final EncodingCache encodings;
  private final List<? extends Collection<TermValue>> values;
  private final Map<Counts, Entry> kept = new LinkedHashMap<>(16, 0.75f, true);
  private final long room;
  private long size;

  /** {@code values} are, for each term, those that some stratum has. */
  CircuitCache(Tract tract, EncodingCache encodings, List<? extends Collection<TermValue>> values) {
    this(tract, encodings, values, MAX_KEPT_NODES);
  }

  /** The same with room for so many nodes. */
  CircuitCache(
      Tract tract,
      EncodingCache encodings,
      List<? extends Collection<TermValue>> values,
      long room) {
    this.room = room;
    this.tract = tract;
    this.encodings = encodings;
    this.values = values;
  }

  FixedCountProblem get(Counts counts) {
    return entry(counts).problem();
  }

  /** The components of a stratum's models with these counts; empty if it plainly has none. */
  Optional<List<Component>> components(Counts counts, List<TermValue> stratum) {
    Entry entry = entry(counts);
    Optional<List<Component>> known = entry.components().get(stratum);
    if (known == null) {
      known = Decomposition.of(entry.problem(), stratum);
      synchronized (kept) {
        long before = entry.size();
        // The latest entry is never dropped, so it must not grow with each stratum.
        if (before + entry.problem().netlist().size() <= room) {
          entry.components().put(stratum, known);
          grow(kept.get(counts) == entry ? entry.size() - before : 0);
        }
      }
    }
    return known;
  }

  private Entry entry(Counts counts) {
    synchronized (kept) {
      Entry known = kept.get(counts);
      if (known != null) {
        return known;
      }
    }
    Entry made =
        new Entry(
            new FixedCountProblem(tract, encodings, counts.toArray(), values),
            new ConcurrentHashMap<>());
    synchronized (kept) {
      Entry earlier = kept.putIfAbsent(counts, made);
      grow(earlier == null ? made.size() : 0);
      return earlier == null ? made : earlier;
    }
  }

  private void grow(long nodes) {
    size += nodes;
    for (Iterator<Entry> oldest = kept.values().iterator();
        size > room && kept.size() > 1;
        oldest.remove()) {
      size -= oldest.next().size();
    }
  }
}
