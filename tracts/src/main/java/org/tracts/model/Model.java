package org.tracts.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;

/** A model in memory, with its objects in document order. It is not changed once wrapped. */
public final class Model {
  private final List<EObject> roots;
  private final List<EObject> objects = new ArrayList<>();
  private final Map<EObject, Integer> indexes = new IdentityHashMap<>();
  private final Map<EClass, Set<EObject>> extents = new HashMap<>();

  public Model(List<EObject> roots) {
    this.roots = List.copyOf(roots);
    EcoreUtil.<EObject>getAllContents(roots, false)
        .forEachRemaining(
            object -> {
              // An XML document's root keeps its namespace declarations as objects.
              if (object.eClass() != EcorePackage.Literals.ESTRING_TO_STRING_MAP_ENTRY
                  || object.eContainmentFeature() == null
                  || !object.eContainmentFeature().isTransient()) {
                indexes.put(object, objects.size());
                objects.add(object);
              }
            });
  }

  public List<EObject> roots() {
    return roots;
  }

  public List<EObject> objects() {
    return Collections.unmodifiableList(objects);
  }

  /** The object's place in document order, or -1 if it belongs to another model. */
  public int indexOf(EObject object) {
    return indexes.getOrDefault(object, -1);
  }

  /** The objects of the class and its subclasses. */
  public Set<EObject> instances(EClass type) {
    return extents.computeIfAbsent(
        type,
        wanted -> {
          Set<EObject> found = new HashSet<>();
          for (EObject object : objects) {
            if (Features.conforms(object.eClass(), wanted)) {
              found.add(object);
            }
          }
          return found;
        });
  }

  /** An object as messages name it: its class and its path, as in {@code Proc //@entry.0}. */
  public static String describe(EObject object) {
    if (object.eIsProxy()) {
      URI uri = ((InternalEObject) object).eProxyURI();
      return object.eClass().getName()
          + " "
          + (uri.isFile() ? URI.decode(uri.lastSegment()) + "#" + uri.fragment() : uri);
    }
    Resource home = object.eResource();
    return object.eClass().getName() + (home == null ? "" : " " + home.getURIFragment(object));
  }
}
