package org.tracts.search;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.tracts.collect.Lists;
import org.tracts.concurrent.Parallel;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.atl.AtlTransformation;
import org.tracts.harness.TestExecutor;
import org.tracts.harness.UndrawnRun;
import org.tracts.model.Model;
import org.tracts.progress.Progress;
import org.tracts.results.DeadPoint;
import org.tracts.sampling.SamplingOptions;
import org.tracts.search.symbolic.PathSolver;
import org.tracts.tract.Tract;

/**
 * One search: from the seeds by edits, then with the solver where those are stuck, and last to a
 * small suite. All that it reports comes from a worker's run of a model that was read back from its
 * file and judged valid.
 *
 * @param seed with the budget and the seed models, it decides the result
 * @param failFast whether it ends at its first find
 * @param progress hears a step for each run, and may stop it
 */
public record Search(
    TestExecutor executor,
    SamplingOptions sampling,
    SearchBudget budget,
    long seed,
    boolean failFast,
    Progress progress) {
  /**
   * The share of the runs that come before the solver, and that are kept for making the suite
   * small.
   */
  private static final double BEFORE_SOLVER = 0.6;

  private static final int MAX_REDUCING = 2_000;

  /** Making the suite small may take one part in so many of the work that the edits may. */
  private static final int REDUCING_SHARE = 5;

  private static final int MAX_TIMEOUTS = 3;

  /** A check or a reference that gives no answer may cost its whole time-out too. */
  private static final int MAX_UNDECIDED = 5;

  private static final int SOLVER_ROUNDS = 3;
  private static final int MIN_QUESTIONS = 8;
  private static final int MAX_QUESTIONS = 200;
  private static final int RUNS_PER_QUESTION = 800;

  /**
   * @param finds the models that showed a failure which was not known
   * @param kept the regression suite
   * @param dead by the index of their probes
   * @param met the constraints whose condition a valid model met
   * @param obstacles for each model that could not be run or judged, why
   */
  public record Outcome(
      int runs,
      List<UndrawnRun> finds,
      List<UndrawnRun> kept,
      Map<Integer, DeadPoint> dead,
      Set<String> met,
      List<String> obstacles) {
    public static final Outcome NONE =
        new Outcome(0, List.of(), List.of(), Map.of(), Set.of(), List.of());
  }

  /**
   * @param seeds valid models, the most useful first
   * @param known the ids of the failures that need no finding
   */
  public Outcome run(List<Model> seeds, Set<String> known) {
    SearchSpace space = SearchSpace.of(executor.tract());
    Subject subject = Subjects.of(executor);
    Finds finds = new Finds(executor, known, progress::isStopped);
    int editing = budget.runs() - Math.min(MAX_REDUCING, budget.runs() / 10);
    try (EditLoop loop =
        new EditLoop(space, subject, finds, seed, budget.runs(), sampling.threads())) {
      loop.know(finds.settled());
      loop.seed(seeds.subList(0, Math.min(seeds.size(), editing / 2)));
      edit(loop, (int) (BEFORE_SOLVER * editing), finds, 0);
      Map<Integer, DeadPoint> dead =
          isOver(loop, finds) ? Map.of() : solve(space, loop, editing, finds);
      int living = subject.coverageGoals().cardinality() - dead.size();
      boolean hasPoints = executor.workers().compiled().probes().isPresent();
      edit(loop, editing, finds, hasPoints ? living : 0);
      SuiteReducer reducer = new SuiteReducer(space, subject);
      List<SuiteReducer.Member> cover = reducer.cover(loop.candidates());
      int each =
          isOver(loop, finds)
              ? 0
              : Math.min(MAX_REDUCING, budget.runs() - loop.runs()) / Math.max(1, cover.size());
      long affordable = budget.work() / REDUCING_SHARE / Math.max(1, cover.size());
      List<SuiteReducer.Member> reduced =
          Parallel.map(
              sampling.threads(), cover, member -> reducer.reduce(member, each, affordable));
      List<UndrawnRun> kept =
          Parallel.map(
              sampling.threads(),
              reduced,
              member -> finds.run(space.validFile(member.model()).orElseThrow()));
      return new Outcome(
          loop.runs() + reduced.stream().mapToInt(SuiteReducer.Member::runs).sum(),
          finds.all(),
          kept,
          dead,
          loop.met(),
          obstacles(loop, finds));
    }
  }

  private static List<String> obstacles(EditLoop loop, Finds finds) {
    return Lists.concat(loop.obstacles(), finds.obstacles());
  }

  private boolean isOver(EditLoop loop, Finds finds) {
    return loop.timeouts() >= MAX_TIMEOUTS
        || obstacles(loop, finds).size() >= MAX_UNDECIDED
        || progress.isStopped()
        || finds.isPrevented()
        || failFast && !finds.all().isEmpty();
  }

  /** It is more patient while it has reached fewer points than {@code wanted}. */
  private void edit(EditLoop loop, int until, Finds finds, int wanted) {
    while (loop.runs() < until
        && !loop.isStale(budget, loop.reached().cardinality() < wanted)
        && !isOver(loop, finds)) {
      step(loop, until);
    }
  }

  private void step(EditLoop loop, int until) {
    int before = loop.runs();
    loop.step(until - before);
    IntStream.range(before, loop.runs()).forEach(run -> progress.step());
  }

  /**
   * Proves what it can of the unreached points of an ATL module, and runs models for the rest. It
   * asks again, half as much, while those reach new points, behind which more may wait.
   */
  private Map<Integer, DeadPoint> solve(SearchSpace space, EditLoop loop, int until, Finds finds) {
    Tract tract = executor.tract();
    if (!(DeclaredTransformation.of(tract) instanceof AtlTransformation atl)) {
      return Map.of();
    }
    int questions =
        Math.max(MIN_QUESTIONS, Math.min(MAX_QUESTIONS, budget.runs() / RUNS_PER_QUESTION));
    PathSolver solver = new PathSolver(tract, space.bounds(), atl.program(tract), sampling);
    Map<Integer, DeadPoint> dead = new TreeMap<>();
    for (int round = 0; round < SOLVER_ROUNDS && !isOver(loop, finds); round++) {
      BitSet reached = loop.reached();
      PathSolver.Answers answers = solver.solve(reached, questions >> round, progress.nested());
      dead.putAll(answers.dead());
      loop.seed(answers.models().stream().flatMap(xmi -> space.read(xmi).stream()).toList());
      while (loop.hasSeeds() && loop.runs() < until && !isOver(loop, finds)) {
        step(loop, until);
      }
      if (loop.reached().equals(reached)) {
        break;
      }
    }
    return dead;
  }
}
