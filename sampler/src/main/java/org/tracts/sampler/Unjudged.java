package org.tracts.sampler;

import java.util.List;
import java.util.function.Consumer;
import org.eclipse.emf.ecore.EObject;
import org.tracts.suite.Status;

/**
 * Draws a plan's models on one thread and neither judges nor writes them, to time drawing alone.
 */
public final class Unjudged {
  private Unjudged() {}

  /** Passes on the roots of each model. No filter has seen them, so they are not for a suite. */
  public static void draw(Plan plan, Consumer<List<EObject>> sink) {
    List<CountAssignments> schedules =
        plan.suite().strata().stream()
            .filter(stratum -> stratum.status() == Status.FEASIBLE)
            .map(
                stratum ->
                    new CountAssignments(plan.bench(), plan.population(stratum), stratum.planned()))
            .toList();
    CountAssignments.fill(schedules, 1);
    for (CountAssignments.Group group :
        schedules.stream().flatMap(schedule -> schedule.groups().stream()).toList()) {
      Batch batch = group.batch();
      group.draws().forEach(draw -> sink.accept(batch.assemble(batch.assignment())));
    }
  }
}
