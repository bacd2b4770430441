package org.tracts.engine.etl;

import java.util.List;
import java.util.Optional;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.epsilon.common.module.ModuleElement;
import org.tracts.engine.Finding;
import org.tracts.engine.LoadedTransformation;
import org.tracts.feedback.Feedback;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;

/** What one run on Epsilon reaches and, if asked, what it tells a search. */
final class MeasuredRun {
  private final EtlPoints points;
  private final Optional<EtlTracker> tracker;

  MeasuredRun(
      List<ModuleElement> elements, Metamodel metamodel, Resource source, boolean feedback) {
    points = new EtlPoints(elements);
    tracker =
        feedback
            ? Optional.of(
                new EtlTracker(elements, points, metamodel, new Model(source.getContents())))
            : Optional.empty();
  }

  /** For the thread that is to run it. */
  EtlListener listener() {
    return new EtlListener(Thread.currentThread(), points, tracker);
  }

  LoadedTransformation.Result result(Optional<Finding> crash) {
    return new LoadedTransformation.Result(
        crash,
        points.reached(),
        List.of(),
        List.of(),
        tracker.map(each -> each.report(crash.isPresent())).orElse(Feedback.Report.NONE));
  }
}
