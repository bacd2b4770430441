package org.tracts.oracle;

import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.tracts.engine.Finding;
import org.tracts.input.Position;
import org.tracts.io.XmiResource;
import org.tracts.judge.Violation;

/** Turns the judge's violations into findings. */
public final class Violations {
  private Violations() {}

  public static Finding finding(Violation violation) {
    return finding(violation, "");
  }

  /** For a model in the user's own file, whose messages start with the line. */
  public static Finding located(Violation violation) {
    return finding(violation, position(violation).map(where -> where + ": ").orElse(""));
  }

  /** Of the violating object, if that was read from a file. */
  public static Optional<Position> position(Violation violation) {
    EObject object = violation.object();
    return object != null && object.eResource() instanceof XmiResource file
        ? Optional.of(file.position(object))
        : Optional.empty();
  }

  private static Finding finding(Violation violation, String prefix) {
    boolean constraint = violation.kind() == Violation.Kind.CONSTRAINT;
    Finding.Kind kind = constraint ? Finding.Kind.CONSTRAINT : Finding.Kind.CONFORMANCE;
    return new Finding(kind, violation.name(), prefix + violation.message());
  }
}
