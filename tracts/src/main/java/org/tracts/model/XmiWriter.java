package org.tracts.model;

import java.util.Map;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.xmi.XMLHelper;
import org.eclipse.emf.ecore.xmi.XMLResource;
import org.eclipse.emf.ecore.xmi.impl.XMISaveImpl;

/** Writes XMI that means the same to plain EMF and to a program that has no metamodel. */
final class XmiWriter extends XMISaveImpl {
  XmiWriter(XMLHelper helper) {
    super(helper);
  }

  /** As an XML attribute, such a feature would be a link to another file, or a namespace. */
  private static boolean needsElement(EStructuralFeature feature) {
    return feature.getName().equals(XMLResource.HREF)
        || feature.getName().equals(XMLResource.XML_NS);
  }

  @Override
  protected void init(XMLResource resource, Map<?, ?> options) {
    super.init(resource, options);
    featureTable =
        new Lookup(map, extendedMetaData, elementHandler) {
          @Override
          protected int featureKind(EStructuralFeature feature) {
            int kind = super.featureKind(feature);
            return (kind == DATATYPE_SINGLE || kind == DATATYPE_SINGLE_NILLABLE)
                    && needsElement(feature)
                ? DATATYPE_ELEMENT_SINGLE
                : kind;
          }
        };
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
    return usual == SAME_DOC && needsElement(reference) ? CROSS_DOC : usual;
  }

  /** EMF leaves out a value that equals the default, even a mandatory one. */
  @Override
  protected boolean shouldSaveFeature(EObject owner, EStructuralFeature feature) {
    return super.shouldSaveFeature(owner, feature)
        || feature instanceof EAttribute
            && feature.isRequired()
            && !feature.isMany()
            && !feature.isUnsettable()
            && Features.isStored(owner.eClass(), feature)
            && owner.eGet(feature) != null;
  }
}
