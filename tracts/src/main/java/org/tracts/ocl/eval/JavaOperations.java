package org.tracts.ocl.eval;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.ocl.EvaluationHaltedException;
import org.eclipse.ocl.ecore.EcoreEnvironmentFactory;
import org.eclipse.ocl.ecore.EcoreEvaluationEnvironment;
import org.eclipse.ocl.ecore.TupleType;
import org.eclipse.ocl.util.Tuple;
import org.tracts.model.Submodel;

/** The way to what Eclipse holds: Java operations and tuples. */
final class JavaOperations extends EcoreEvaluationEnvironment {
  JavaOperations() {
    super(EcoreEnvironmentFactory.INSTANCE);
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
    if (self instanceof EObject object && operation == EcorePackage.Literals.EOBJECT___ECLASS) {
      return Submodel.declared(object.eClass());
    }
    if (self instanceof EObject whole
        && operation == EcorePackage.Literals.EOBJECT___EALL_CONTENTS) {
      List<EObject> parts = new ArrayList<>();
      whole.eAllContents().forEachRemaining(parts::add);
      return parts;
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
  static Tuple<EOperation, EStructuralFeature> tuple(EClassifier type, Map<String, Object> parts) {
    Map<EStructuralFeature, Object> values = new HashMap<>();
    parts.forEach(
        (name, value) -> values.put(((TupleType) type).getEStructuralFeature(name), value));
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
