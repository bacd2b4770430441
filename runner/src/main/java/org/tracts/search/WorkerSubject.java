package org.tracts.search;

import java.io.File;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.tracts.atl.ast.Span;
import org.tracts.collect.Lists;
import org.tracts.engine.atl.TrackedAtl;
import org.tracts.feedback.ExpressionTracker;
import org.tracts.feedback.Feedback;
import org.tracts.feedback.ModelShape;
import org.tracts.feedback.OclSites;
import org.tracts.harness.TestExecutor;
import org.tracts.harness.TestOutcome;
import org.tracts.io.ModelFiles;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.results.Failure;
import org.tracts.suite.Validity;
import org.tracts.tract.Tract;

/**
 * A transformation that only a worker can run. It is guided by its engine's coverage and distances
 * or, without any, by what its sources and targets show; by the contract and the terms; and by any
 * ATL module that it is compared with.
 */
final class WorkerSubject implements Subject {
  private static final float SOURCE_SHAPE = 0.1f;

  private final TestExecutor executor;
  private final Tract tract;
  private final List<TrackedAtl.Instrumented> guides;
  private final OclSites contract;
  private final ModelShape sourceShape;
  private final Optional<ModelShape> targetShape;
  private final Optional<Integer> points;

  private final List<Float> weights;

  /** {@code urgency} multiplies the effort that goes to the models which reach a place. */
  WorkerSubject(
      TestExecutor executor, List<TrackedAtl.Instrumented> guides, ToDoubleFunction<Span> urgency) {
    this.executor = executor;
    this.tract = executor.tract();
    this.guides = guides;
    contract = Subjects.contract(tract, true);
    sourceShape = new ModelShape(tract.source().metamodel());
    targetShape =
        tract
            .target()
            .filter(target -> !executor.workers().compiled().program().isFullyMeasured())
            .map(target -> new ModelShape(target.metamodel()));
    points = executor.workers().compiled().probes().map(List::size);
    weights =
        Lists.map(
            executor.workers().compiled().probes().orElse(List.of()),
            probe -> (float) (Feedback.POINT * urgency.applyAsDouble(probe.span())));
  }

  /** The points, or else the shapes of the targets, or else those of the sources. */
  @Override
  public BitSet coverageGoals() {
    BitSet goals = new BitSet();
    goals.set(0, points.or(() -> targetShape.map(ModelShape::goals)).orElse(sourceShape.goals()));
    return goals;
  }

  @Override
  public boolean takesInvalid() {
    return false;
  }

  @Override
  public Runner runner(Feedback feedback) {
    return new WorkerRunner(feedback);
  }

  private final class WorkerRunner implements Runner {
    private final Feedback feedback;
    private final int firstOfTarget = points.orElse(0);
    private final int firstOfSource = firstOfTarget + targetShape.map(ModelShape::goals).orElse(0);
    private final List<TrackedAtl> tracked = new ArrayList<>();
    private final int firstOfEngine;
    private final ExpressionTracker checks;
    private final Judge judge;

    WorkerRunner(Feedback feedback) {
      this.feedback = feedback;
      int next = firstOfSource + sourceShape.goals();
      for (TrackedAtl.Instrumented guide : guides) {
        File source = TestExecutor.request(tract, new byte[0], false).file();
        tracked.add(new TrackedAtl(guide, tract, source, feedback, next));
        next += guide.goals();
      }
      checks = new ExpressionTracker(contract.sites(), feedback, next);
      firstOfEngine = next + ExpressionTracker.goals(contract.sites().size());
      judge = new Judge(tract, contract.feeding(checks));
    }

    @Override
    public void run(List<Model> models, ObjIntConsumer<Trial> sink) {
      List<TestOutcome> outcomes =
          executor.executeAll(
              Validity.VALID,
              Lists.map(
                  models,
                  model ->
                      TestExecutor.request(tract, ModelFiles.write(model.roots()), false)
                          .withFeedback()));
      for (int i = 0; i < models.size(); i++) {
        feedback.clear();
        sink.accept(observe(models.get(i), outcomes.get(i)), i);
      }
    }

    private Trial observe(Model model, TestOutcome outcome) {
      Model source = outcome.source();
      if (!outcome.isUndecided()) {
        outcome.run().coverage().stream()
            .forEach(point -> feedback.reach(point, weights.get(point)));
        feedback.add(outcome.run().feedback(), firstOfEngine);
        sourceShape.report(source, feedback, firstOfSource, SOURCE_SHAPE);
        checks.begin(source::indexOf);
        judge.classify(source);
        tracked.forEach(guide -> guide.run(model, InProcessSubject.steps(model)));
      }
      if (!outcome.isUndecided() && outcome.target().isPresent()) {
        targetShape.ifPresent(
            shape ->
                shape.report(
                    outcome.target().get(),
                    feedback,
                    firstOfTarget,
                    points.isEmpty() ? Feedback.POINT : SOURCE_SHAPE));
        judge.target(source, outcome.target().get());
      }
      List<String> suspicions = Lists.map(outcome.findings(), Failure::idOf);
      boolean crashed =
          outcome.findings().stream().anyMatch(finding -> finding.kind().leavesNoTarget());
      return new Trial(
          Trial.Health.of(crashed, suspicions),
          suspicions,
          Optional.of(outcome),
          () -> outcome.met(tract),
          () ->
              Stream.concat(
                      outcome.run().feedback().reads().stream(),
                      tracked.stream().flatMap(guide -> guide.tracker().reads().stream()))
                  .toList(),
          outcome.run().feedback()::escapes,
          source.objects().size());
    }
  }
}
