package org.tracts.machines.uml;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.uml2.uml.Behavior;
import org.eclipse.uml2.uml.Constraint;
import org.eclipse.uml2.uml.InstanceValue;
import org.eclipse.uml2.uml.LiteralNull;
import org.eclipse.uml2.uml.LiteralSpecification;
import org.eclipse.uml2.uml.LiteralString;
import org.eclipse.uml2.uml.OpaqueBehavior;
import org.eclipse.uml2.uml.OpaqueExpression;
import org.eclipse.uml2.uml.TimeExpression;
import org.eclipse.uml2.uml.ValueSpecification;

/** The body of an expression or behaviour. With no language named, it is taken for OCL. */
record OpaqueText(String body, boolean isOcl) {
  static OpaqueText of(ValueSpecification value) {
    if (value instanceof OpaqueExpression opaque) {
      OpaqueText text = of(opaque.getLanguages(), opaque.getBodies());
      return text.body().isBlank()
          ? new OpaqueText(
              UmlFile.name(opaque).isEmpty() && opaque.getBehavior() != null
                  ? UmlFile.name(opaque.getBehavior())
                  : UmlFile.name(opaque),
              false)
          : text;
    }
    if (value instanceof TimeExpression time) {
      return of(time.getExpr());
    }
    if (value instanceof InstanceValue instance && instance.getInstance() != null) {
      return new OpaqueText(UmlFile.name(instance.getInstance()), false);
    }
    if (value instanceof org.eclipse.uml2.uml.Expression symbol) {
      return new OpaqueText(Objects.requireNonNullElse(symbol.getSymbol(), ""), false);
    }
    if (value instanceof LiteralSpecification literal && !(value instanceof LiteralNull)) {
      return new OpaqueText(
          Objects.requireNonNullElse(literal.stringValue(), ""), !(value instanceof LiteralString));
    }
    return new OpaqueText("", false);
  }

  private static OpaqueText of(List<String> languages, List<String> bodies) {
    for (int i = 0; i < bodies.size(); i++) {
      if (i >= languages.size() || languages.get(i).matches("(?i)\\s*OCL[\\s\\d.]*")) {
        return new OpaqueText(bodies.get(i), true);
      }
    }
    return new OpaqueText(bodies.isEmpty() ? "" : bodies.get(0), false);
  }

  /** The body of a behaviour, if it says that it is OCL. */
  static Optional<OpaqueText> ocl(Behavior behavior) {
    return behavior instanceof OpaqueBehavior opaque && !opaque.getLanguages().isEmpty()
        ? Optional.of(of(opaque.getLanguages(), opaque.getBodies())).filter(OpaqueText::isOcl)
        : Optional.empty();
  }

  static boolean isString(ValueSpecification value) {
    return value instanceof LiteralString literal && literal.getValue() != null;
  }

  /** Whether a constraint has no name, and nothing in it. */
  static boolean isEmpty(Constraint constraint) {
    ValueSpecification value = constraint.getSpecification();
    boolean nested =
        value instanceof OpaqueExpression opaque
            ? opaque.getBehavior() != null
            : value instanceof org.eclipse.uml2.uml.Expression tree
                && !tree.getOperands().isEmpty();
    return !nested && UmlFile.name(constraint).isBlank() && of(value).body().isBlank();
  }

  String oneLine() {
    return body.strip().replaceAll("\\s+", " ");
  }
}
