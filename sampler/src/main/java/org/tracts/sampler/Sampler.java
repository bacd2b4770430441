package org.tracts.sampler;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.tracts.concurrent.Parallel;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.Shard;
import org.tracts.strata.Solution;
import org.tracts.suite.Fairness;
import org.tracts.suite.Method;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.suite.SuitePart;
import org.tracts.tract.TermValue;

/** Draws the suite of a plan. Every model is judged before it is written. */
public final class Sampler {
  /** The counts passed a probe of the filters, so this many refusals in a row are not bad luck. */
  private static final int MAX_ATTEMPTS = 50_000;

  private static final int MAX_SKIPPED = 2_000;

  /** Takes each model, on any thread, with its path in the suite. */
  public interface Sink {
    void accept(String path, byte[] xmi);
  }

  /** A group, and those of its draws that are this shard's. */
  private record Task(int unit, Stratum stratum, CountAssignments.Group group, Set<Integer> own) {}

  private final Plan plan;
  private final SamplingContext bench;
  private final Shard shard;
  private final Sink sink;
  private final List<Stratum> strata;

  private Sampler(Plan plan, Shard shard, Sink sink) {
    this.plan = plan;
    this.bench = plan.bench();
    this.shard = shard;
    this.sink = sink;
    this.strata = plan.suite().strata();
  }

  /** Writes the models under the folder, and calls {@code onDraw}, on any thread, after each. */
  public static Sink into(Path folder, Runnable onDraw) {
    Set<Path> folders = ConcurrentHashMap.newKeySet();
    return (path, xmi) -> {
      Path file = folder.resolve(path);
      try {
        if (!folders.contains(file.getParent())) {
          folders.add(Files.createDirectories(file.getParent()));
        }
        Files.write(file, xmi);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      onDraw.run();
    };
  }

  public static Suite draw(Plan plan, Sink sink) {
    return SuitePart.join(List.of(draw(plan, Shard.WHOLE, sink)));
  }

  /** Every shard draws all the object counts, and then only its own models. */
  public static SuitePart draw(Plan plan, Shard shard, Sink sink) {
    Sampler sampler = new Sampler(plan, shard, sink);
    List<Stratum> feasible =
        sampler.strata.stream().filter(stratum -> stratum.status() == Status.FEASIBLE).toList();
    SamplingOptions sampling = plan.bench().sampling();
    if (sampling.method() == Method.RANDOM) {
      return sampler.atRandom(feasible);
    }
    List<Integer> own = IntStream.range(0, feasible.size()).filter(shard::owns).boxed().toList();
    return new SuitePart(
        plan.suite(),
        Map.of(),
        Parallel.map(sampling.threads(), own, unit -> sampler.enumerate(unit, feasible.get(unit))));
  }

  private SuitePart atRandom(List<Stratum> feasible) {
    int threads = bench.sampling().threads();
    List<CountAssignments> schedules =
        Parallel.map(
            threads,
            feasible,
            stratum -> new CountAssignments(bench, plan.population(stratum), stratum.planned()));
    CountAssignments.fill(schedules, threads);
    Map<String, Stratum> outlined = new HashMap<>();
    Map<String, String> remarks = new TreeMap<>();
    for (int i = 0; i < feasible.size(); i++) {
      CountAssignments schedule = schedules.get(i);
      Stratum stratum = feasible.get(i);
      outlined.put(
          stratum.id(),
          schedule.isEmpty() ? stratum.undecided() : stratum.drawn(List.of(), schedule.fairness()));
      remarks.put(
          stratum.id(),
          schedule.isEmpty()
              ? SuiteNotes.undecided(schedule.population())
              : SuiteNotes.unconfirmed(schedule.population(), schedule.fairness()));
    }
    return new SuitePart(
        plan.suite()
            .with(
                strata.stream().map(s -> outlined.getOrDefault(s.id(), s)).toList(),
                plan.suite().notes()),
        remarks,
        Parallel.map(threads, tasks(feasible, schedules), this::draw));
  }

  /** A shard takes one stretch of the draws, so it shares at most two groups with others. */
  private List<Task> tasks(List<Stratum> feasible, List<CountAssignments> schedules) {
    long total =
        schedules.stream().filter(s -> !s.isEmpty()).mapToLong(CountAssignments::size).sum();
    List<Task> tasks = new ArrayList<>();
    long dealt = 0;
    for (int i = 0; i < schedules.size(); i++) {
      for (CountAssignments.Group group : schedules.get(i).groups()) {
        Set<Integer> own = new HashSet<>();
        for (int draw : group.draws()) {
          if (shard.ownsInOrder(dealt++, total)) {
            own.add(draw);
          }
        }
        tasks.add(new Task(tasks.size(), feasible.get(i), group, own));
      }
    }
    return tasks.stream().filter(task -> !task.own().isEmpty()).toList();
  }

  private SuitePart.Work draw(Task task) {
    Batch batch = task.group().batch();
    List<String> paths = new ArrayList<>();
    for (int draw : task.group().draws()) {
      byte[] xmi = batch.next(MAX_ATTEMPTS).orElseThrow(() -> starved(batch));
      if (task.own().contains(draw)) {
        paths.add(path(task.stratum(), draw));
        sink.accept(paths.get(paths.size() - 1), xmi);
      }
    }
    Map<String, String> filters = new LinkedHashMap<>();
    batch
        .filters()
        .forEach((name, doubt) -> filters.put(name, SuiteNotes.filter(name, doubt, bench.tract())));
    return new SuitePart.Work(task.unit(), task.stratum().id(), paths, batch.fairness(), filters);
  }

  private BadInputException starved(Batch batch) {
    return new BadInputException(
        Position.of(bench.tract().file()),
        batch.strictestFilter()
            + " turned down "
            + MAX_ATTEMPTS
            + " draws in a row; choose scope.values that it accepts, or restate it");
  }

  /** The solver's first different models that the judge accepts; fewer, if it has no more. */
  private SuitePart.Work enumerate(int unit, Stratum stratum) {
    List<TermValue> values = plan.population(stratum).values();
    SamplingContext own = plan.population(stratum).bench();
    Supplier<Optional<Solution>> solutions = own.classifier().solutions(values);
    Set<ByteBuffer> seen = new HashSet<>();
    List<String> paths = new ArrayList<>();
    for (int skipped = 0; paths.size() < stratum.planned() && skipped < MAX_SKIPPED; skipped++) {
      Optional<Solution> solution = solutions.get();
      if (solution.isEmpty()) {
        break;
      }
      SampleValidator.Inspection inspection =
          own.inspector().inspect(solution.get().roots(), values);
      if (!solution.get().filters().containsAll(inspection.objections().keySet())) {
        throw inspection.disagreement();
      }
      if (inspection.objections().isEmpty() && seen.add(ByteBuffer.wrap(inspection.xmi()))) {
        paths.add(path(stratum, paths.size()));
        sink.accept(paths.get(paths.size() - 1), inspection.xmi());
        skipped = 0;
      }
    }
    return new SuitePart.Work(unit, stratum.id(), paths, Fairness.UNCONFIRMED, Map.of());
  }

  private String path(Stratum stratum, int draw) {
    return path(strata.indexOf(stratum), strata.size(), draw, stratum.planned());
  }

  /** Both are counted from 0. */
  static String path(int stratum, int strata, int draw, int draws) {
    return "models/" + padded(stratum + 1, strata) + "/" + padded(draw + 1, draws) + ".xmi";
  }

  /** As many digits as the largest has, so that names sort as their numbers do. */
  public static String padded(int number, int largest) {
    return "0".repeat(String.valueOf(largest).length() - String.valueOf(number).length()) + number;
  }
}
