package org.tracts.ocl;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.ocl.EvaluationHaltedException;
import org.eclipse.ocl.ecore.EcoreEnvironmentFactory;
import org.eclipse.ocl.ecore.EcoreEvaluationEnvironment;
import org.eclipse.ocl.ecore.TupleType;
import org.eclipse.ocl.util.Tuple;

/**
 * The variables of one call. Eclipse also asks it for types and tuples, which must fit {@link
 * Numbers}.
 */
final class Bindings extends EcoreEvaluationEnvironment {
  Bindings() {
    super(EcoreEnvironmentFactory.INSTANCE);
  }

  @Override
  public boolean isKindOf(Object value, EClassifier type) {
    return value instanceof Number && (Operations.isReal(type) || isTypeOf(value, type))
        || super.isKindOf(value, type);
  }

  @Override
  public boolean isTypeOf(Object value, EClassifier type) {
    return value instanceof Number && (Operations.isReal(type) || Operations.isInteger(type))
        ? Numbers.isReal(value) == Operations.isReal(type)
        : super.isTypeOf(value, type);
  }

  /**
   * Calls an operation that Java implements. Eclipse takes whatever it throws for invalid, which
   * only an argument can justify.
   */
  Object invoke(EOperation operation, Object self, List<Object> arguments) {
    Class<?> owner = operation.getEContainingClass().getInstanceClass();
    Method method =
        owner != null && owner.isInstance(self) ? getJavaMethodFor(operation, self) : null;
    if (method == null) {
      throw new EvaluationHaltedException(
          "calls '" + operation.getName() + "', which has no OCL body");
    }
    try {
      return arguments.isEmpty()
          ? coerceValue(operation, method.invoke(self), true)
          : callOperation(operation, 0, self, arguments.toArray());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Eclipse's own tuple rounds a decimal part to a double when it is read. */
  @Override
  public Tuple<EOperation, EStructuralFeature> createTuple(
      EClassifier type, Map<EStructuralFeature, Object> values) {
    Map<String, Object> parts = new HashMap<>();
    values.forEach((part, value) -> parts.put(part.getName(), value));
    return new AbstractTuple<>((TupleType) type, values) {
      @Override
      protected String getName(EStructuralFeature part) {
        return part.getName();
      }

      @Override
      public Object getValue(String name) {
        return parts.get(name);
      }
    };
  }
}
