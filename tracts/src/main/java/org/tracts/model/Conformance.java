package org.tracts.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.emf.common.util.BasicDiagnostic;
import org.eclipse.emf.common.util.Diagnostic;
import org.eclipse.emf.common.util.DiagnosticChain;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EValidator;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.Diagnostician;
import org.eclipse.emf.ecore.util.EObjectValidator;
import org.tracts.collect.ArraySet;
import org.tracts.collect.Lists;

/**
 * Whether a model conforms to its metamodel: by what its reader noticed, by EMF's validator, and by
 * what that leaves out, which is type arguments and the uniqueness of values.
 */
public final class Conformance {
  /**
   * One complaint.
   *
   * @param place what is broken, the same for every model with this fault: {@code Class.feature},
   *     or a class
   * @param multiplicity the feature, if the fault is its lower or upper bound
   */
  public record Fault(
      EObject object, String place, Optional<EStructuralFeature> multiplicity, String message) {}

  private Conformance() {}

  /** The faults, leaving out the multiplicities of features that no file can give a value. */
  public static List<Fault> check(Model model) {
    Validator validator = new Validator();
    BasicDiagnostic chain = new BasicDiagnostic();
    Map<Object, Object> context = validator.createDefaultContext();
    List<Fault> faults = new ArrayList<>();
    for (Resource home : new ArraySet<>(Lists.map(model.roots(), EObject::eResource))) {
      if (home instanceof ModelResource file) {
        faults.addAll(file.flaws());
      }
    }
    ReaderDefects defects = new ReaderDefects();
    SubmodelConformance submodels = new SubmodelConformance();
    for (EObject object : model.objects()) {
      validator.validate(object, chain, context);
      submodels.check(object, defects);
      ClassShape shape = ClassShape.of(object);
      if (shape == null || shape.hasOwnChecks) {
        for (EStructuralFeature feature : object.eClass().getEAllStructuralFeatures()) {
          checkValues(object, feature, defects);
          validator.checkDefault(object, feature, defects);
        }
      }
    }
    faults.addAll(defects.faults());
    for (Diagnostic diagnostic : chain.getChildren()) {
      if (diagnostic.getSeverity() >= Diagnostic.ERROR) {
        fault(diagnostic).ifPresent(faults::add);
      }
    }
    return faults;
  }

  private static void checkValues(
      EObject object, EStructuralFeature feature, ReaderDefects defects) {
    boolean list = feature instanceof EAttribute && feature.isMany();
    boolean unique = list && feature.isUnique();
    if (!list && !Features.isGeneric(feature) || !Features.isStored(object.eClass(), feature)) {
      return;
    }
    Set<Object> seen = new HashSet<>();
    for (Object value : Features.values(object, feature)) {
      if (feature instanceof EReference reference) {
        if (!Features.mayHold(object, reference, (EObject) value)) {
          defects.wrongClass(object, reference, (EObject) value);
        }
        continue;
      }
      EDataType type = Features.dataType(object.eClass(), (EAttribute) feature);
      if (value == null
          ? type.getInstanceClass() != null && type.getInstanceClass().isPrimitive()
          : !type.isInstance(value)) {
        defects.add(
            object, feature, "has the value '" + value + "', which is no " + type.getName());
      } else if (unique && !seen.add(JavaValues.key(value))) {
        defects.add(
            object, feature, "is unique, and lists '" + XmiLiterals.write(type, value) + "' twice");
      }
    }
  }

  private static Optional<Fault> fault(Diagnostic diagnostic) {
    List<?> data = diagnostic.getData();
    EObject object = (EObject) data.get(0);
    if (data.size() < 2 || !(data.get(1) instanceof EStructuralFeature feature)) {
      return Optional.of(
          new Fault(object, object.eClass().getName(), Optional.empty(), diagnostic.getMessage()));
    }
    boolean multiplicity =
        EObjectValidator.DIAGNOSTIC_SOURCE.equals(diagnostic.getSource())
            && diagnostic.getCode() == EObjectValidator.EOBJECT__EVERY_MULTIPCITY_CONFORMS;
    return multiplicity && !Features.isStored(object.eClass(), feature)
        ? Optional.empty()
        : Optional.of(
            new Fault(
                object,
                Features.name(feature),
                Optional.of(feature).filter(f -> multiplicity),
                diagnostic.getMessage()
                    + diagnostic.getChildren().stream()
                        .findFirst()
                        .map(cause -> ": " + cause.getMessage())
                        .orElse("")));
  }

  private static final class Validator extends Diagnostician {
    private static final EValidator OBJECTS = new ObjectValidator();

    private final Map<EDataType, Facets> facets = new HashMap<>();

    /** EMF passes over a mandatory number at its default, which it takes as not set. */
    void checkDefault(EObject object, EStructuralFeature feature, ReaderDefects defects) {
      if (feature.isRequired()
          && feature.getEType() instanceof EDataType type
          && !feature.isUnsettable()
          && feature.getDefaultValue() instanceof Number number
          && Features.isStored(object.eClass(), feature)
          && !object.eIsSet(feature)) {
        facets
            .computeIfAbsent(type, Facets::new)
            .unmetBy(number)
            .ifPresent(
                demand ->
                    defects.add(
                        object, feature, "has a bad value: '" + number + "' must " + demand));
      }
    }

    /** A validator that was generated for the type's package is left to do its work. */
    @Override
    protected boolean doValidate(
        EValidator validator,
        EDataType type,
        Object value,
        DiagnosticChain diagnostics,
        Map<Object, Object> context) {
      if (validator != EObjectValidator.INSTANCE || !type.isInstance(value)) {
        return super.doValidate(validator, type, value, diagnostics, context);
      }
      Optional<String> unmet = facets.computeIfAbsent(type, Facets::new).unmetBy(value);
      if (unmet.isPresent() && diagnostics != null) {
        String message = "'" + XmiLiterals.write(type, value) + "' must " + unmet.get();
        diagnostics.add(
            new BasicDiagnostic(
                Diagnostic.ERROR, EObjectValidator.DIAGNOSTIC_SOURCE, 0, message, null));
      }
      return unmet.isEmpty();
    }

    /** Objects here are dynamic even where their class extends one of Ecore's. */
    @Override
    protected boolean doValidate(
        EValidator validator,
        EClass type,
        EObject object,
        DiagnosticChain diagnostics,
        Map<Object, Object> context) {
      return super.doValidate(OBJECTS, object.eClass(), object, diagnostics, context);
    }

    @Override
    public String getObjectLabel(EObject object) {
      return Model.describe(object);
    }

    /** The caller walks the model, which keeps a deep one off the stack. */
    @Override
    protected boolean doValidateContents(
        EObject object, DiagnosticChain diagnostics, Map<Object, Object> context) {
      return true;
    }
  }
}
