package org.tracts.io;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.ENamedElement;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.xmi.XMIResource;
import org.eclipse.emf.ecore.xmi.XMLHelper;
import org.eclipse.emf.ecore.xmi.XMLResource;
import org.eclipse.emf.ecore.xmi.impl.XMISaveImpl;
import org.tracts.builtin.BuiltIn;
import org.tracts.input.BadInputException;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.model.ModelObject;
import org.tracts.model.XmiLiterals;

/** Writes XMI that means the same to plain EMF and to a program that has no metamodel. */
final class XmiWriter extends XMISaveImpl {
  static final String OPTION_KEEP_NULL = "tracts.keepNull";

  XmiWriter(XMLHelper helper) {
    super(helper);
  }

  @Override
  protected void init(XMLResource resource, Map<?, ?> options) {
    super.init(resource, options);
    boolean keepsNull = options.containsKey(OPTION_KEEP_NULL);
    featureTable =
        new Lookup(map, extendedMetaData, elementHandler) {
          @Override
          protected int featureKind(EStructuralFeature feature) {
            int kind = super.featureKind(feature);
            if (kind != DATATYPE_SINGLE && kind != DATATYPE_SINGLE_NILLABLE) {
              return kind;
            }
            return Features.needsElement(feature)
                ? DATATYPE_ELEMENT_SINGLE
                : keepsNull ? DATATYPE_SINGLE_NILLABLE : kind;
          }
        };
  }

  @Override
  protected Object writeTopObject(EObject root) {
    requireReadable(root.eClass());
    writeSubmodels(List.of(root));
    return super.writeTopObject(root);
  }

  @Override
  public Object writeTopObjects(List<? extends EObject> roots) {
    roots.forEach(root -> requireReadable(root.eClass()));
    writeSubmodels(roots);
    return super.writeTopObjects(roots);
  }

  private static void requireReadable(ENamedElement tag) {
    if (XMIResource.XMI_TAG_NAME.equals(tag.getName())) {
      throw new BadInputException(
          Metamodel.position(tag),
          "EMF cannot read back an element called XMI, which it takes for the one around the roots; rename this");
    }
  }

  @Override
  protected void saveElement(EObject part, EStructuralFeature feature) {
    requireReadable(feature);
    super.saveElement(part, feature);
  }

  private void writeSubmodels(List<? extends EObject> roots) {
    ((XmiResource) helper.getResource())
        .submodels()
        .text(roots)
        .ifPresent(
            names -> {
              doc.add("<?" + SubmodelTags.INSTRUCTION + " " + names + "?>");
              doc.addLine();
            });
  }

  /** EMF is left to escape the text, and to declare the prefix of a qualified name. */
  @Override
  protected String getDatatypeValue(Object value, EStructuralFeature feature, boolean isAttribute) {
    return value == null || value instanceof QName
        ? super.getDatatypeValue(value, feature, isAttribute)
        : super.getDatatypeValue(
            XmiLiterals.write((EDataType) feature.getEType(), value),
            EcorePackage.Literals.ENAMED_ELEMENT__NAME,
            isAttribute);
  }

  @Override
  protected void saveDataTypeMany(EObject owner, EStructuralFeature feature) {
    requireReadable(feature);
    Features.values(owner, feature).forEach(value -> saveElement(owner, value, feature));
  }

  @Override
  protected int sameDocSingle(EObject owner, EStructuralFeature reference) {
    return form(reference, super.sameDocSingle(owner, reference));
  }

  @Override
  protected int sameDocMany(EObject owner, EStructuralFeature reference) {
    return form(reference, super.sameDocMany(owner, reference));
  }

  private static int form(EStructuralFeature reference, int usual) {
    return usual == SAME_DOC && Features.needsElement(reference) ? CROSS_DOC : usual;
  }

  /** UML2 reads the nodes and groups of an activity only from these attributes, though derived. */
  @Override
  protected void saveElementID(EObject object) {
    EClass type = object.eClass();
    if (type.getName().equals("Activity")
        && BuiltIn.UML_NAMESPACE.equals(type.getEPackage().getNsURI())) {
      saveUnion(object, "node", "ownedNode");
      saveUnion(object, "group", "ownedGroup");
    }
    super.saveElementID(object);
  }

  private void saveUnion(EObject activity, String union, String owned) {
    String parts =
        Stream.of(owned, "structuredNode")
            .map(activity.eClass()::getEStructuralFeature)
            .filter(Objects::nonNull)
            .flatMap(feature -> Features.values(activity, feature).stream())
            .map(part -> helper.getIDREF((EObject) part))
            .collect(Collectors.joining(" "));
    if (!parts.isEmpty() && activity.eClass().getEStructuralFeature(union).isTransient()) {
      doc.addAttribute(union, parts);
    }
  }

  /** The tools for Ecore and UML tell no null from a value that is not set, and write neither. */
  private static boolean isIdleNull(EObject owner, EStructuralFeature feature) {
    return feature.isUnsettable()
        && owner instanceof ModelObject
        && feature.getDefaultValue() == null
        && owner.eGet(feature, false) == null
        && BuiltIn.named(owner.eClass().getEPackage().getNsURI()).isPresent();
  }

  @Override
  protected boolean shouldSaveFeature(EObject owner, EStructuralFeature feature) {
    if (RawTypes.isErasure(owner, feature) || isIdleNull(owner, feature)) {
      return false;
    }
    return super.shouldSaveFeature(owner, feature) || isMandatoryDefault(owner, feature);
  }

  /** EMF leaves out a value that equals the default, even a mandatory one. */
  static boolean isMandatoryDefault(EObject owner, EStructuralFeature feature) {
    return feature instanceof EAttribute
        && feature.isRequired()
        && !feature.isMany()
        && !feature.isUnsettable()
        && Features.isStored(owner.eClass(), feature)
        && owner.eGet(feature) != null;
  }
}
