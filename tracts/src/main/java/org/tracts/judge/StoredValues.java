package org.tracts.judge;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.ocl.expressions.CollectionKind;
import org.tracts.model.Features;
import org.tracts.model.JavaValues;
import org.tracts.model.Model;
import org.tracts.model.XmiLiterals;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.OclNumbers;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.Side;
import org.tracts.ocl.eval.Evaluator;

/** Keeps what a file holds of a computed feature in step with its derivation. */
public final class StoredValues {
  private StoredValues() {}

  /** Sets each such feature of a source model, or unsets it where it can have no such value. */
  public static void update(Definitions definitions, List<EObject> roots) {
    if (definitions.held().isEmpty()) {
      return;
    }
    Model model = new Model(roots);
    Evaluator evaluator = new Evaluator(definitions, Map.of(Side.SOURCE, model));
    for (EStructuralFeature feature : definitions.held()) {
      for (EObject object : model.instances(feature.getEContainingClass())) {
        Object value =
            feature.isTransient()
                ? null
                : typed(feature, evaluator.invoke(feature, object, List.of()));
        if (OclValues.isUndefined(value)) {
          object.eUnset(feature);
        } else {
          object.eSet(feature, value);
        }
      }
    }
  }

  /** For each feature, the first object on which it differs from its derivation. */
  static List<Violation> check(
      Definitions definitions, Side side, Model model, Evaluator evaluator) {
    List<Violation> violations = new ArrayList<>();
    for (EStructuralFeature feature : definitions.held()) {
      boolean due = side == Side.TARGET && definitions.isDueInTarget(feature);
      for (EObject object : model.objects()) {
        if (!Features.conforms(object.eClass(), feature.getEContainingClass())
            || !due && !object.eIsSet(feature)) {
          continue;
        }
        Object stored =
            feature.isMany()
                ? Features.values(object, feature).stream().map(OclValues::of).toList()
                : OclValues.of(object.eGet(feature));
        Object derived = evaluator.invoke(feature, object, List.of());
        if (!(derived == null && !object.eIsSet(feature)
            || agree(feature, stored, derived, evaluator))) {
          violations.add(
              new Violation(
                  Violation.Kind.CONFORMANCE,
                  Features.name(feature),
                  object,
                  "%s is %s for %s, but its derivation gives %s"
                      .formatted(
                          Features.name(feature),
                          object.eIsSet(feature) ? OclValues.show(stored) : "not set",
                          Model.describe(object),
                          OclValues.show(derived))));
          break;
        }
      }
    }
    return violations;
  }

  private static boolean agree(
      EStructuralFeature feature, Object stored, Object derived, Evaluator evaluator) {
    if (derived instanceof Collection<?> values) {
      CollectionKind kind =
          CollectionKind.getKind(
              feature.isOrdered() && OclValues.isOrdered(OclValues.kind(values)),
              feature.isUnique());
      return OclValues.equal(evaluator.asKind(stored, kind), evaluator.asKind(derived, kind));
    }
    Object wanted = OclValues.of(typed(feature, derived));
    return wanted != OclValues.INVALID
        && (OclValues.equal(stored, wanted) || Objects.equals(stored, wanted));
  }

  /** OCL has one type of integer and one of real, and Java several. Invalid if it does not fit. */
  public static Object typed(ETypedElement member, Object value) {
    if (value instanceof JavaValues.Content content
        && member.getEType() instanceof EDataType type) {
      return XmiLiterals.read(type, content.text());
    }
    if (!(value instanceof Number number && member.getEType() instanceof EDataType type)
        || type.isInstance(value)) {
      return value;
    }
    boolean decimal = type.getInstanceClass() == BigDecimal.class && OclNumbers.isFinite(number);
    try {
      return EcoreUtil.createFromString(
          type,
          decimal
              ? OclNumbers.exact(number).stripTrailingZeros().toPlainString()
              : value.toString());
    } catch (IllegalArgumentException e) {
      return OclValues.INVALID;
    }
  }
}
