package org.tracts.io;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EFactory;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.impl.DynamicEObjectImpl;
import org.eclipse.emf.ecore.xmi.IllegalValueException;
import org.eclipse.emf.ecore.xmi.XMIException;
import org.eclipse.emf.ecore.xmi.XMLHelper;
import org.eclipse.emf.ecore.xmi.XMLResource;
import org.eclipse.emf.ecore.xmi.impl.SAXXMIHandler;
import org.tracts.builtin.BuiltIn;
import org.tracts.model.Features;
import org.tracts.model.ReaderDefects;

/**
 * EMF's reader, made to notice what it would drop or overwrite. Objects of generated classes, such
 * as a metamodel's own, are left to EMF: their setters may do anything.
 */
final class XmiReader extends SAXXMIHandler {
  private static final int QUOTED = 60;

  private final XmiResource resource;
  private final ReaderDefects defects = new ReaderDefects();
  private final ReferenceResolver resolver;
  private final Set<String> ids = new HashSet<>();

  /** For each element that is open, the single-valued features that it has given a value. */
  private final Map<EObject, List<EStructuralFeature>> given = new HashMap<>();

  private boolean readsLink;
  private boolean lostObjects;

  XmiReader(XmiResource resource, XMLHelper helper, Map<?, ?> options) {
    super(resource, helper, options);
    this.resource = resource;
    this.resolver = new ReferenceResolver(resource);
  }

  private static boolean isDynamic(EObject object) {
    return object instanceof DynamicEObjectImpl;
  }

  /**
   * Whether the resolver sets this feature. A derived one is a view of a feature map, or computed.
   */
  private static boolean isLinked(EObject owner, EStructuralFeature feature) {
    return isDynamic(owner)
        && feature instanceof EReference reference
        && isPlain(reference)
        && (reference.getEOpposite() == null || isPlain(reference.getEOpposite()));
  }

  private static boolean isPlain(EReference reference) {
    return !reference.isDerived() || reference.getEAnnotations().isEmpty();
  }

  @Override
  public void processingInstruction(String target, String data) {
    if (target.equals(SubmodelTags.INSTRUCTION)) {
      resource.submodels().read(data);
    } else {
      super.processingInstruction(target, data);
    }
  }

  @Override
  protected void createTopObject(String prefix, String name) {
    resource.submodels().beginRoot();
    super.createTopObject(prefix, name);
  }

  @Override
  protected void processTopObject(EObject root) {
    super.processTopObject(root);
    if (root != null) {
      resource.submodels().endRoot(root);
    }
  }

  @Override
  protected void createObject(EObject owner, EStructuralFeature feature) {
    readsLink = !((EReference) feature).isContainment();
    super.createObject(owner, feature);
    readsLink = false;
  }

  @Override
  protected void handleObjectAttribs(EObject object) {
    resource.locate(object, getLineNumber(), getColumnNumber());
    String id = attribs == null ? null : attribs.getValue(ID_ATTRIB);
    if (id != null && !readsLink && isDynamic(object) && !ids.add(id)) {
      defects.add(object, null, "has the xmi:id of an earlier object");
    }
    // On an object whose class has a feature of that name, href is no link to another file.
    boolean ownHref = !readsLink && object.eClass().getEStructuralFeature(XMLResource.HREF) != null;
    hrefAttribute = ownHref ? null : XMLResource.HREF;
    super.handleObjectAttribs(object);
  }

  @Override
  protected EObject validateCreateObjectFromFactory(
      EFactory factory, String typeName, EObject created, EStructuralFeature feature) {
    EObject owner = objects.peekEObject();
    if (created == null && factory != null && attribs != null && isDynamic(owner)) {
      defects.add(owner, feature, "holds a '" + typeName + "', which is abstract or not a class");
      lostObjects |= !readsLink;
      return null;
    }
    return super.validateCreateObjectFromFactory(factory, typeName, created, feature);
  }

  @Override
  protected void setValueFromId(EObject owner, EReference reference, String text) {
    if (!isLinked(owner, reference) || text.isBlank()) {
      super.setValueFromId(owner, reference, text);
      return;
    }
    String[] words = StringUtils.split(text.strip(), " \t\n\r");
    for (int i = 0; i < words.length; i++) {
      String word = words[i];
      // A link to another file may follow its class: "ecore:EClass other.ecore#//Name".
      boolean typed =
          word.contains(":")
              && !word.contains("#")
              && i + 1 < words.length
              && words[i + 1].contains("#");
      String target = typed ? words[++i] : word;
      if (target.indexOf('#') > 0) {
        super.setValueFromId(owner, reference, typed ? word + " " + target : target);
      } else {
        resolver.add(owner, reference, target.substring(target.indexOf('#') + 1));
      }
    }
  }

  @Override
  protected void setFeatureValue(
      EObject owner, EStructuralFeature feature, Object value, int position) {
    if (isDynamic(owner)
        && feature instanceof EReference reference
        && value instanceof EObject target) {
      if (!reference.isContainment() && isLinked(owner, reference)) {
        resolver.add(owner, reference, target);
        return;
      }
      if (!Features.mayHold(owner, reference, target)) {
        defects.wrongClass(owner, reference, target);
        lostObjects |= reference.isContainment();
        return;
      }
      if (reference.isContainment() && target.eIsProxy()) {
        resource.slots().add(new PartFiles.Slot(owner, reference, (InternalEObject) target));
      }
    }
    if (isDynamic(owner) && !feature.isMany() && !give(owner, feature)) {
      defects.tooMany(owner, feature);
    }
    super.setFeatureValue(owner, feature, value, position);
  }

  /** False if the owner's element has given the feature a value before. */
  private boolean give(EObject owner, EStructuralFeature feature) {
    List<EStructuralFeature> features = given.computeIfAbsent(owner, object -> new ArrayList<>());
    return !features.contains(feature) && features.add(feature);
  }

  /** UML2 writes an activity's own nodes and groups under the names of their derived unions. */
  private static String storedName(EObject owner, String name) {
    String owned = name.equals("node") ? "ownedNode" : name.equals("group") ? "ownedGroup" : null;
    return owned != null
            && owner != null
            && BuiltIn.UML_NAMESPACE.equals(owner.eClass().getEPackage().getNsURI())
            && owner.eClass().getEStructuralFeature(owned) != null
        ? owned
        : name;
  }

  /** EMF reads a value from an element's text, and passes over all else in it. */
  @Override
  protected void handleFeature(String prefix, String name) {
    EObject owner = objects.peekEObject();
    super.handleFeature(prefix, storedName(owner, name));
    if (isDynamic(owner)
        && types.peek() instanceof EAttribute attribute
        && attribute.getEContainingClass().isSuperTypeOf(owner.eClass())
        && !isSimpleFeature
        && attribs != null
        && IntStream.range(0, attribs.getLength())
            .anyMatch(i -> !attribs.getQName(i).matches("xmlns|.*:.*"))) {
      defects.add(owner, attribute, "has XML attributes on its element, where only text is read");
    }
  }

  @Override
  public void characters(char[] characters, int start, int length) {
    if (text == null
        && types.peek() == OBJECT_TYPE
        && mixedTargets.peek() == null
        && isDynamic(objects.peekEObject())
        && !new String(characters, start, length).isBlank()) {
      defects.add(objects.peekEObject(), null, "has text in its element, which no feature holds");
    }
    super.characters(characters, start, length);
  }

  @Override
  public void endElement(String uri, String localName, String name) {
    if (types.peek() == OBJECT_TYPE) {
      given.remove(objects.peekEObject());
    }
    super.endElement(uri, localName, name);
  }

  @Override
  public void error(XMIException failure) {
    if (failure instanceof IllegalValueException illegal
        && isDynamic(illegal.getObject())
        && illegal.getFeature() instanceof EAttribute attribute
        && attribute.isChangeable()) {
      String text = String.valueOf(illegal.getValue());
      defects.add(
          illegal.getObject(),
          attribute,
          "has the value '"
              + (text.length() > QUOTED ? text.substring(0, QUOTED) + "..." : text)
              + "', which is no "
              + attribute.getEAttributeType().getName());
    } else {
      super.error(failure);
    }
  }

  @Override
  public void endDocument() {
    super.endDocument();
    resource.submodels().endFile();
    ReaderDefects ofLinks = resolver.link();
    // Without an object, the paths past it lead astray through no fault of their own.
    if (!lostObjects) {
      defects.addAll(ofLinks);
    }
    resource.defects().addAll(defects);
  }
}
