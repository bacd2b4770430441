package org.tracts.io;

import static org.tracts.io.NotPlainException.require;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.ExtendedMetaData;
import org.eclipse.emf.ecore.util.InternalEList;
import org.tracts.model.Features;
import org.tracts.model.ModelFactory;
import org.tracts.model.XmiLiterals;

/**
 * Reads XMI of the form that {@link PlainXmiWriter} writes, with the result of {@link XmiReader}
 * and in a fraction of its time. It reports no fault of the text: at anything else it gives up,
 * with the resource still empty.
 */
final class PlainXmiReader {
  private static final int MAX_ATTRIBUTES = 1_000;
  private static final Map<String, Character> ENTITIES =
      Map.of("amp", '&', "lt", '<', "gt", '>', "quot", '"', "#xA", '\n', "#xD", '\r', "#x9", '\t');

  private final XmiResource resource;
  private final byte[] bytes;
  private final ReferenceResolver resolver;
  private final Map<String, String> namespaces = new HashMap<>();
  private final List<EObject> roots = new ArrayList<>();
  private final List<EStructuralFeature> given = new ArrayList<>();
  private int at;
  private int line = 1;

  /** Where the line would start if each of its characters so far were one byte. */
  private int lineStart;

  private PlainXmiReader(XmiResource resource, byte[] bytes) {
    this.resource = resource;
    this.bytes = bytes;
    this.resolver = new ReferenceResolver(resource);
  }

  /** Fills an empty resource and returns true, or leaves it empty. */
  static boolean read(XmiResource resource, byte[] bytes) {
    PlainXmiReader reader = new PlainXmiReader(resource, bytes);
    try {
      reader.document();
    } catch (RuntimeException unusual) {
      // Also the end of the bytes, or a value that its type refuses. EMF's reader will say which.
      return false;
    }
    ((InternalEList<EObject>) resource.getContents()).addAllUnique(reader.roots);
    resource.defects().addAll(reader.resolver.link());
    return true;
  }

  private void document() {
    require(skip(PlainXmiWriter.DECLARATION));
    space();
    require(skip("<"));
    String tag = name();
    require(space() && skip(PlainXmiWriter.VERSION));
    while (space() && skip("xmlns:")) {
      String prefix = name();
      String uri = value();
      require(PlainXmiWriter.isPrefix(prefix) && !uri.startsWith("http://www.w3.org/XML/"));
      require(!uri.isEmpty() && !uri.equals(ExtendedMetaData.XMLNS_URI));
      require(namespaces.put(prefix, uri) == null);
    }
    require(ExtendedMetaData.XMI_URI.equals(namespaces.get("xmi")));
    if (tag.equals("xmi:XMI")) {
      require(skip(">"));
      while (!closes(tag)) {
        String root = name();
        roots.add(object(root, type(root), 0));
      }
    } else {
      roots.add(object(tag, type(tag), 0));
    }
    space();
    require(at == bytes.length && !roots.isEmpty());
  }

  private EClass type(String qualified) {
    int colon = qualified.indexOf(':');
    String uri = Objects.requireNonNull(namespaces.get(qualified.substring(0, colon)));
    EPackage pack = resource.getResourceSet().getPackageRegistry().getEPackage(uri);
    return (EClass) pack.getEClassifier(qualified.substring(colon + 1));
  }

  /** The rest of an element, from its attributes on. */
  private EObject object(String tag, EClass type, int depth) {
    EStructuralFeature[] features = ModelFactory.plainFeatures(type);
    require(features != null && !type.isAbstract() && depth < PlainXmiWriter.MAX_DEPTH);
    EObject object = type.getEPackage().getEFactoryInstance().create(type);
    given.clear();
    for (space(); bytes[at] != '>' && bytes[at] != '/'; space()) {
      require(bytes[at - 1] <= ' ');
      EStructuralFeature feature = feature(features);
      require(!given.contains(feature) && given.add(feature) && given.size() < MAX_ATTRIBUTES);
      set(object, feature, value());
    }
    boolean empty = skip("/");
    require(skip(">"));
    resource.locate(object, line, at - lineStart + 1);
    while (!empty && !closes(tag)) {
      part(object, feature(features), depth);
    }
    return object;
  }

  private void set(EObject object, EStructuralFeature feature, String text) {
    if (feature instanceof EReference reference) {
      require(!reference.isContainment());
      int from = 0;
      for (int i = 0; i <= text.length(); i++) {
        char letter = i < text.length() ? text.charAt(i) : ' ';
        require(letter >= ' ' && letter < 0x7f && letter != '#');
        if (letter == ' ') {
          require(i > from);
          resolver.add(object, reference, text.substring(from, i));
          from = i + 1;
        }
      }
    } else {
      require(!feature.isMany());
      object.eSet(feature, XmiLiterals.read((EDataType) feature.getEType(), text));
    }
  }

  private void part(EObject owner, EStructuralFeature feature, int depth) {
    Object part;
    space();
    if (feature instanceof EReference reference) {
      EClass type = reference.getEReferenceType();
      if (skip("xsi:type")) {
        require(ExtendedMetaData.XSI_URI.equals(namespaces.get("xsi")));
        type = type(value());
      }
      require(reference.isContainment() && Features.mayLink(owner.eClass(), reference, type));
      part = object(feature.getName(), type, depth + 1);
    } else {
      require(feature.isMany() && skip(">"));
      part = XmiLiterals.read((EDataType) feature.getEType(), text('<'));
      require(closes(feature.getName()));
    }
    if (feature.isMany()) {
      Features.append(owner, feature, part);
    } else {
      require(!owner.eIsSet(feature));
      owner.eSet(feature, part);
    }
  }

  /** Passes the end tag, or else the bracket that opens another element. */
  private boolean closes(String tag) {
    space();
    require(skip("<"));
    boolean closes = skip("/");
    require(!closes || skip(tag) && skip(">"));
    return closes;
  }

  /** The one that the next name is of. */
  private EStructuralFeature feature(EStructuralFeature[] features) {
    int from = at;
    int length = passName();

    for (EStructuralFeature feature : features) {
      at = from;
      if (feature.getName().length() == length && skip(feature.getName())) {
        return feature;
      }
    }
    throw new NoSuchElementException("no plain feature at " + from);
  }

  private String name() {
    return new String(bytes, at, passName(), StandardCharsets.ISO_8859_1);
  }

  private int passName() {
    int from = at;
    while (bytes[at] > ' ' && bytes[at] != '=' && bytes[at] != '>' && bytes[at] != '/') {
      at++;
    }
    return at - from;
  }

  private String value() {
    require(skip("=\""));
    String text = text('"');
    at++;
    return text;
  }

  /** The text up to a character, with no line break in it. */
  private String text(char end) {
    int from = at;
    boolean ascii = true;
    boolean escapes = false;
    for (; bytes[at] != end; at++) {
      byte next = bytes[at];
      require(next < 0 || next >= ' ' && next != '<' && (next != '>' || end == '"'));
      ascii &= next > 0;
      escapes |= next == '&';
    }
    String text = new String(bytes, from, at - from, StandardCharsets.UTF_8);
    lineStart += at - from - text.length();
    // A malformed byte has become U+FFFD.
    require(ascii || text.chars().allMatch(PlainXmiWriter::isPlain));
    return escapes ? unescaped(text) : text;
  }

  private static String unescaped(String text) {
    StringBuilder plain = new StringBuilder();
    int from = 0;
    for (int mark = text.indexOf('&'); mark >= 0; mark = text.indexOf('&', from)) {
      plain.append(text, from, mark);
      from = text.indexOf(';', mark) + 1;
      plain.append(ENTITIES.get(text.substring(mark + 1, from - 1)).charValue());
    }
    return plain.append(text, from, text.length()).toString();
  }

  private boolean skip(String expected) {
    int length = expected.length();
    for (int i = 0; i < length; i++) {
      if (bytes[at + i] != expected.charAt(i)) {
        return false;
      }
    }
    at += length;
    return true;
  }

  /** Passes any white space, and tells whether there was some. */
  private boolean space() {
    int from = at;
    while (at < bytes.length && (bytes[at] == ' ' || bytes[at] == '\n')) {
      if (bytes[at++] == '\n') {
        line++;
        lineStart = at;
      }
    }
    return at > from;
  }
}
