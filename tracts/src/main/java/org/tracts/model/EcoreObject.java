package org.tracts.model;

import java.util.regex.Pattern;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.InternalEObject;

/** An element of an Ecore model, whose parts have paths by name, as in {@code //Book/title}. */
final class EcoreObject extends ModelObject {
  private static final Pattern PLAIN = Pattern.compile("\\w+");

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

  @Override
  public String eURIFragmentSegment(EStructuralFeature feature, EObject part) {
    String step = NamedParts.step(part);
    return step != null && PLAIN.matcher(step).matches() && NamedParts.all(this, step).size() == 1
        ? step
        : super.eURIFragmentSegment(feature, part);
  }

  @Override
  public EObject eObjectForURIFragmentSegment(String segment) {
    return segment.startsWith("@")
        ? super.eObjectForURIFragmentSegment(segment)
        : NamedParts.at(this, segment);
  }
}
