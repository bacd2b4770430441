package org.tracts.search;

import java.util.stream.IntStream;
import java.util.HashSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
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
import org.tracts.suite.Validity;
import org.tracts.tract.Tract;

/**
 * Short searches under further assumptions on the source, which tell whether those avoid a failure
 * and what can still be reached. It reports no other failure. It is for one thread.
 */
public final class ConstrainedSearch {
  private static final int REPAIRS = 3;
  private static final int SMALL = 30;
 private static final int MAX_LOST = 3;

  /**
 * @param avoided the ids of the failures, the first of which ends the search
 * @param ignored those that it need not look into
 * @param enough coverage goals whose reach ends it, if there are any
 */
public record Aim(Set<String> avoided, Set<String> ignored, BitSet enough) {}

/** A valid model, and the coverage goals that it reached. */
  public record Witness(Model model, BitSet reached) {}

  /**
   * @param counterexample a model that keeps the assumptions and shows an avoided failure
   * @param seen the failures that valid models showed, ignored ones apart
 * @param finished false if it was interrupted, or the transformation hung or could not be run
   * @param work what it cost, in objects
   */
  public record Outcome(
      Optional<Model> counterexample, Set<String> seen, List<Witness> witnesses, boolean finished, long work) {}

  private final TestExecutor executor;
  private final SearchSpace space;
  private final Subject subject;
  
  private final int threads;
  private final BooleanSupplier stopped;
  private final int lostBefore;
  private final Optional<HazardFinder> hazards;

  
  public ConstrainedSearch(
      TestExecutor executor, int threads, BooleanSupplier stopped) {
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

  /** The coverage goals that each of these valid models reaches. */
  public List<BitSet> reach(List<Model> models) {
    Feedback feedback = new Feedback();
    List<BitSet> reached = new ArrayList<>();
    subject
        .runner(feedback)
        .run(
            Lists.map(models, model -> new Model(List.copyOf(EcoreUtil.copyAll(model.roots())))),
            (trial, i) -> {
              reached.add(feedback.reached());
              reached.get(i).and(subject.coverageGoals());
            });
    return reached;
  }

  /** Seeds that break the assumptions are repaired, which leaves them at the boundary. */
public Outcome run(List<Invariant> assumed, List<Model> seeds, Aim aim, SearchBudget budget, long seed) {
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
      loop.seed(seeds.stream().flatMap(model -> repaired(model, within, random)).toList());
      while (loop.runs() < budget.runs()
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
      return new Outcome(found.stream().findFirst(), seen, witnesses, !isPrevented(loop), loop.work());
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
      return List.of(Finding.Kind.TIMEOUT.word());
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
                    : IntStream.range(0, REPAIRS).mapToObj(i -> within.mutator().repair(copy.snapshot(), random)).flatMap(Optional::stream).limit(model.objects().size() > SMALL ? 1 : REPAIRS))
        .map(EditedModel::model);
  }
}
