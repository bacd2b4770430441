package org.tracts.judge;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.emf.common.notify.NotificationChain;
import org.eclipse.emf.common.util.ECollections;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EStructuralFeature.Internal.DynamicValueHolder;
import org.eclipse.emf.ecore.EStructuralFeature.Internal.SettingDelegate;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.util.BasicSettingDelegate;
import org.eclipse.ocl.expressions.CollectionKind;
import org.tracts.io.XmiResource;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.model.Submodel;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.eval.Evaluator;
import org.tracts.tract.Tract;

/** Lets a transformation read the derived features, and call the operations, that OCL defines. */
public final class Derivations {
  private final Definitions definitions;
  private final List<Submodel> submodels;

  private Derivations(Definitions definitions, List<Submodel> submodels) {
    this.definitions = definitions;
    this.submodels = submodels;
  }

  /**
   * From now on EMF answers {@code eGet} and {@code eInvoke} on the tract's metamodels from their
   * definitions. This is for the process that runs the transformation: the judge needs none of it.
   */
  public static void install(Tract tract) {
    List<Metamodel> sides =
        Stream.concat(Stream.of(tract.source()), tract.target().stream())
            .map(side -> side.metamodel())
            .toList();
    Derivations derivations =
        new Derivations(
            tract.definitions(),
            sides.stream().flatMap(side -> side.submodels().stream()).toList());
    sides.stream()
        .flatMap(side -> side.classes().stream())
        .distinct()
        .forEach(type -> derivations.install(type, tract.source().metamodel().contains(type)));
  }

  private void install(EClass type, boolean inSource) {
    for (EStructuralFeature feature : type.getEStructuralFeatures()) {
      EStructuralFeature.Internal internal = (EStructuralFeature.Internal) feature;
      if (definitions.held().contains(feature) && !feature.isTransient()) {
        // To a transformation it is a feature like any other, which a copy takes along.
        feature.setDerived(false);
        if (inSource) {
          internal.setSettingDelegate(new StoredOrComputed(feature, internal.getSettingDelegate()));
        }
      } else if (definitions.defines(feature)) {
        internal.setSettingDelegate(new Computed(feature));
      }
    }
    for (EOperation operation : type.getEOperations()) {
      if (definitions.defines(operation)) {
        ((EOperation.Internal) operation)
            .setInvocationDelegate(
                (owner, arguments) ->
                    defined(
                        operation,
                        owner,
                        arguments == null
                            ? List.of()
                            : arguments.stream().map(OclValues::of).toList()));
      }
    }
  }

  private Object defined(ETypedElement member, EObject owner, List<Object> arguments) {
    Object value = evaluate(member, owner, arguments);
    if (value == OclValues.INVALID) {
      throw new IllegalStateException(
          "the OCL that defines '"
              + member.getName()
              + "' is invalid for "
              + Model.describe(owner));
    }
    return value;
  }

  private Object evaluate(ETypedElement member, EObject owner, List<Object> arguments) {
    return SubmodelView.read(owner, submodels, () -> invoke(member, owner, arguments));
  }

  private Object invoke(ETypedElement member, EObject owner, List<Object> arguments) {
    Evaluator evaluator = SharedEvaluator.of(definitions, owner);
    synchronized (evaluator) {
      Object value = evaluator.invoke(member, owner, arguments);
      if (!(value instanceof Collection<?> && member.isMany())) {
        return StoredValues.typed(member, value);
      }
      List<Object> values =
          ((List<?>) evaluator.asKind(value, CollectionKind.SEQUENCE_LITERAL))
              .stream().map(element -> StoredValues.typed(member, element)).toList();
      return values.contains(OclValues.INVALID)
          ? OclValues.INVALID
          : ECollections.unmodifiableEList(values);
    }
  }

  private final class Computed extends BasicSettingDelegate.Stateless {
    Computed(EStructuralFeature feature) {
      super(feature);
    }

    /** The derivation may be that of a subclass alone. */
    @Override
    protected Object get(InternalEObject owner, boolean resolve, boolean coreType) {
      if (definitions
          .resolve(eStructuralFeature, SubmodelView.read(owner, submodels, owner::eClass))
          .isEmpty()) {
        return eStructuralFeature.isMany()
            ? ECollections.emptyEList()
            : eStructuralFeature.getDefaultValue();
      }
      return defined(eStructuralFeature, owner, List.of());
    }

    @Override
    protected boolean isSet(InternalEObject owner) {
      return false;
    }

    /** Its opposite may be stored, and then tells it of links that it need not keep. */
    @Override
    protected NotificationChain inverseAdd(
        InternalEObject owner, InternalEObject other, NotificationChain pending) {
      return pending;
    }

    @Override
    protected NotificationChain inverseRemove(
        InternalEObject owner, InternalEObject other, NotificationChain pending) {
      return pending;
    }
  }

  /** A source file may leave the value out, and then reads as the judge reads it. */
  private final class StoredOrComputed extends BasicSettingDelegate {
    private final SettingDelegate stored;

    StoredOrComputed(EStructuralFeature feature, SettingDelegate stored) {
      super(feature);
      this.stored = stored;
    }

    @Override
    public Object dynamicGet(
        InternalEObject owner,
        DynamicValueHolder values,
        int id,
        boolean resolve,
        boolean coreType) {
      Object computed =
          stored.dynamicIsSet(owner, values, id)
              ? null
              : evaluate(eStructuralFeature, owner, List.of());
      return OclValues.isUndefined(computed)
          ? stored.dynamicGet(owner, values, id, resolve, coreType)
          : computed;
    }

    @Override
    public boolean dynamicIsSet(InternalEObject owner, DynamicValueHolder values, int id) {
      return stored.dynamicIsSet(owner, values, id)
          || isRead(owner)
              && !OclValues.isUndefined(evaluate(eStructuralFeature, owner, List.of()));
    }

    /** Only an object that a file gave has a value to copy; a new one must be given its own. */
    private boolean isRead(EObject owner) {
      return owner.eResource() instanceof XmiResource file && file.position(owner).line() > 0;
    }

    @Override
    public void dynamicSet(InternalEObject owner, DynamicValueHolder values, int id, Object value) {
      stored.dynamicSet(owner, values, id, value);
    }

    @Override
    public void dynamicUnset(InternalEObject owner, DynamicValueHolder values, int id) {
      stored.dynamicUnset(owner, values, id);
    }

    @Override
    public NotificationChain dynamicInverseAdd(
        InternalEObject owner,
        DynamicValueHolder values,
        int id,
        InternalEObject other,
        NotificationChain pending) {
      return stored.dynamicInverseAdd(owner, values, id, other, pending);
    }

    @Override
    public NotificationChain dynamicInverseRemove(
        InternalEObject owner,
        DynamicValueHolder values,
        int id,
        InternalEObject other,
        NotificationChain pending) {
      return stored.dynamicInverseRemove(owner, values, id, other, pending);
    }

    @Override
    public EStructuralFeature.Setting dynamicSetting(
        InternalEObject owner, DynamicValueHolder values, int id) {
      return stored.dynamicSetting(owner, values, id);
    }
  }
}
