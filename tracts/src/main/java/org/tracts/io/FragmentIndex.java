package org.tracts.io;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.builtin.BuiltIn;
import org.tracts.model.Features;
import org.tracts.model.ModelObject;
import org.tracts.model.NamedParts;

/**
 * Finds a resource's objects by ID and by key, and its roots' positions, where EMF would scan for
 * each. The resource may change at any time, so every answer from an index is checked before use.
 */
final class FragmentIndex {
  private final Resource.Internal resource;
  private final Map<EObject, Map<String, EObject>> byKey = new HashMap<>();
  private final Map<EObject, Integer> roots = new HashMap<>();
  private Map<String, EObject> byId;
  private boolean hasEveryId;

  FragmentIndex(Resource.Internal resource) {
    this.resource = resource;
  }

  /** The first object whose ID attribute has this value, or null. */
  EObject withId(String id) {
    EObject known = byId == null ? null : byId.get(id);
    if (known != null && known.eResource() == resource && id.equals(EcoreUtil.getID(known))) {
      return known;
    }
    // A file's references are looked up once all its objects are there.
    if (byId == null || known != null || !hasEveryId && !resource.isLoading()) {
      byId = new HashMap<>();
      hasEveryId = true;
      EcoreUtil.<EObject>getAllProperContents(resource, false).forEachRemaining(this::enter);
    }
    return byId.get(id);
  }

  private void enter(EObject object) {
    if (object.eClass().getEIDAttribute() != null) {
      byId.putIfAbsent(EcoreUtil.getID(object), object);
      // An object of a generated class does not tell when its ID changes.
      hasEveryId &= object instanceof ModelObject;
    }
  }

  /** An object has come in, or has a new ID. */
  void changed() {
    hasEveryId = false;
  }

  /** The part that one step of a path, such as {@code @parts[code='a']}, leads to; or null. */
  EObject step(InternalEObject owner, String segment) {
    if (owner instanceof ModelObject && isUml(owner) && !segment.startsWith("@")) {
      EObject named = NamedParts.at(owner, segment);
      return named != null ? named : owner.eObjectForURIFragmentSegment(segment);
    }
    if (!segment.endsWith("]")) {
      EObject part = owner instanceof ModelObject own ? own.partAt(segment) : null;
      return part != null ? part : owner.eObjectForURIFragmentSegment(segment);
    }
    EObject known = byKey.computeIfAbsent(owner, whole -> keyedParts(owner)).get(segment);
    return known != null && known.eContainer() == owner && segment(known).equals(segment)
        ? known
        : owner.eObjectForURIFragmentSegment(segment);
  }

  private static Map<String, EObject> keyedParts(EObject owner) {
    Map<String, EObject> parts = new HashMap<>();
    for (EReference containment : owner.eClass().getEAllContainments()) {
      if (!containment.getEKeys().isEmpty()) {
        for (Object part : Features.values(owner, containment)) {
          parts.putIfAbsent(segment((EObject) part), (EObject) part);
        }
      }
    }
    return parts;
  }

  /** The object's path from its root, without regard to any ID. */
  String path(EObject object) {
    Deque<String> steps = new ArrayDeque<>();
    EObject step = object;
    for (; step.eContainer() != null; step = step.eContainer()) {
      steps.push(segment(step));
    }
    steps.push(rootSegment(step));
    return "/" + String.join("/", steps);
  }

  static boolean isUml(EObject object) {
    return BuiltIn.UML_NAMESPACE.equals(object.eClass().getEPackage().getNsURI());
  }

  /** UML2 would give a name, with no regard to what XML or a path makes of its characters. */
  private static String segment(EObject part) {
    if (isUml(part.eContainer()) && !(part.eContainer() instanceof ModelObject)) {
      EStructuralFeature place = part.eContainingFeature();
      return "@"
          + place.getName()
          + (place.isMany()
              ? "." + Features.unresolvedValues(part.eContainer(), place).indexOf(part)
              : "");
    }
    return ((InternalEObject) part.eContainer())
        .eURIFragmentSegment(part.eContainingFeature(), part);
  }

  String rootSegment(EObject root) {
    List<EObject> all = resource.getContents();
    if (all.size() < 2) {
      return "";
    }
    if (!isAt(root, all)) {
      // Roots mostly come at the end.
      for (int i = roots.size(); i < all.size(); i++) {
        roots.put(all.get(i), i);
      }
    }
    if (!isAt(root, all) && all.contains(root)) {
      roots.clear();
      all.forEach(each -> roots.put(each, roots.size()));
    }
    return isAt(root, all) ? roots.get(root).toString() : "-1";
  }

  private boolean isAt(EObject root, List<EObject> all) {
    Integer index = roots.get(root);
    return index != null && index < all.size() && all.get(index) == root;
  }
}
