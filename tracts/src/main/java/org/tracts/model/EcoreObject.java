package org.tracts.model;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.util.InternalEList;

/** An element of an Ecore model, whose parts have paths by name, as in {@code //Book/title}. */
final class EcoreObject extends ModelObject {
  private static final Pattern PLAIN = Pattern.compile("\\w+");
  private static final Pattern NUMBERED = Pattern.compile("(.*)\\.(\\d{1,9})");

  EcoreObject(EClass type) {
    super(type);
  }

  /**
   * Outside a resource set, EMF would find an element of its generated Ecore, which cannot stand
   * here.
   */
  @Override
  public EObject eResolveProxy(InternalEObject proxy) {
    EObject found = super.eResolveProxy(proxy);
    return proxy instanceof ModelObject && !(found instanceof ModelObject) ? proxy : found;
  }

  /** Its name, or an annotation's source between percent signs. */
  private String step() {
    EStructuralFeature name = eClass().getEStructuralFeature("name");
    EStructuralFeature source = eClass().getEStructuralFeature("source");
    return name != null ? (String) eGet(name) : source == null ? null : "%" + eGet(source) + "%";
  }

  private List<EObject> partsAt(String step) {
    List<EObject> found = new ArrayList<>(1);
    for (EObject part : ((InternalEList<EObject>) eContents()).basicList()) {
      if (part instanceof EcoreObject named && step.equals(named.step())) {
        found.add(part);
      }
    }
    return found;
  }

  @Override
  public String eURIFragmentSegment(EStructuralFeature feature, EObject part) {
    String step = part instanceof EcoreObject named ? named.step() : null;
    return step != null && PLAIN.matcher(step).matches() && partsAt(step).size() == 1
        ? step
        : super.eURIFragmentSegment(feature, part);
  }

  /** Of several parts with one name, the second is {@code name.1}. */
  @Override
  public EObject eObjectForURIFragmentSegment(String segment) {
    if (segment.startsWith("@")) {
      return super.eObjectForURIFragmentSegment(segment);
    }
    Matcher numbered = NUMBERED.matcher(segment);
    String step = numbered.matches() ? numbered.group(1) : segment;
    boolean source = step.length() > 1 && step.startsWith("%") && step.endsWith("%");
    return partsAt(
            source
                ? "%" + URI.decode(step.substring(1, step.length() - 1)) + "%"
                : URI.decode(step))
        .stream()
        .skip(numbered.matches() ? Integer.parseInt(numbered.group(2)) : 0)
        .findFirst()
        .orElse(null);
  }
}
