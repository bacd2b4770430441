package org.tracts.model;

import java.util.AbstractList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.AbstractEList;
import org.eclipse.emf.common.util.EList;
import org.eclipse.emf.ecore.EAnnotation;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EGenericType;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.util.ExtendedMetaData;
import org.eclipse.emf.ecore.util.FeatureMapUtil;
import org.eclipse.emf.ecore.util.InternalEList;
import org.eclipse.emf.ecore.xmi.XMLResource;
import org.tracts.collect.Lists;

/** What a structural feature means for a stored model. */
public final class Features {
  private static final Pattern XML_NAME =
      Pattern.compile("[\\p{L}_&&[^ªµº]][\\p{L}\\p{M}\\p{Nd}_.\\-&&[^ªµº]]*");

  private static final String NARROWED = "tracts:narrowed";
  private static final String SUBSETS = "tracts:subsets";

  private Features() {}

  /** Notes that each entry of one stored reference is also one of another. */
  public static void addSuperset(EReference subset, EReference superset) {
    EcoreUtil.setAnnotation(subset, SUBSETS, superset.getName(), "");
    subset.getEAnnotation(SUBSETS).getReferences().add(superset);
  }

  public static List<EObject> supersets(EReference subset) {
    EAnnotation note = subset.getEAnnotation(SUBSETS);
    return note == null ? List.of() : note.getReferences();
  }

  /** On objects of one class, lets a reference point only to a subclass of its type. */
  public static void narrow(EReference reference, String owner, String target) {
    EcoreUtil.setAnnotation(reference, NARROWED, owner, target);
  }

  /** Whether XMI can write a class or a feature of this name. */
  public static boolean isXmlName(String name) {
    return XML_NAME.matcher(name).matches();
  }

  public static String name(EStructuralFeature feature) {
    return feature.getEContainingClass().getName() + "." + feature.getName();
  }

  /**
   * Whether a model file can give this feature a value on objects of the class. It cannot where the
   * feature is computed, read-only, or hidden by another of the same name.
   */
  public static boolean isStored(EClass type, EStructuralFeature feature) {
    if (feature instanceof EReference reference && reference.getEOpposite() != null) {
      EReference opposite = reference.getEOpposite();
      if (reference.isContainer()) {
        return isWritten(opposite);
      }
      if (!reference.isContainment() && isWritten(opposite) && !reference.isDerived()) {
        return true;
      }
    }
    return isWritten(feature) && type.getEStructuralFeature(feature.getName()) == feature;
  }

  /** Whether the feature's own values go into a file, directly or through a feature map. */
  public static boolean isWritten(EStructuralFeature feature) {
    if (FeatureMapUtil.isFeatureMap(feature)
        || !feature.isChangeable()
        || feature.getUpperBound() == 0) {
      return false;
    }
    if (feature.isDerived() || feature.isTransient()) {
      EStructuralFeature map = featureMap(feature);
      return map != null && (!map.isTransient() || featureMap(map) != null);
    }
    return true;
  }

  private static EStructuralFeature featureMap(EStructuralFeature feature) {
    if (feature.getEAnnotation(ExtendedMetaData.ANNOTATION_URI) == null || !feature.isDerived()) {
      return null;
    }
    EStructuralFeature group = ExtendedMetaData.INSTANCE.getGroup(feature);
    return group != null
        ? group
        : ExtendedMetaData.INSTANCE.getMixedFeature(feature.getEContainingClass());
  }

  public static List<EStructuralFeature> stored(EClass type) {
    return Lists.filter(type.getEAllStructuralFeatures(), feature -> isStored(type, feature));
  }

  /** Whether an object of class {@code type} may stand where {@code wanted} is declared. */
  public static boolean conforms(EClass type, EClass wanted) {
    return wanted == EcorePackage.Literals.EOBJECT || wanted.isSuperTypeOf(type);
  }

  /**
   * Whether a reference on objects of one concrete class may point to those of another, by the
   * types and type arguments of both its ends.
   */
  public static boolean mayLink(EClass owner, EReference reference, EClass target) {
    EReference opposite = reference.getEOpposite();
    return accepts(owner, reference, target)
        && (opposite == null
            || opposite.getEContainingClass().isSuperTypeOf(target)
                && accepts(target, opposite, owner));
  }

  /** The same for objects. A proxy has only the class that the reference declares. */
  public static boolean mayHold(EObject owner, EReference reference, EObject target) {
    EReference opposite = reference.getEOpposite();
    return target.eIsProxy()
        ? conforms(target.eClass(), reference.getEReferenceType())
            && (opposite == null || target.eClass().getFeatureID(opposite) >= 0)
        : mayLink(owner.eClass(), reference, target.eClass());
  }

  /** The same by the type of this end alone. */
  public static boolean accepts(EClass owner, EReference reference, EClass target) {
    return !Submodel.separates(owner, reference, target)
        && fitsType(Submodel.declared(owner), reference, Submodel.declared(target));
  }

  private static boolean fitsType(EClass owner, EReference reference, EClass target) {
    // If an annotation were drawn with contents, any object could be a part and none a root.
    // One inside another has a path that EMF writes without escaping it.
    if (reference == EcorePackage.Literals.EANNOTATION__CONTENTS
        || owner == EcorePackage.Literals.EANNOTATION && target == owner
        || !conforms(target, reference.getEReferenceType())) {
      return false;
    }
    String narrowed = EcoreUtil.getAnnotation(reference, NARROWED, owner.getName());
    if (narrowed != null) {
      return conforms(target, (EClass) owner.getEPackage().getEClassifier(narrowed));
    }
    if (!isGeneric(reference)) {
      return true;
    }
    // EMF builds the types that it compares, and enters them in their parameters, without a lock.
    synchronized (Features.class) {
      return fits(target, owner.getFeatureType(reference));
    }
  }

  /**
   * A class with parameters of its own fits any arguments; the loader adds invariants for those.
   */
  private static boolean fits(EClass type, EGenericType wanted) {
    if (wanted.getETypeParameter() != null) {
      return wanted.getETypeParameter().getEBounds().stream().allMatch(bound -> fits(type, bound));
    }
    return !(wanted.getERawType() instanceof EClass raw)
        || conforms(type, raw)
            && (wanted.getETypeArguments().isEmpty()
                || !type.getETypeParameters().isEmpty()
                || wanted.isInstance(new ModelObject(type)));
  }

  /** Whether the feature's type is a type parameter, or has type arguments. */
  public static boolean isGeneric(EStructuralFeature feature) {
    EGenericType type = feature.getEGenericType();
    return type.getETypeParameter() != null || !type.getETypeArguments().isEmpty();
  }

  /** The attribute's type on a class, whose supertypes may give it as a type argument. */
  public static EDataType dataType(EClass owner, EAttribute attribute) {
    if (attribute.getEGenericType().getETypeParameter() == null) {
      return attribute.getEAttributeType();
    }
    synchronized (Features.class) {
      return Submodel.declared(owner).getFeatureType(attribute).getERawType()
              instanceof EDataType argument
          ? argument
          : attribute.getEAttributeType();
    }
  }

  /** Whether the reference may list one object several times. */
  public static boolean mayRepeat(EReference reference) {
    return reference.isMany() && !reference.isUnique() && !reference.isContainment();
  }

  /** The features that must differ between the entries of a reference: its keys, or a map's. */
  public static List<EStructuralFeature> keys(EReference reference) {
    EClass type = reference.getEReferenceType();
    return isMapEntry(type) && reference.isContainment()
        ? Stream.ofNullable(type.getEStructuralFeature("key")).toList()
        : List.copyOf(reference.getEKeys());
  }

  public static boolean isMapEntry(EClass type) {
    return "java.util.Map$Entry".equals(type.getInstanceClassName());
  }

  /** The feature's values as a list, whether it holds one or many. */
  public static List<?> values(EObject object, EStructuralFeature feature) {
    Object value = object.eGet(feature);
    if (feature.isMany()) {
      return value instanceof AbstractList<?> list ? list : (List<?>) value;
    }
    return value == null ? List.of() : List.of(value);
  }

  /** The same without following a link into another file. */
  public static List<?> unresolvedValues(EObject object, EStructuralFeature feature) {
    Object value = object.eGet(feature, false);
    return value instanceof InternalEList<?> list
        ? list.basicList()
        : Stream.ofNullable(value).toList();
  }

  /** The live list of a many-valued feature. */
  @SuppressWarnings("unchecked") // EMF types the lists of dynamic objects by their feature only
  public static EList<Object> list(EObject object, EStructuralFeature feature) {
    return (EList<Object>) object.eGet(feature);
  }

  /** As an XML attribute, EMF would take it for a link to another file, or for a namespace. */
  public static boolean needsElement(EStructuralFeature feature) {
    return feature.getName().equals(XMLResource.HREF)
        || feature.getName().startsWith(XMLResource.XML_NS);
  }

  /** Adds a value to a list without a search for it. */
  @SuppressWarnings("unchecked") // as above
  public static void append(EObject object, EStructuralFeature feature, Object value) {
    Object held = object.eGet(feature);
    // A cast to a class is far quicker than one to an interface.
    if (held instanceof AbstractEList<?> list) {
      ((AbstractEList<Object>) list).addUnique(value);
    } else {
      ((InternalEList<Object>) held).addUnique(value);
    }
  }

  /** Whether the feature is one of the object's class. */
  public static boolean has(EObject object, EStructuralFeature feature) {
    return object instanceof ModelObject own && own.slot(feature) >= 0
        || object.eClass().getFeatureID(feature) >= 0;
  }
}
