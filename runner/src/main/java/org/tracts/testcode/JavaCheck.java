package org.tracts.testcode;

import java.util.Optional;
import java.util.Set;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureFailure;
import org.tracts.engine.XmiExchange;
import org.tracts.input.BadInputException;
import org.tracts.oracle.Assessment;
import org.tracts.oracle.Observation;
import org.tracts.tract.TestCode;

/** A constraint in Java, which a model breaks if it throws. */
public record JavaCheck(String name, Body body, TestModels models, TestThread.Limited thread)
    implements TestCode.Check {
  /** Asserts something of a source and its target. */
  public interface Body {
    void check(Resource source, Resource target) throws Exception;
  }

  /** It gets its own copies of the two models, so that no other check sees what it changes. */
  public Assessment assess(Observation seen) {
    XmiExchange copies;
    try {
      copies = models.read(seen.request(), seen.run().target());
    } catch (BadInputException e) {
      return undecided("cannot be given the models: " + e.getMessage());
    }
    Optional<Throwable> thrown;
    try {
      thrown = thread.run(() -> body.check(copies.source(), copies.target()));
    } catch (TestThread.Overdue overdue) {
      return undecided(overdue.getMessage());
    }
    return Assessment.of(thrown.map(this::finding).stream().toList(), Set.of(name));
  }

  private Assessment undecided(String why) {
    return Assessment.undecided(new InfrastructureFailure("the check '" + name + "' " + why));
  }

  private Finding finding(Throwable thrown) {
    return UserFrames.discard(thrown)
        .orElseGet(() -> Finding.ofCheck(name, thrown, UserFrames.of(thrown.getStackTrace())));
  }
}
