package org.tracts.plan;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EObject;
import org.tracts.collect.Lists;
import org.tracts.concurrent.Parallel;
import org.tracts.input.Shard;
import org.tracts.model.Model;
import org.tracts.population.DrawGroup;
import org.tracts.progress.Deadline;
import org.tracts.sampling.SampleValidator;
import org.tracts.sampling.SamplingContext;
import org.tracts.store.OutputFolder;
import org.tracts.strata.Solution;
import org.tracts.suite.DrawnModel;
import org.tracts.suite.Fairness;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.suite.SuitePart;
import org.tracts.tract.TermValue;

/** Draws the suite of a plan. Every model is judged before it is written. */
public final class Sampler {

  private static final int MAX_SKIPPED = 2_000;

  /** Takes each model, on any thread, with its path in the suite. */
  public interface Sink {
    void accept(String path, byte[] xmi);
  }

  /**
   * A random draw that the sink has just taken. Its order is that in this shard's suite, if no draw
   * is left out.
   *
   * @param judged what the judge read from the bytes, for the listener to keep
   */
  public record Fresh(DrawnModel draw, byte[] xmi, Model judged) {}

  /** Hears of each batch of random draws, all of one stratum, on the thread that made it. */
  public interface Listener {
    Listener NONE = batch -> {};

    void drawn(List<Fresh> batch);
  }

  /**
   * A group, and those of its draws that are this shard's.
   *
   * @param orders by a draw's index in the stratum, how many of this shard's come before it
   */
  private record Task(int unit, Stratum stratum, int[] orders, DrawGroup group, Set<Integer> own) {}

  private final Plan plan;

  private final Shard shard;
  private final Sink sink;
  private final Deadline deadline;
  private final Listener listener;
  private final List<Stratum> strata;

  private Sampler(Plan plan, Shard shard, Sink sink, Deadline deadline, Listener listener) {
    this.deadline = deadline;
    this.listener = listener;
    this.plan = plan;

    this.shard = shard;
    this.sink = sink;
    this.strata = plan.suite().strata();
  }

  /** Stages the models, and calls {@code onDraw}, on any thread, after each. */
  public static Sink into(OutputFolder output, Runnable onDraw) {
    return (path, xmi) -> {
      output.writeSealed(path, xmi);
      onDraw.run();
    };
  }

  public static Suite draw(Plan plan, Sink sink) {
    return SuitePart.join(List.of(draw(plan, Shard.WHOLE, sink)));
  }

  public static SuitePart draw(Plan plan, Shard shard, Sink sink) {
    return draw(plan, shard, sink, Deadline.NONE, Listener.NONE);
  }

  /**
   * Every shard schedules all the draws, and then makes only its own. Random ones that are not
   * begun by the deadline are counted as undrawn.
   */
  public static SuitePart draw(
      Plan plan, Shard shard, Sink sink, Deadline deadline, Listener listener) {
    Sampler sampler = new Sampler(plan, shard, sink, deadline, listener);
    List<Stratum> feasible = feasible(plan);
    if (plan.options().method().drawsIndependently()) {
      return sampler.atRandom(feasible);
    }
    List<Integer> own = IntStream.range(0, feasible.size()).filter(shard::owns).boxed().toList();
    return new SuitePart(
        plan.suite(),
        Map.of(),
        Parallel.map(
            plan.options().threads(), own, unit -> sampler.enumerate(unit, feasible.get(unit))));
  }

  /** Draws on one thread and neither judges nor writes, to time drawing alone. Not for a suite. */
  public static void drawUnjudged(Plan plan, Consumer<List<EObject>> sink) {
    for (Stratum stratum : feasible(plan)) {
      plan.source(stratum)
          .sampler()
          .schedule(stratum.planned(), 1)
          .forEach(group -> group.drawUnjudged(sink));
    }
  }

  private static List<Stratum> feasible(Plan plan) {
    return plan.suite().strata().stream()
        .filter(stratum -> stratum.status() == Status.FEASIBLE)
        .toList();
  }

  private SuitePart atRandom(List<Stratum> feasible) {
    int threads = plan.options().threads();
    int each = Math.max(1, threads / Math.max(1, feasible.size()));
    List<List<DrawGroup>> schedules =
        Parallel.map(
            threads,
            feasible,
            stratum -> plan.source(stratum).sampler().schedule(stratum.planned(), each));
    return new SuitePart(
        plan.suite()
            .with(
                strata.stream()
                    .map(
                        s -> s.status() == Status.FEASIBLE ? s.drawn(List.of(), Fairness.EXACT) : s)
                    .toList(),
                plan.suite().notes()),
        Map.of(),
        Parallel.map(threads, tasks(feasible, schedules), this::draw));
  }

  /** A shard takes one stretch of the draws, so it shares at most two groups with others. */
  private List<Task> tasks(List<Stratum> feasible, List<List<DrawGroup>> schedules) {
    long total =
        schedules.stream().flatMap(List::stream).mapToLong(group -> group.draws().size()).sum();
    List<Task> tasks = new ArrayList<>();
    long dealt = 0;
    int order = 0;
    for (int i = 0; i < schedules.size(); i++) {
      int[] orders = new int[feasible.get(i).planned()];
      BitSet owned = new BitSet();
      for (DrawGroup group : schedules.get(i)) {
        Set<Integer> own = new HashSet<>();
        for (int draw : group.draws()) {
          if (shard.ownsInOrder(dealt++, total)) {
            own.add(draw);
            owned.set(draw);
          }
        }
        tasks.add(new Task(tasks.size(), feasible.get(i), orders, group, own));
      }
      for (int draw = 0; draw < orders.length; draw++) {
        orders[draw] = owned.get(draw) ? order++ : order;
      }
    }
    List<Task> own = Lists.filter(tasks, task -> !task.own().isEmpty());
    return deadline.isSet() ? Lists.interleave(own, task -> task.stratum().id()) : own;
  }

  private SuitePart.Work draw(Task task) {
    if (deadline.hasPassed()) {
      return new SuitePart.Work(
          task.unit(),
          task.stratum().id(),
          List.of(),
          Fairness.EXACT,
          Map.of(),
          0,
          task.own().size());
    }
    List<String> paths = new ArrayList<>();
    int place = strata.indexOf(task.stratum());
    DrawGroup.Outcome outcome =
        task.group()
            .draw(
                task.own(),
                batch -> {
                  List<Fresh> fresh = new ArrayList<>();
                  for (DrawGroup.Judged one : batch) {
                    String path = path(place, strata.size(), one.index(), task.stratum().planned());
                    paths.add(path);
                    sink.accept(path, one.xmi());
                    DrawnModel draw =
                        new DrawnModel(task.orders()[one.index()], task.stratum(), path, 1);
                    fresh.add(new Fresh(draw, one.xmi(), one.model()));
                  }
                  listener.drawn(fresh);
                });
    return new SuitePart.Work(
        task.unit(),
        task.stratum().id(),
        paths,
        outcome.repaired() == 0 ? Fairness.EXACT : Fairness.REPAIRED,
        outcome.filters(),
        outcome.repaired(),
        0);
  }

  /** The solver's first different models that the judge accepts; fewer, if it has no more. */
  private SuitePart.Work enumerate(int unit, Stratum stratum) {
    List<TermValue> values = plan.source(stratum).sampler().values();
    SamplingContext own = plan.source(stratum).population().context();
    Supplier<Optional<Solution>> solutions = own.classifier().solutions(values);
    Set<ByteBuffer> seen = new HashSet<>();
    List<String> paths = new ArrayList<>();
    for (int skipped = 0; paths.size() < stratum.planned() && skipped < MAX_SKIPPED; skipped++) {
      Optional<Solution> solution = solutions.get();
      if (solution.isEmpty()) {
        break;
      }
      SampleValidator.Validation validation =
          own.validator().validate(solution.get().roots(), values);
      if (!solution.get().filters().containsAll(validation.encodable())) {
        throw validation.disagreement();
      }
      if (validation.objections().isEmpty() && seen.add(ByteBuffer.wrap(validation.xmi()))) {
        paths.add(path(stratum, paths.size()));
        sink.accept(paths.get(paths.size() - 1), validation.xmi());
        skipped = 0;
      }
    }
    return new SuitePart.Work(unit, stratum.id(), paths, Fairness.UNCONFIRMED, Map.of(), 0, 0);
  }

  private String path(Stratum stratum, int draw) {
    return path(strata.indexOf(stratum), strata.size(), draw, stratum.planned());
  }

  /** Both are counted from 0. */
  public static String path(int stratum, int strata, int draw, int draws) {
    return "models/" + padded(stratum + 1, strata) + "/" + padded(draw + 1, draws) + ".xmi";
  }

  /** The draw of a {@link #path}, counted from 0. */
  static int index(String path) {
    return Integer.parseInt(path.replaceAll(".*/|\\.xmi", "")) - 1;
  }

  /** As many digits as the largest has, so that names sort as their numbers do. */
  public static String padded(int number, int largest) {
    return "0".repeat(String.valueOf(largest).length() - String.valueOf(number).length()) + number;
  }
}
