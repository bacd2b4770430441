package org.tracts.model;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.eclipse.emf.ecore.EAnnotation;
import org.eclipse.emf.ecore.ENamedElement;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.xmi.XMLResource;
import org.tracts.builtin.BuiltIn;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.TextFile;

/**
 * OCL kept in an annotation of a metamodel: on a class an invariant, on a feature its derivation,
 * on an operation its body.
 */
public record EmbeddedOcl(ENamedElement owner, String key, String text, Position tagEnd) {
  private static final Pattern OCL =
      Pattern.compile(
          "(?i)(.*/)?OCL/?|"
              + Pattern.quote(EcorePackage.eNS_URI)
              + "/OCL/.+|.*/OCL/[\\d.]+/(inv|invariant|derive|body|init|pre|post)");

  /** UML2's converter writes OCL here. The body in EMF's own GenModel annotation is Java. */
  private static final Pattern UML2 =
      Pattern.compile("http://www\\.eclipse\\.org/uml2/[\\d.]+/GenModel");

  /** Removes the annotations that would make EMF look for an OCL delegate, and returns the OCL. */
  public static List<EmbeddedOcl> takeFrom(Resource resource) {
    List<EmbeddedOcl> found = new ArrayList<>();
    for (EAnnotation annotation : Resources.all(resource, EAnnotation.class)) {
      String source = String.valueOf(annotation.getSource());
      boolean uml2 = UML2.matcher(source).matches();
      if ((uml2 || OCL.matcher(source).matches())
          && annotation.getEModelElement() instanceof ENamedElement owner) {
        for (Map.Entry<String, String> detail : annotation.getDetails()) {
          String key = Objects.requireNonNullElse(detail.getKey(), "");
          if (detail.getValue() != null && !(uml2 && key.equals("documentation"))) {
            Position where = Metamodel.position((EObject) detail);
            found.add(new EmbeddedOcl(owner, key, detail.getValue(), where));
          }
        }
        EcoreUtil.remove(annotation);
      } else if (source.equals(EcorePackage.eNS_URI)) {
        annotation
            .getDetails()
            .removeIf(detail -> String.valueOf(detail.getKey()).endsWith("Delegates"));
      }
    }
    return found;
  }

  /** Where a character of the text stands in the metamodel's file. */
  public Position position(int index) {
    return owner.eResource() instanceof ModelResource file
        ? file.position(this, index).orElseGet(() -> search(index))
        : search(index);
  }

  private Position search(int index) {
    // A built-in metamodel's OCL is made as it is loaded, and stands nowhere in its large file.
    if (BuiltIn.owns(tagEnd.file())) {
      return tagEnd;
    }
    Charset charset =
        owner.eResource() instanceof XMLResource xmi
            ? Charset.forName(xmi.getEncoding())
            : StandardCharsets.UTF_8;
    TextFile file =
        new TextFile(
            tagEnd.file(), new String(TextFile.bytes(tagEnd.file(), Limit.XML_BYTES), charset));
    if (tagEnd.line() == 0) {
      int start = file.text().indexOf(text);
      return start < 0 ? tagEnd : file.position(start + index);
    }
    int value = file.text().lastIndexOf("value=", file.offset(tagEnd) - 1);
    return value < 0 ? tagEnd : file.locate(value + "value=\"".length(), text, index);
  }
}
