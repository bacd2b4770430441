package org.tracts.engine.atl;

import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.tracts.engine.Finding;
import org.tracts.model.Model;

/** ATL cannot throw, so by the ATL Zoo's custom a module rejects a model by making a Problem. */
final class ProblemRejection {
  private ProblemRejection() {}

  /** The first of the objects that is a Problem, unless it has a severity other than error. */
  static Optional<EObject> first(Model output) {
    return output.objects().stream()
        .filter(object -> object.eClass().getName().equals("Problem"))
        .filter(problem -> text(problem, "severity").orElse("error").equalsIgnoreCase("error"))
        .findFirst();
  }

  static Finding rejection(EObject problem) {
    return Finding.rejected(text(problem, "description").orElse(""));
  }

  private static Optional<String> text(EObject object, String feature) {
    return Optional.ofNullable(object.eClass().getEStructuralFeature(feature))
        .map(object::eGet)
        .map(String::valueOf);
  }
}
