package org.tracts.search;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.concurrent.Parallel;
import org.tracts.feedback.Feedback;
import org.tracts.model.Model;
import org.tracts.population.Seeds;
import org.tracts.population.generative.EditedModel;
import org.tracts.population.generative.Snapshot;
import org.tracts.search.Scheduler.Job.Kind;

/**
 * Edits, runs and keeps, one batch at a time. A batch is planned from the archive as the last one
 * left it, and its results are taken in order, so the number of threads changes nothing.
 */
public final class EditLoop implements AutoCloseable {
  private static final int MIN_BATCH = 8;
  private static final int MAX_BATCH = 96;
  private static final int BATCHES = 150;
  private static final int OBJECTS_PER_BATCH = 20_000;

  /** How often a suspicion is put to the test before it is taken for a false alarm. */
  private static final int CONFIRMATIONS = 3;

  /** A model that is as near to its goal may take over, if it has at most so many objects more. */
  private static final int DRIFT = 3;

  private static final int MAX_DRIFTING_SIZE = 40;
  private static final int EAGER_REPAIRS = 16;
  private static final int MAX_MISSES = 96;

  /** Decides whether a valid model that seems to fail really does. */
  public interface Confirmer {
    boolean confirms(byte[] source, Trial trial);
  }

  /** A valid model that may be worth keeping; or, without an entry, one that is invalid. */
  private record Result(
      Scheduler.Job job,
      Snapshot model,
      Trial trial,
      Archive.Entry entry,
      List<Feedback.Goal> goals,
      BitSet reached) {}

  /** What one thread works with. */
  private record Lane(Feedback feedback, Subject.Runner runner) {}

  private final SearchSpace space;
  private final Subject subject;
  private final Confirmer confirmer;
  private final long seed;
  private final int batchSize;
  private final BitSet coverageGoals;
  private final List<Lane> lanes;
  private final Parallel.Pool threads;
  private final Archive archive = new Archive();
  private final List<Archive.Entry> seeds = new ArrayList<>();
  private final Deque<Scheduler.Job> queue = new ArrayDeque<>();
  private final Map<String, Integer> suspicions = new HashMap<>();

  /** How many invalid models have shown each goal or suspicion. */
  private final Map<String, Integer> lures = new HashMap<>();

  private final BitSet reached = new BitSet();
  private final Set<String> met = new HashSet<>();
  private final List<String> obstacles = new ArrayList<>();
  private final AtomicLong work = new AtomicLong();
  private int runs;
  private int lastNews;
  private int timeouts;

  /** {@code budget} only decides how large a batch is. */
  public EditLoop(
      SearchSpace space, Subject subject, Confirmer confirmer, long seed, int budget, int threads) {
    this.space = space;
    this.subject = subject;
    this.confirmer = confirmer;
    this.seed = seed;
    int affordable = OBJECTS_PER_BATCH / Math.max(1, space.bounds().scope().total().min());
    batchSize =
        Math.max(
            1, Math.min(affordable, Math.max(MIN_BATCH, Math.min(MAX_BATCH, budget / BATCHES))));
    coverageGoals = subject.coverageGoals();
    lanes =
        Stream.generate(Feedback::new)
            .limit(Math.min(threads, batchSize))
            .map(feedback -> new Lane(feedback, subject.runner(feedback)))
            .toList();
    this.threads = new Parallel.Pool(lanes.size());
  }

  /** Has these models run before any more are edited. */
  public void seed(List<Model> models) {
    for (Model model : models) {
      SplittableRandom random = random(-1 - queue.size());
      space
          .mutator()
          .adopt(model, random)
          .ifPresent(copy -> queue.add(new Scheduler.Job(Kind.SEED, () -> Optional.of(copy))));
    }
  }

  /** Suspicions with these keys need no confirmation. */
  public void know(Collection<String> keys) {
    keys.forEach(key -> suspicions.put(key, CONFIRMATIONS));
  }

  /** Makes at most so many more runs, and at least one. */
  public void step(int most) {
    int size = Math.min(most, batchSize);
    Scheduler scheduler = new Scheduler(archive, space.mutator());
    List<Scheduler.Job> jobs = new ArrayList<>();
    while (jobs.size() < size) {
      jobs.add(queue.isEmpty() ? scheduler.next(random(runs + jobs.size())) : queue.remove());
    }
    List<List<Result>> results =
        threads.map(
            Lists.tabulate(lanes.size(), lane -> lane),
            lane ->
                run(
                    lanes.get(lane),
                    jobs.subList(lane * size / lanes.size(), (lane + 1) * size / lanes.size())));
    runs += size;
    results.stream().flatMap(List::stream).forEach(this::take);
  }

  private SplittableRandom random(long index) {
    return Seeds.of(seed, "", Seeds.Purpose.SEARCH, index, runs);
  }

  private List<Result> run(Lane lane, List<Scheduler.Job> jobs) {
    List<Scheduler.Job> made = new ArrayList<>();
    List<EditedModel> models = new ArrayList<>();
    for (Scheduler.Job job : jobs) {
      job.make()
          .get()
          .flatMap(model -> subject.takesInvalid() ? Optional.of(model) : valid(model))
          .ifPresent(
              model -> {
                made.add(job);
                models.add(model);
              });
    }
    List<Result> results = new ArrayList<>();
    lane.runner()
        .run(
            Lists.map(models, EditedModel::model),
            (trial, i) ->
                assess(made.get(i), models.get(i), trial, lane.feedback()).ifPresent(results::add));
    return results;
  }

  /** The model, or its repair, if that is a valid source. */
  private Optional<EditedModel> valid(EditedModel model) {
    Predicate<EditedModel> isValid = each -> space.validFile(each.snapshot()).isPresent();
    return Optional.of(model)
        .filter(isValid)
        .or(
            () ->
                space
                    .mutator()
                    .repair(model.snapshot(), random(model.snapshot().size()))
                    .filter(isValid));
  }

  /** Empty if the run showed nothing new. Only then is the model not judged. */
  private Optional<Result> assess(
      Scheduler.Job job, EditedModel model, Trial trial, Feedback feedback) {
    work.addAndGet(trial.work());
    int size = model.model().objects().size();
    Scheduler.Aim aim =
        job.aim()
            .filter(own -> size <= Math.min(MAX_DRIFTING_SIZE, own.size() + DRIFT))
            .filter(
                own ->
                    trial.health() != Trial.Health.CRASHED && (own.goal() + size + runs) % 4 == 0)
            .orElse(null);
    List<Feedback.Goal> goals =
        feedback.goals(
            (goal, distance) ->
                archive.improves(goal, distance, trial.health(), size)
                    || aim != null && aim.goal() == goal && aim.distance() == distance);
    if (goals.isEmpty()
        && job.kind() != Kind.SEED
        && !trial.hung()
        && trial.obstacle().isEmpty()
        && trial.suspicions().stream().noneMatch(this::isOpen)) {
      return Optional.empty();
    }
    if (subject.takesInvalid() && !space.seemsValid(model.snapshot())) {
      return Optional.of(new Result(job, model.snapshot(), trial, null, goals, new BitSet()));
    }
    BitSet covered = feedback.reached();
    covered.and(coverageGoals);
    Archive.Entry entry =
        new Archive.Entry(
            model.snapshot(),
            trial.health(),
            trial.work(),
            covered,
            trial.reads().get(),
            trial.escapes().get(),
            feedback.misses(MAX_MISSES, random(size)));
    return Optional.of(new Result(job, model.snapshot(), trial, entry, goals, feedback.reached()));
  }

  private boolean isOpen(String suspicion) {
    return suspicions.getOrDefault(suspicion, 0) < CONFIRMATIONS;
  }

  private void take(Result result) {
    if (result.entry() == null) {
      if (result.job().kind() != Kind.REPAIR
          && queue.size() < batchSize / 3
          && deservesRepair(result)) {
        SplittableRandom random = random(-1 - queue.size());
        queue.add(
            new Scheduler.Job(Kind.REPAIR, () -> space.mutator().repair(result.model(), random)));
      }
      return;
    }
    confirm(result);
    result.trial().obstacle().ifPresent(obstacles::add);
    if (result.trial().hung()) {
      timeouts++;
      return;
    }
    if (result.job().kind() == Kind.SEED) {
      seeds.add(result.entry());
    }
    lastNews = archive.offer(result.entry(), result.goals()) ? runs : lastNews;
    archive.count(result.reached());
    for (Feedback.Goal goal : result.goals()) {
      if (result.job().aim().filter(aim -> aim.goal() == goal.id()).isPresent()
          && goal.distance() > 0) {
        archive.drift(result.entry(), goal);
      }
    }
    reached.or(result.entry().reached());
    met.addAll(result.trial().met().get());
  }

  /** What only invalid models keep showing is likely to need one, so it gets ever fewer repairs. */
  private boolean deservesRepair(Result invalid) {
    int least =
        Stream.concat(
                invalid.goals().stream().map(goal -> "goal " + goal.id()),
                invalid.trial().suspicions().stream().filter(this::isOpen))
            .mapToInt(lure -> lures.merge(lure, 1, Integer::sum))
            .min()
            .orElse(1);
    return random(least).nextInt(1 + least / EAGER_REPAIRS) == 0;
  }

  private void confirm(Result result) {
    List<String> open = Lists.filter(result.trial().suspicions(), this::isOpen);
    if (!open.isEmpty()) {
      boolean real =
          space
              .validFile(result.model())
              .filter(xmi -> confirmer.confirms(xmi, result.trial()))
              .isPresent();
      open.forEach(key -> suspicions.merge(key, real ? CONFIRMATIONS : 1, Integer::sum));
      lastNews = real ? runs : lastNews;
    }
  }

  /** How many models it has tried. */
  public int runs() {
    return runs;
  }

  /** Those of the subject's coverage goals that a valid model has reached. */
  public BitSet reached() {
    return (BitSet) reached.clone();
  }

  /** What its runs have cost, in objects. */
  long work() {
    return work.get();
  }

  /** How many runs a worker gave up on. */
  int timeouts() {
    return timeouts;
  }

  /** For each model that a worker could not run or judge, why. */
  List<String> obstacles() {
    return obstacles;
  }

  Set<String> met() {
    return met;
  }

  /** Whether a model that it was given has not run yet. */
  boolean hasSeeds() {
    return queue.stream().anyMatch(job -> job.kind() == Kind.SEED);
  }

  boolean isStale(SearchBudget budget, boolean open) {
    return !hasSeeds() && budget.isStale(runs, lastNews, work.get(), open);
  }

  /** The models that a regression suite may be chosen from. */
  List<Archive.Entry> candidates() {
    return Lists.concat(archive.entries(), seeds);
  }

  @Override
  public void close() {
    threads.close();
  }
}
