package org.tracts.search;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.collect.Lists;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.Finding;
import org.tracts.engine.atl.AtlTransformation;
import org.tracts.feedback.Feedback;
import org.tracts.harness.TestExecutor;
import org.tracts.model.Model;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.print.Implication;
import org.tracts.population.generative.EditedModel;
import org.tracts.results.Failure;
import org.tracts.search.symbolic.HazardFinder;
import org.tracts.search.symbolic.WitnessFinder;
import org.tracts.suite.Validity;
import org.tracts.tract.Tract;

/**
 * Short searches under further assumptions on the source, which tell whether those avoid a failure
 * and what can still be reached. It reports no other failure. It is for one thread.
 */
public final class ConstrainedSearch {
  private static final int REPAIRS = 3;
  private static final int SMALL = 30;
  private static final int REDUCING_RUNS = 60;
  private static final long REDUCING_WORK = 25_000;
  private static final int MAX_LOST = 3;

  /**
   * @param avoided {@linkplain #sign signs}, the first of which ends the search
   * @param ignored those that it need not look into
   * @param enough coverage goals whose reach ends it, if there are any
   */
  public record Aim(Set<String> avoided, Set<String> ignored, BitSet enough) {}

  /** A valid model, and the coverage goals that it reached. */
  public record Witness(Model model, BitSet reached) {}

  /**
   * @param counterexample a model that keeps the assumptions and shows an avoided failure
   * @param seen the signs that valid models showed, ignored ones apart
   * @param prevented whether it was interrupted, or the transformation hung or could not be run
   * @param work what it cost, in objects
   */
  public record Outcome(
      Optional<Model> counterexample,
      Set<String> seen,
      List<Witness> witnesses,
      boolean prevented,
      int runs,
      long work) {}

  private final TestExecutor executor;
  private final SearchSpace space;
  private final Subject subject;

  private final int threads;
  private final BooleanSupplier stopped;
  private final int lostBefore;
  private final Optional<HazardFinder> hazards;

  public ConstrainedSearch(TestExecutor executor, int threads, BooleanSupplier stopped) {
    Tract tract = executor.tract();
    this.executor = executor;

    this.threads = threads;
    this.stopped = stopped;
    space = SearchSpace.of(tract);
    // Users turn the search off for a module that must not run in this process.
    subject =
        tract.search().orElse(1) == 0
            ? new WorkerSubject(executor, List.of(), place -> 1)
            : Subjects.of(executor);
    lostBefore = executor.workers().lostWorkers();
    hazards =
        DeclaredTransformation.of(tract) instanceof AtlTransformation atl
            ? Optional.of(new HazardFinder(tract, space.bounds(), atl.program(tract)))
            : Optional.empty();
  }

  /** The invariants that the code suggests for a failure; none unless it is ATL. */
  public List<Implication> suggestions(Finding finding, List<CodeLocation> suspects) {
    return hazards.map(finder -> finder.invariants(finding, suspects)).orElse(List.of());
  }

  /** Whether a model that hangs is told apart without waiting for the time-out. */
  public boolean countsSteps() {
    return subject instanceof InProcessSubject;
  }

  /**
   * How a search would notice the failure that this model shows: by its id, or as a run that uses
   * up its steps before it gets there. Empty if it would not.
   */
  public Optional<String> sign(Model model, String failure) {
    List<String> shown = new ArrayList<>();
    run(model, new Feedback(), trial -> shown.addAll(trial.suspicions()));
    return Stream.of(failure, InProcessSubject.ENDLESS).filter(shown::contains).findFirst();
  }

  private void run(Model model, Feedback feedback, Consumer<Trial> sink) {
    Model copy = new Model(List.copyOf(EcoreUtil.copyAll(model.roots())));
    subject.runner(feedback).run(List.of(copy), (trial, index) -> sink.accept(trial));
  }

  /** The coverage goals that a valid model reaches. */
  public BitSet reach(Model model) {
    Feedback feedback = new Feedback();
    BitSet reached = new BitSet();
    run(model, feedback, trial -> reached.or(feedback.reached()));
    reached.and(subject.coverageGoals());
    return reached;
  }

  /** A model that was made from a failing one, keeps the invariants and still seems to fail. */
  public Optional<Model> walk(
      Model failing, Set<String> signs, List<Invariant> assumed, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return space
        .mutator()
        .adopt(failing, random)
        .flatMap(
            copy ->
                new FailureWalk(space, subject, assumed, signs)
                    .from(copy.snapshot(), REDUCING_WORK, random))
        .map(last -> space.mutator().build(last).model());
  }

  /** A small model, of about the classes of another, that keeps these invariants too. */
  public Optional<Model> solve(List<Invariant> assumed, Model like) {
    return WitnessFinder.resembling(like, space.assuming(assumed).tract(), space.bounds())
        .flatMap(space::read);
  }

  /** A quick cut of a large model that shows one of these signs, which keeps the assumptions. */
  public Model reduce(Model failing, Set<String> failures, List<Invariant> assumed) {
    if (failing.objects().size() <= SMALL / 2) {
      return failing;
    }
    SearchSpace within = space.assuming(assumed);
    Predicate<Trial> shows = trial -> !Collections.disjoint(trial.suspicions(), failures);
    return within
        .mutator()
        .adopt(failing, new SplittableRandom(0))
        .map(
            copy -> new SuiteReducer.Member(copy.snapshot(), Trial.Health.CRASHED, new BitSet(), 0))
        .map(
            whole ->
                new SuiteReducer(within, subject)
                    .reduce(whole, shows, REDUCING_RUNS, REDUCING_WORK)
                    .model())
        .filter(smaller -> smaller.size() < failing.objects().size())
        .map(smaller -> within.mutator().build(smaller).model())
        .orElse(failing);
  }

  /** Seeds that break the assumptions are repaired, which leaves them at the boundary. */
  public Outcome run(
      List<Invariant> assumed, List<Model> seeds, Aim aim, SearchBudget budget, long seed) {
    Set<String> seen = new HashSet<>();
    SearchSpace within = space.assuming(assumed);
    List<Model> found = new ArrayList<>();
    EditLoop.Confirmer confirmer =
        (source, trial) -> {
          List<String> shown = failures(source, trial);
          seen.addAll(shown);
          if (!Collections.disjoint(shown, aim.avoided())) {
            within.read(source).ifPresent(found::add);
          }
          return !shown.isEmpty();
        };
    try (EditLoop loop = new EditLoop(within, subject, confirmer, seed, budget.runs(), threads)) {
      loop.know(aim.ignored());
      SplittableRandom random = new SplittableRandom(seed);
      List<Model> valid = seeds.stream().flatMap(model -> repaired(model, within, random)).toList();
      loop.seed(valid);
      while (!valid.isEmpty()
          && loop.runs() < budget.runs()
          && found.isEmpty()
          && !loop.isStale(budget, true)
          && !isPrevented(loop)
          && !covers(loop.reached(), aim.enough())) {
        loop.step(budget.runs() - loop.runs());
      }
      List<Witness> witnesses =
          Lists.map(
              new SuiteReducer(within, subject).cover(loop.candidates()),
              member -> new Witness(within.mutator().build(member.model()).model(), member.duty()));
      return new Outcome(
          found.stream().findFirst().map(model -> reduce(model, aim.avoided(), assumed)),
          seen,
          witnesses,
          isPrevented(loop),
          loop.runs(),
          loop.work());
    }
  }

  private static boolean covers(BitSet reached, BitSet goals) {
    return !goals.isEmpty() && goals.stream().allMatch(reached::get);
  }

  private boolean isPrevented(EditLoop loop) {
    return loop.timeouts() > 0
        || stopped.getAsBoolean()
        || executor.workers().hasGivenUp()
        || executor.workers().lostWorkers() >= lostBefore + MAX_LOST;
  }

  private List<String> failures(byte[] source, Trial trial) {
    if (trial.suspicions().contains(InProcessSubject.ENDLESS)) {
      return List.of(InProcessSubject.ENDLESS);
    }
    return Lists.map(
        trial
            .outcome()
            .orElseGet(
                () ->
                    executor.execute(
                        Validity.VALID, TestExecutor.request(executor.tract(), source, false)))
            .findings(),
        Failure::idOf);
  }

  /** The model if it is valid, and else a few repairs of it. */
  private static Stream<Model> repaired(Model model, SearchSpace within, SplittableRandom random) {
    return within.mutator().adopt(model, random).stream()
        .flatMap(
            copy ->
                within.seemsValid(copy.snapshot())
                    ? Stream.of(copy)
                    : IntStream.range(0, REPAIRS)
                        .mapToObj(i -> within.mutator().repair(copy.snapshot(), random))
                        .flatMap(Optional::stream)
                        .limit(model.objects().size() > SMALL ? 1 : REPAIRS))
        .map(EditedModel::model);
  }
}
