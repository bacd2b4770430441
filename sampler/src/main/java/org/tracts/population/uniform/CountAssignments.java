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
import org.tracts.encoding.Encoding;
import org.tracts.population.DrawGroup;
import org.tracts.population.Seeds;
import org.tracts.sampling.SampleValidator;
import org.tracts.scope.Range;

/** The first two steps of each draw in a stratum: its total, and then its object counts. */
final class CountAssignments {
  /** Draws that have the same counts. {@code index} tells such runs apart. */
  private record Alike(Counts counts, int index, List<Integer> draws) {
    int batchSize() {
      return DrawGroup.batchSize(Arrays.stream(counts.toArray()).sum());
    }
  }

  private record Due(int draw, Counts counts, FixedCountSampler sampler) {}

  /** One run of draws, or several short ones that make one batch. */
  private record Group(UniformStratum stratum, long seed, List<Alike> runs) implements DrawGroup {
    @Override
    public List<Integer> draws() {
      return runs.stream().flatMap(run -> run.draws().stream()).toList();
    }

    private List<Due> due() {
      List<Due> all = new ArrayList<>();
      for (Alike run : runs) {
        FixedCountSampler sampler = stratum.batch(run.counts(), seed, run.index());
        run.draws().forEach(draw -> all.add(new Due(draw, run.counts(), sampler)));
      }
      return all;
    }

    @Override
    public Outcome draw(Set<Integer> wanted, Consumer<List<Judged>> sink) {
      Map<String, Encoding.Doubt> filters = new LinkedHashMap<>();
      for (List<Due> batch : Lists.partition(due(), runs.get(0).batchSize())) {
        List<Optional<SampleValidator.Validation>> drawn =
            FixedCountSampler.nextOfEach(Lists.map(batch, Due::sampler), MAX_ATTEMPTS);
        List<Judged> all = Lists.tabulate(batch.size(), i -> judged(batch.get(i), drawn.get(i)));
        sink.accept(Lists.filter(all, draw -> wanted.contains(draw.index())));
        batch.forEach(one -> one.sampler().filters().forEach(filters::putIfAbsent));
      }
      return new Outcome(stratum.population().filterNotes(filters), 0);
    }

    private Judged judged(Due due, Optional<SampleValidator.Validation> drawn) {
      return drawn
          .map(found -> new Judged(due.draw(), found.xmi(), found.model()))
          .orElseThrow(
              () -> stratum.refusal(due.counts(), Optional.of(due.sampler().strictestFilter())));
    }

    @Override
    public void drawUnjudged(Consumer<List<EObject>> sink) {
      due().forEach(one -> sink.accept(one.sampler().assemble(one.sampler().assignment())));
    }
  }

  /** The counts passed a probe of the filters, so this many refusals in a row are not bad luck. */
  private static final int MAX_ATTEMPTS = 50_000;

  /** As many as there are lanes, so that one round of rejection sampling can serve them all. */
  private static final int RUN_LENGTH = 64;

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
    List<Alike> runs = new ArrayList<>();
    int size = 0;
    int room = 0;
    for (Map.Entry<Counts, List<Integer>> shared : alike.entrySet()) {
      int index = 0;
      for (List<Integer> own : Lists.partition(shared.getValue(), RUN_LENGTH)) {
        Alike run = new Alike(shared.getKey(), index++, own);
        size += own.size();
        room = Math.min(room, run.batchSize());
        if (size > room) {
          runs = new ArrayList<>();
          groups.add(new Group(stratum, seed, runs));
          size = own.size();
          room = Math.min(run.batchSize(), counts.length / DrawGroup.LEAST_GROUPS);
        }
        runs.add(run);
      }
    }
    return groups;
  }
}
