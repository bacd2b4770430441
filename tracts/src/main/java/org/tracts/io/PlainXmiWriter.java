package org.tracts.io;

import static org.tracts.io.NotPlainException.require;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import javax.xml.namespace.QName;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.util.ExtendedMetaData;
import org.eclipse.emf.ecore.util.InternalEList;
import org.tracts.model.ModelFactory;
import org.tracts.model.ModelObject;
import org.tracts.model.XmiLiterals;

/**
 * Writes the bytes that {@link XmiWriter} would, in a fraction of its time, where a model is plain:
 * its classes have {@link ModelFactory#plainFeatures}, its links stay in the file, and nothing is
 * null or needs more than simple escapes.
 */
final class PlainXmiWriter {
  static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>";
  static final String VERSION = "xmi:version=\"2.0\"";
  static final int MAX_DEPTH = 200;

  private final XmiResource resource;
  private final StringBuilder text = new StringBuilder(1_024);
  private final Map<String, EPackage> packages = new TreeMap<>();
  private final Map<EObject, String> paths = new HashMap<>();
  private boolean usesXsi;

  private PlainXmiWriter(XmiResource resource) {
    this.resource = resource;
  }

  /** Empty if the model is not plain. */
  static Optional<byte[]> write(XmiResource resource) {
    try {
      return Optional.of(new PlainXmiWriter(resource).document());
    } catch (NotPlainException e) {
      return Optional.empty();
    }
  }

  /** Whether the character needs no escape for the sake of XML's character set. */
  static boolean isPlain(int letter) {
    return letter >= ' ' && letter < 0x7f || letter >= 0xa0 && letter < 0xd800 && letter != 0x2028;
  }

  static boolean isPrefix(String name) {
    return ModelFactory.isPlainName(name) && !name.regionMatches(true, 0, "xml", 0, 3);
  }

  private byte[] document() {
    List<EObject> roots = resource.getContents();
    require(!roots.isEmpty());
    String tag = roots.size() == 1 ? qualified(roots.get(0).eClass()) : "xmi:XMI";
    text.append(DECLARATION).append("\n<").append(tag).append(' ').append(VERSION);
    int declarations = text.length();
    if (roots.size() == 1) {
      object(roots.get(0), tag, 0);
    } else {
      text.append(">\n");
      for (EObject root : roots) {
        String name = qualified(root.eClass());
        open(name, 1);
        object(root, name, 1);
      }
      close(tag);
    }
    int end = text.length();
    attribute("xmlns:xmi", ExtendedMetaData.XMI_URI);
    if (usesXsi) {
      attribute("xmlns:xsi", ExtendedMetaData.XSI_URI);
    }
    packages.forEach((prefix, pack) -> attribute("xmlns:" + prefix, pack.getNsURI()));
    // Only the whole model tells which namespaces its first tag has to declare.
    String declared = text.substring(end);
    text.setLength(end);
    return text.insert(declarations, declared).toString().getBytes(StandardCharsets.UTF_8);
  }

  private String qualified(EClass type) {
    require(ModelFactory.plainFeatures(type) != null);
    EPackage pack = type.getEPackage();
    String prefix = pack.getNsPrefix();
    require(prefix != null);
    if (packages.get(prefix) != pack) {
      require(isPrefix(prefix) && !prefix.equals("xmi") && !prefix.equals("xsi"));
      require(pack.getNsURI() != null && escaped(pack.getNsURI()).equals(pack.getNsURI()));
      packages.values().forEach(other -> require(!other.getNsURI().equals(pack.getNsURI())));
      require(packages.put(prefix, pack) == null);
    }
    return prefix + ":" + type.getName();
  }

  /** The rest of an element, from its attributes on. */
  private void object(EObject object, String tag, int depth) {
    EStructuralFeature[] features = ModelFactory.plainFeatures(object.eClass());
    require(features != null && object instanceof ModelObject && !object.eIsProxy());
    require(depth < MAX_DEPTH && resource.getID(object) == null);
    List<EStructuralFeature> nested = new ArrayList<>(0);
    for (EStructuralFeature feature : features) {
      if (!object.eIsSet(feature) && !XmiWriter.isMandatoryDefault(object, feature)) {
        continue;
      }
      if (feature instanceof EReference reference ? reference.isContainment() : feature.isMany()) {
        nested.add(feature);
      } else if (feature instanceof EReference) {
        StringJoiner links = new StringJoiner(" ");
        for (Object target : values(object, feature)) {
          links.add(fragment(target));
        }
        attribute(feature.getName(), links.toString());
      } else {
        attribute(feature.getName(), literal(feature, object.eGet(feature)));
      }
    }
    if (nested.isEmpty()) {
      text.append("/>\n");
      return;
    }
    text.append(">\n");
    for (EStructuralFeature feature : nested) {
      for (Object value : values(object, feature)) {
        part(feature, value, depth + 1);
      }
    }
    indent(depth);
    close(tag);
  }

  private void part(EStructuralFeature feature, Object value, int depth) {
    open(feature.getName(), depth);
    if (feature instanceof EAttribute) {
      String literal = literal(feature, value);
      require(literal.indexOf('>') < 0 && !literal.contains("&#"));
      text.append('>').append(literal);
      close(feature.getName());
      return;
    }
    ModelObject part = value instanceof ModelObject own ? own : null;
    require(part != null && part.eDirectResource() == null);
    if (part.eClass() != feature.getEType()) {
      usesXsi = true;
      attribute("xsi:type", qualified(part.eClass()));
    }
    object(part, feature.getName(), depth);
  }

  /** At least one, and no proxy is resolved. */
  private static Object[] values(EObject object, EStructuralFeature feature) {
    Object held = object.eGet(feature, false);
    require(!feature.isMany() || held instanceof InternalEList);
    Object[] values =
        feature.isMany() ? ((InternalEList<?>) held).basicToArray() : new Object[] {held};
    require(values.length > 0);
    return values;
  }

  private String fragment(Object value) {
    ModelObject target = value instanceof ModelObject own ? own : null;
    require(target != null && !target.eIsProxy() && target.eResource() == resource);
    require(resource.getID(target) == null);
    return target.eClass().getEIDAttribute() == null
        ? path(target, 0)
        : resource.getURIFragment(target);
  }

  private String path(InternalEObject object, int depth) {
    String path = paths.get(object);
    if (path == null) {
      InternalEObject whole = object.eInternalContainer();
      require(depth < MAX_DEPTH && (whole == null || object.eDirectResource() == null));
      path =
          whole == null
              ? "/" + resource.getURIFragmentRootSegment(object)
              : path(whole, depth + 1)
                  + "/"
                  + whole.eURIFragmentSegment(object.eContainingFeature(), object);
      paths.put(object, path);
    }
    return path;
  }

  private static String literal(EStructuralFeature feature, Object value) {
    String literal = XmiLiterals.write((EDataType) feature.getEType(), value);
    require(literal != null && !(value instanceof QName));
    return escaped(literal);
  }

  private static String escaped(String literal) {
    StringBuilder escaped = null;
    for (int i = 0; i < literal.length(); i++) {
      char letter = literal.charAt(i);
      String entity =
          switch (letter) {
            case '&' -> "&amp;";
            case '<' -> "&lt;";
            case '"' -> "&quot;";
            case '\n' -> "&#xA;";
            case '\r' -> "&#xD;";
            case '\t' -> "&#x9;";
            default -> null;
          };
      require(entity != null || isPlain(letter));
      if (entity != null) {
        escaped = escaped == null ? new StringBuilder(literal.substring(0, i)) : escaped;
        escaped.append(entity);
      } else if (escaped != null) {
        escaped.append(letter);
      }
    }
    return escaped == null ? literal : escaped.toString();
  }

  private void open(String tag, int depth) {
    indent(depth);
    text.append('<').append(tag);
  }

  private void close(String tag) {
    text.append("</").append(tag).append(">\n");
  }

  private void indent(int depth) {
    for (int i = 0; i < depth; i++) {
      text.append("  ");
    }
  }

  private void attribute(String name, String escaped) {
    text.append(' ').append(name).append("=\"").append(escaped).append('"');
  }
}
