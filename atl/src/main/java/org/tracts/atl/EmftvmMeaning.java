package org.tracts.atl;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.diagnostic.Diagnostic;
import org.tracts.atl.model.AtlModels;
import org.tracts.atl.value.AtlValues;
import org.tracts.atl.value.BuiltinType;
import org.tracts.atl.value.EnumValue;
import org.tracts.atl.value.EvaluationFault;
import org.tracts.atl.value.TypeValue;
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
      if (!name.startsWith("allInstances")) {
        return result;
      }
      List<Object> instances = new ArrayList<>(AtlValues.collection(result));
      if (arguments.length > 0 && run.models().isOutput(AtlValues.string(other))) {
        throw failure("allInstancesFrom() cannot read an output model");
      }
      instances.removeIf(one -> run.models().isInOutput((EObject) one));
      return instances;
    };
  }

  static void requireReadable(AtlModels models, EObject object, String feature) {
    if (models.isInOutput(object)) {
      throw failure("'" + feature + "' cannot be read from an object of an output model");
    }
  }

  /** An operation helper, which EMFTVM finds only for arguments of the types that it declares. */
  static Invocable typed(Helper helper, TypeResolver types, Invocable operation) {
    String name = helper.name().text();
    List<Predicate<Object>> tests =
        helper.parameters().stream().map(parameter -> test(parameter.type(), types)).toList();
    return (run, self, arguments) -> {
      if (arguments.length != tests.size()) {
        throw failure(Lint.wrongArity(name, tests.size(), arguments.length));
      }
      for (int i = 0; i < arguments.length; i++) {
        if (!tests.get(i).test(arguments[i])) {
          throw failure(
              "the parameter '%s' of '%s' takes only its declared type, not %s"
                  .formatted(
                      helper.parameters().get(i).name().text(),
                      name,
                      AtlValues.describe(arguments[i])));
        }
      }
      return operation.call(run, self, arguments);
    };
  }

  private static Predicate<Object> test(TypeName type, TypeResolver types) {
    if (type instanceof TypeName.OfModel named) {
      Optional<EClassifier> declared = types.classifier(named, Diagnostic.Severity.ERROR);
      return value ->
          declared.orElseThrow() instanceof EEnum
              ? value instanceof EnumValue
              : declared.orElseThrow().isInstance(value);
    }
    TypeValue declared = new TypeValue(BuiltinType.named(((TypeName.BuiltIn) type).name()), false);
    return value ->
        declared.kind() == BuiltinType.TYPE
            ? value instanceof EClass
            : TypeValue.of(value).conformsTo(declared);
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
