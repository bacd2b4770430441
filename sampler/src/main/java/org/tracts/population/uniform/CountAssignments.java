package org.tracts.population.uniform;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EObject;
import org.tracts.collect.Lists;
import org.tracts.concurrent.Parallel;
import org.tracts.counts.CountSampler;
import org.tracts.counts.Counts;
import org.tracts.population.DrawGroup;
import org.tracts.population.Seeds;
import org.tracts.sampling.SampleValidator;
import org.tracts.scope.Range;

/** The first two steps of each draw in a stratum: its total, and then its object counts. */
final class CountAssignments {
  /** Draws that have the same counts. {@code index} tells such groups apart. */
  private record Group(
      UniformStratum stratum, Counts counts, long seed, int index, List<Integer> draws)
      implements DrawGroup {
    @Override
    public Outcome draw(Set<Integer> wanted, Consumer<List<Judged>> sink) {
      FixedCountSampler sampler = stratum.batch(counts, seed, index);
      int size = DrawGroup.batchSize(Arrays.stream(counts.toArray()).sum());
      for (List<Integer> batch : Lists.partition(draws, size)) {
        List<SampleValidator.Validation> drawn = sampler.next(batch.size(), MAX_ATTEMPTS);
        if (drawn.size() < batch.size()) {
          throw stratum.refusal(counts, Optional.of(sampler.strictestFilter()));
        }
        List<Judged> all =
            Lists.tabulate(
                batch.size(),
                i -> new Judged(batch.get(i), drawn.get(i).xmi(), drawn.get(i).model()));
        sink.accept(Lists.filter(all, draw -> wanted.contains(draw.index())));
      }
      return new Outcome(stratum.population().filterNotes(sampler.filters()), 0);
    }

    @Override
    public void drawUnjudged(Consumer<List<EObject>> sink) {
      FixedCountSampler sampler = stratum.batch(counts, seed, index);
      draws.forEach(draw -> sink.accept(sampler.assemble(sampler.assignment())));
    }
  }

  /** The counts passed a probe of the filters, so this many refusals in a row are not bad luck. */
  private static final int MAX_ATTEMPTS = 50_000;

  /** As many as there are lanes, so that one round of rejection sampling can serve them all. */
  private static final int GROUP_SIZE = 64;

  private final UniformStratum stratum;
  private final long seed;
  private final Counts[] counts;
  private final SplittableRandom random;
  private final List<Integer> totals;
  private final Map<Integer, CountSampler> byTotal = new ConcurrentHashMap<>();

  /** Gives every draw of a feasible stratum its counts. A total without a model is drawn again. */
  CountAssignments(UniformStratum stratum, long seed, int draws, int threads) {
    this.seed = seed;
    this.stratum = stratum;
    this.counts = new Counts[draws];
    this.random = Seeds.of(seed, stratum.id(), Seeds.Purpose.TOTALS);
    Range range = stratum.space().totals();
    this.totals = new ArrayList<>(IntStream.rangeClosed(range.min(), range.max()).boxed().toList());
    for (Map<Integer, List<Integer>> waiting = waiting(); !waiting.isEmpty(); waiting = waiting()) {
      Parallel.map(
              threads,
              List.copyOf(waiting.entrySet()),
              total -> Map.entry(total.getKey(), assign(total.getKey(), total.getValue())))
          .stream()
          .filter(served -> !served.getValue())
          .forEach(empty -> totals.remove(empty.getKey()));
    }
  }

  /** Draws a total for each draw that has no counts yet, and lists the draws by total. */
  private Map<Integer, List<Integer>> waiting() {
    Map<Integer, List<Integer>> waiting = new TreeMap<>(Comparator.reverseOrder());
    for (int draw = 0; draw < counts.length; draw++) {
      if (counts[draw] == null) {
        waiting
            .computeIfAbsent(totals.get(random.nextInt(totals.size())), total -> new ArrayList<>())
            .add(draw);
      }
    }
    return waiting;
  }

  private boolean assign(int total, List<Integer> draws) {
    if (!byTotal.containsKey(total)) {
      byTotal.put(total, stratum.counts(total, seed));
    }
    for (int draw : draws) {
      CountSampler.Draw next = byTotal.get(total).next();
      if (next.verdict() == CountSampler.Verdict.DOUBT) {
        throw stratum.refusal(total, next);
      }
      counts[draw] = next.counts().orElse(null);
      if (counts[draw] == null) {
        return false;
      }
    }
    return true;
  }

  List<DrawGroup> groups() {
    Map<Counts, List<Integer>> alike = new LinkedHashMap<>();
    for (int draw = 0; draw < counts.length; draw++) {
      alike.computeIfAbsent(counts[draw], c -> new ArrayList<>()).add(draw);
    }
    List<DrawGroup> groups = new ArrayList<>();
    alike.forEach(
        (shared, draws) -> {
          int index = 0;
          for (List<Integer> own : Lists.partition(draws, GROUP_SIZE)) {
            groups.add(new Group(stratum, shared, seed, index++, own));
          }
        });
    return groups;
  }
}
