package org.tracts.judge;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.ECollections;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.ocl.expressions.CollectionKind;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Evaluator;
import org.tracts.ocl.Values;
import org.tracts.tract.Contract;
import org.tracts.tract.Tract;

/** Lets a transformation read the derived features, and call the operations, that OCL defines. */
public final class Derivations {
  private Derivations() {}

  /**
   * From now on EMF answers {@code eGet} and {@code eInvoke} on the tract's metamodels from their
   * definitions. This is for the process that runs the transformation: the judge needs none of it.
   */
  public static void install(Tract tract) {
    Definitions definitions = tract.definitions();
    List<Metamodel> metamodels =
        Stream.concat(Stream.of(tract.source()), tract.target().stream())
            .map(Contract::metamodel)
            .toList();
    for (EClass type :
        metamodels.stream().flatMap(metamodel -> metamodel.classes().stream()).toList()) {
      for (EStructuralFeature feature : type.getEStructuralFeatures()) {
        if (definitions.defines(feature)) {
          ((EStructuralFeature.Internal) feature)
              .setSettingDelegate(
                  new org.eclipse.emf.ecore.util.BasicSettingDelegate.Stateless(feature) {
                    @Override
                    protected Object get(InternalEObject owner, boolean resolve, boolean coreType) {
                      return evaluate(definitions, feature, owner, List.of());
                    }

                    @Override
                    protected boolean isSet(InternalEObject owner) {
                      return false;
                    }
                  });
        }
      }
      for (EOperation operation : type.getEOperations()) {
        if (definitions.defines(operation)) {
          ((EOperation.Internal) operation)
              .setInvocationDelegate(
                  (owner, arguments) ->
                      evaluate(
                          definitions,
                          operation,
                          owner,
                          arguments == null
                              ? List.of()
                              : arguments.stream().map(Values::of).toList()));
        }
      }
    }
  }

  private static Object evaluate(
      Definitions definitions, ETypedElement member, EObject owner, List<Object> arguments) {
    Evaluator evaluator = SharedEvaluator.of(definitions, owner);
    synchronized (evaluator) {
      Object value = evaluator.invoke(member, owner, arguments);
      if (value == Values.INVALID) {
        throw new IllegalStateException(
            "the OCL that defines '"
                + member.getName()
                + "' is invalid for "
                + Model.describe(owner));
      }
      if (value instanceof Collection<?> && member.isMany()) {
        return ECollections.unmodifiableEList(
            ((List<?>) evaluator.asKind(value, CollectionKind.SEQUENCE_LITERAL))
                .stream().map(v -> typed(member, v)).toList());
      }
      return typed(member, value);
    }
  }

  /** OCL has one type of integer and one of real, and Java several. */
  private static Object typed(ETypedElement member, Object value) {
    return value instanceof Number
            && member.getEType() instanceof EDataType type
            && !type.isInstance(value)
        ? EcoreUtil.createFromString(type, value.toString())
        : value;
  }
}
