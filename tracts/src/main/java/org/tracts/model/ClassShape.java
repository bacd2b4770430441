package org.tracts.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import javax.xml.namespace.QName;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.impl.EClassImpl;
import org.eclipse.emf.ecore.impl.EPackageImpl;
import org.eclipse.emf.ecore.util.FeatureMapUtil;
import org.eclipse.emf.ecore.xmi.XMIResource;
import org.tracts.builtin.BuiltIn;
import org.tracts.collect.Lists;

/**
 * The features of a class that each walk or check has to look at. EMF works that out anew for every
 * object, which takes longer than the looking. Threads may share it.
 */
final class ClassShape {
  private static final EStructuralFeature[] NONE = {};
  private static final int SCANNED = 12;

  private final EClass[] kinds;

  final List<EStructuralFeature> features;

  /** The same, each at its ID. */
  final EStructuralFeature[] byId;

  /** With a feature map, any feature's values may stand in it, and all is left to EMF. */
  final boolean hasFeatureMap;

  final EStructuralFeature[] containments;
  final EStructuralFeature[] crossReferences;

  /** Those whose multiplicity some number of values would break. */
  final EStructuralFeature[] bounded;

  final EAttribute[] attributes;

  /** For each of those, whether it holds one value, which may be any instance of its type. */
  final boolean[] plain;

  final EReference[] paired;
  final boolean hasKeys;

  /**
   * Whether it has a list of values, a type argument or a facet, of which EMF checks too little.
   */
  final boolean hasOwnChecks;

  /** As {@link ModelFactory#plainFeatures} has them. */
  final EStructuralFeature[] plainFeatures;

  ClassShape(EClass type) {
    kinds = Lists.concat(List.of(type), type.getEAllSuperTypes()).toArray(EClass[]::new);
    features = type.getEAllStructuralFeatures();
    byId = features.toArray(NONE);
    EClassImpl.FeatureSubsetSupplier subsets = (EClassImpl.FeatureSubsetSupplier) features;
    hasFeatureMap = features.stream().anyMatch(FeatureMapUtil::isFeatureMap);
    containments = Objects.requireNonNullElse(subsets.containments(), NONE);
    crossReferences = Objects.requireNonNullElse(subsets.crossReferences(), NONE);
    bounded =
        features.stream()
            .filter(feature -> feature.isRequired() || feature.getUpperBound() > 1)
            .toArray(EStructuralFeature[]::new);
    attributes = type.getEAllAttributes().toArray(EAttribute[]::new);
    plain = new boolean[attributes.length];
    for (int i = 0; i < plain.length; i++) {
      plain[i] = !attributes[i].isMany() && isPlain(attributes[i].getEAttributeType());
    }
    paired =
        type.getEAllReferences().stream()
            .filter(reference -> reference.isResolveProxies() && reference.getEOpposite() != null)
            .toArray(EReference[]::new);
    hasKeys =
        type.getEAllReferences().stream()
            .anyMatch(
                reference ->
                    !reference.getEKeys().isEmpty()
                        || Features.isMapEntry(reference.getEReferenceType()));
    hasOwnChecks =
        IntStream.range(0, plain.length).anyMatch(i -> !plain[i])
            || features.stream().anyMatch(Features::isGeneric);
    plainFeatures = hasFeatureMap ? null : plainFeatures(type);
  }

  /**
   * The feature's ID; -1 if that takes EMF's search. Asking a feature costs as much as a short
   * scan.
   */
  int idOf(EStructuralFeature feature) {
    if (byId.length > SCANNED) {
      int id = feature.getFeatureID();
      return id >= 0 && id < byId.length && byId[id] == feature ? id : -1;
    }
    int id = byId.length - 1;
    while (id >= 0 && byId[id] != feature) {
      id--;
    }
    return id;
  }

  /** Whether the class is this one, or extends it. */
  boolean isKindOf(EClass type) {
    for (EClass kind : kinds) {
      if (kind == type) {
        return true;
      }
    }
    return false;
  }

  private static EStructuralFeature[] plainFeatures(EClass type) {
    boolean plain =
        ModelFactory.isPlainName(type.getName())
            && !type.getName().equals(XMIResource.XMI_TAG_NAME)
            && !Features.isMapEntry(type)
            && !ModelFactory.isFromSchema(type.getEPackage())
            && BuiltIn.named(type.getEPackage().getNsURI()).isEmpty();
    List<EStructuralFeature> written = new ArrayList<>();
    for (EStructuralFeature feature : type.getEAllStructuralFeatures()) {
      String name = feature.getName();
      plain &= type.getEStructuralFeature(name) == feature;
      // EMF takes any element called XMI for the one around the roots.
      plain &= !Features.needsElement(feature) && !name.equals(XMIResource.XMI_TAG_NAME);
      EReference opposite = feature instanceof EReference link ? link.getEOpposite() : null;
      if (!feature.isTransient() && (opposite == null || !opposite.isContainment())) {
        written.add(feature);
        plain &= ModelFactory.isPlainName(name) && feature.isChangeable() && !feature.isDerived();
        plain &= !Features.isGeneric(feature) && (opposite == null || !opposite.isDerived());
        plain &=
            !(feature.getEType() instanceof EDataType data)
                || data.isSerializable() && data.getInstanceClass() != QName.class;
      }
    }
    return plain ? written.toArray(NONE) : null;
  }

  /** Null unless the object is of a metamodel that was read from a file. */
  static ClassShape of(EObject object) {
    return object instanceof ModelObject own ? own.shape() : null;
  }

  /** Whether neither a facet nor a generated validator can object to an instance. */
  private static boolean isPlain(EDataType type) {
    return type.getEPackage() == EcorePackage.eINSTANCE
        || type.getEPackage().getClass() == EPackageImpl.class && !SchemaTypes.isDerived(type);
  }
}
