package org.tracts.engine.atl;

import java.util.List;
import java.util.function.Consumer;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.StepBudget;
import org.tracts.engine.LoadedTransformation;
import org.tracts.feedback.ExpressionTracker;
import org.tracts.feedback.Feedback;
import org.tracts.model.Model;

/** Tells a search how near a run in a worker came to other outcomes. For one thread. */
final class AtlFeedback {
  private final LoadedAtl module;
  private final AtlProgram metered;
  private final List<Integer> points;
  private final Feedback feedback = new Feedback();
  private final ExpressionTracker tracker;

  AtlFeedback(LoadedAtl module) {
    this.module = module;
    metered = module.program().metered(module.program().units());
    points = TrackedAtl.plainPoints(module.program(), metered);
    tracker = new ExpressionTracker(AtlSites.of(metered, place -> 1), feedback, 0);
  }

  LoadedTransformation.Result run(Resource source, Resource target, Consumer<String> log) {
    feedback.clear();
    LoadedTransformation.Result result =
        module.transform(
            metered,
            StepBudget.unlimited(),
            source,
            target,
            module.options(false, log),
            TrackedAtl.observer(tracker, new Model(source.getContents())));
    return new LoadedTransformation.Result(
        result.crash(),
        TrackedAtl.plain(result.coverage(), points),
        result.trace(),
        result.warnings(),
        tracker.report(result.crash().isPresent()));
  }
}
