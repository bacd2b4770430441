package org.tracts.atl;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.value.AtlValues;
import org.tracts.atl.value.EnumValue;
import org.tracts.atl.value.EvaluationFault;
import org.tracts.atl.value.Undefined;

/** EMFTVM's meaning of those constructs that hardly any module can do without. */
final class EmftvmMeaning {
  private EmftvmMeaning() {}

  /** The left operand after which the right one is not evaluated. */
  static Optional<Boolean> decisiveOperand(String operator) {
    return operator.matches("and|or|implies")
        ? Optional.of(operator.equals("or"))
        : Optional.empty();
  }

  /** {@code exists}, {@code forAll} or {@code any}, which stop once they have their answer. */
  static Node search(String name, Node source, int slot, Node body) {
    boolean wanted = !name.equals("forAll");
    boolean isAny = name.equals("any");
    return frame -> {
      for (Object element : AtlValues.collection(source.eval(frame))) {
        frame.run.steps.spend(1);
        frame.slots[slot] = element;
        if (AtlValues.bool(body.eval(frame)) == wanted) {
          return isAny ? element : wanted;
        }
      }
      return isAny ? Undefined.VALUE : !wanted;
    };
  }

  /** One of the standard library, given what it does on EMFVM. */
  static Invocable operation(String name, Invocable usual) {
    return (run, self, arguments) -> {
      Object other = arguments.length == 0 ? self : arguments[0];
      if (name.equals("=") && self instanceof Number) {
        return self.equals(other);
      } else if (self instanceof Boolean
          && other == Undefined.VALUE
          && name.matches("and|or|implies")) {
        return other;
      } else if (name.equals("toString") && self instanceof EnumValue) {
        return "#" + self;
      } else if (self instanceof Integer && name.matches("floor|round")) {
        throw failure("an Integer has no " + name + "()");
      } else if (self instanceof String
          && (name.matches("\\+|concat") && !(other instanceof String) || name.matches("[<>]=?"))) {
        throw failure("a String has no '" + name + "' that takes " + AtlValues.describe(other));
      } else if (name.matches("first|last") && AtlValues.collection(self).isEmpty()) {
        throw failure("an empty collection has no " + name + "()");
      }
      Object result = usual.call(run, self, arguments);
      if (name.equals("resolveTemp") && result == Undefined.VALUE) {
        throw failure("resolveTemp must find its element");
      }
      if (name.equals("toString") && self instanceof List) {
        return ((String) result).replaceFirst(" ", "");
      }
      return name.startsWith("allInstances")
          ? new ArrayList<>(AtlValues.collection(result))
          : result;
    };
  }

  /** The value of a binding, which EMFTVM neither wraps, unwraps, flattens nor widens. */
  static Node bound(Optional<EStructuralFeature> feature, Node node) {
    return feature.isEmpty() ? node : frame -> checked(feature.get(), node.eval(frame));
  }

  private static Object checked(EStructuralFeature feature, Object value) {
    boolean several = value instanceof Collection;
    if (several != feature.isMany()) {
      throw misfit(feature, value);
    }
    Class<?> type = feature.getEType().getInstanceClass();
    boolean isReal = type == double.class || type == Double.class;
    boolean isFloat = type == float.class || type == Float.class;
    for (Object one : several ? (Collection<?>) value : List.of(value)) {
      if (several && (one instanceof Collection || one == Undefined.VALUE)
          || one instanceof Integer && (isReal || isFloat)
          || one instanceof Double && isFloat
          || one instanceof String && feature.getEType() instanceof EEnum) {
        throw misfit(feature, one);
      }
    }
    return value;
  }

  private static EvaluationFault misfit(EStructuralFeature feature, Object value) {
    return failure("'" + feature.getName() + "' cannot be given " + AtlValues.describe(value));
  }

  private static EvaluationFault failure(String reason) {
    return new EvaluationFault("on EMFTVM, " + reason);
  }
}
