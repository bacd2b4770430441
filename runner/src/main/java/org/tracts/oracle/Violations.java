package org.tracts.oracle;

import org.eclipse.emf.ecore.EObject;
import org.tracts.engine.Finding;
import org.tracts.io.XmiResource;
import org.tracts.judge.Violation;

/** Turns the judge's violations into findings. */
public final class Violations {
  private Violations() {}

  static Finding finding(Violation violation) {
    return finding(violation, "");
  }

  /** For a model in the user's own file, whose messages start with the line. */
  public static Finding located(Violation violation) {
    EObject object = violation.object();
    return finding(
        violation,
        object != null && object.eResource() instanceof XmiResource file
            ? file.position(object) + ": "
            : "");
  }

  private static Finding finding(Violation violation, String prefix) {
    return new Finding(
        violation.kind() == Violation.Kind.CONSTRAINT
            ? Finding.Kind.CONSTRAINT
            : Finding.Kind.CONFORMANCE,
        violation.name(),
        prefix + violation.message());
  }
}
