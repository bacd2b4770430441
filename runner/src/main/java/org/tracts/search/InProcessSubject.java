package org.tracts.search;

import java.io.File;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.compare.ModelComparison;
import org.tracts.engine.Finding;
import org.tracts.engine.atl.TrackedAtl;
import org.tracts.feedback.ExpressionTracker;
import org.tracts.feedback.Feedback;
import org.tracts.feedback.OclSites;
import org.tracts.harness.TestExecutor;
import org.tracts.input.BadInputException;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.oracle.Violations;
import org.tracts.results.ConstraintIds;
import org.tracts.results.Failure;
import org.tracts.tract.Tract;

/**
 * An ATL module, and its reference if it has one, run in this JVM on models in memory. A budget of
 * steps bounds each run. What seems to fail here is only a suspicion, for a worker to confirm.
 */
public final class InProcessSubject implements Subject {
  /** The key of a run that used up its steps. */
  static final String ENDLESS = "endless";

  private static final long LEAST_STEPS = 200_000;
  private static final long STEPS_PER_OBJECT = 10_000;

  /** So many steps, or tracked expressions, cost about as much as making and judging one object. */
  private static final long STEPS_AS_OBJECT = 500;

  private static final long EVALUATIONS_AS_OBJECT = 60;

  private final Tract tract;
  private final TrackedAtl.Instrumented module;
  private final Optional<TrackedAtl.Instrumented> reference;
  private final OclSites contract;
  private final ConstraintIds ids;
  private final int points;

  public InProcessSubject(
      Tract tract, TrackedAtl.Instrumented module, Optional<TrackedAtl.Instrumented> reference) {
    this.tract = tract;
    this.module = module;
    this.reference = reference;
    contract = Subjects.contract(tract, false);
    ids = new ConstraintIds(tract.checks());
    points = module.atl().program().probes().size();
  }

  static long steps(Model source) {
    return LEAST_STEPS + STEPS_PER_OBJECT * source.objects().size();
  }

  @Override
  public BitSet coverageGoals() {
    BitSet goals = new BitSet();
    goals.set(0, points);
    return goals;
  }

  @Override
  public boolean takesInvalid() {
    return true;
  }

  @Override
  public Runner runner(Feedback feedback) {
    return new InProcessRunner(feedback);
  }

  private final class InProcessRunner implements Runner {
    private final Feedback feedback;
    private final TrackedAtl main;
    private final Optional<TrackedAtl> second;
    private final ExpressionTracker checks;
    private final Judge judge;

    InProcessRunner(Feedback feedback) {
      this.feedback = feedback;
      File source = TestExecutor.request(tract, new byte[0], false).file();
      int afterModule = points + module.goals();
      main = new TrackedAtl(module, tract, source, feedback, points);
      second = reference.map(code -> new TrackedAtl(code, tract, source, feedback, afterModule));
      checks =
          new ExpressionTracker(
              contract.sites(),
              feedback,
              afterModule + reference.map(TrackedAtl.Instrumented::goals).orElse(0));
      judge = new Judge(tract, contract.feeding(checks));
    }

    @Override
    public void run(List<Model> models, ObjIntConsumer<Trial> sink) {
      for (int i = 0; i < models.size(); i++) {
        feedback.clear();
        sink.accept(run(models.get(i)), i);
      }
    }

    private Trial run(Model source) {
      TrackedAtl.Ran ran = main.run(source, steps(source));
      ran.points().stream().forEach(point -> feedback.reach(point, Feedback.POINT));
      List<String> suspicions = new ArrayList<>();
      for (Finding finding : ran.findings()) {
        suspicions.add(finding.kind() == Finding.Kind.TIMEOUT ? ENDLESS : Failure.idOf(finding));
      }

      if (ran.target().isPresent()) {
        judge(source, ran.target().get(), suspicions);
        second.ifPresent(
            other -> compare(ran.target().get(), other.run(source, steps(source)), suspicions));
      }
      return new Trial(
          Trial.Health.of(ran.crashed(), suspicions),
          suspicions,
          Optional.empty(),
          () ->
              ran.target()
                  .map(made -> new Judge(tract).met(source, made, name -> true))
                  .orElse(Set.of()),
          main.tracker()::reads,
          ran.crashed() ? main.tracker()::escapes : List::of,
          source.objects().size()
              + ran.steps() / STEPS_AS_OBJECT
              + main.tracker().evaluations() / EVALUATIONS_AS_OBJECT);
    }

    private void judge(Model source, Model target, List<String> suspicions) {
      checks.begin(source::indexOf);
      try {
        judge
            .target(source, target)
            .violations()
            .forEach(
                broken -> suspicions.add(Failure.idOf(ids.identify(Violations.finding(broken)))));

      } catch (BadInputException pastLimit) {
        // The model may be invalid, and a limit of the evaluator says nothing of the module.
        return;
      }
    }

    private void compare(Model target, TrackedAtl.Ran expected, List<String> suspicions) {
      if (expected.target().isEmpty()) {
        suspicions.add(Failure.idOf(new Finding(Finding.Kind.DIFFERENCE, "no target", "")));
      } else if (!EcoreUtil.equals(target.roots(), expected.target().get().roots())) {
        ModelComparison.of(target, expected.target().get(), tract.expectations().ignored()).stream()
            .map(
                difference ->
                    Failure.idOf(new Finding(Finding.Kind.DIFFERENCE, difference.place(), "")))
            .distinct()
            .forEach(suspicions::add);
      }
    }
  }
}
