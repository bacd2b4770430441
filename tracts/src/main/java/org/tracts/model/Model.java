package org.tracts.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.util.InternalEList;
import org.tracts.builtin.BuiltIn;
import org.tracts.collect.ArraySet;
import org.tracts.collect.Lists;

/** A model in memory, with its objects in document order. It is not changed once wrapped. */
public final class Model {
  /** Among so few objects, a search is quicker than an index. */
  private static final int SCANNED = 32;

  /** The objects of a class, before those of the classes that were asked for earlier. */
  private record Extent(EClass type, List<EObject> objects, Set<EObject> instances, Extent next) {}

  private final List<EObject> roots;
  private final List<EObject> objects;
  private volatile Extent extents;
  private volatile Map<EObject, Integer> indexes;

  public Model(List<EObject> roots) {
    this.roots = Lists.copy(roots);
    List<EObject> all = new ArrayList<>();
    ArrayList<EObject> pending = new ArrayList<>(roots);
    Collections.reverse(pending);
    while (!pending.isEmpty()) {
      EObject object = pending.remove(pending.size() - 1);
      // An XML document's root keeps its namespace declarations as objects.
      if (object.eClass() != EcorePackage.Literals.ESTRING_TO_STRING_MAP_ENTRY
          || object.eContainmentFeature() == null
          || !object.eContainmentFeature().isTransient()) {
        all.add(object);
      }
      pushParts(object, pending);
    }
    objects = Lists.copy(all);
  }

  private Model(Model whole, Predicate<EObject> hidden) {
    roots = whole.roots.stream().filter(hidden.negate()).toList();
    objects = Lists.filter(whole.objects, hidden.negate());
  }

  /** A view that lacks some objects, which must include all that they contain. */
  public Model without(Predicate<EObject> hidden) {
    return new Model(this, hidden);
  }

  /** Last to first, and without following a link into another file. */
  private static void pushParts(EObject object, List<EObject> pending) {
    ClassShape shape = ClassShape.of(object);
    if (shape == null || shape.hasFeatureMap) {
      int from = pending.size();
      ((InternalEList<EObject>) object.eContents()).basicIterator().forEachRemaining(pending::add);
      Collections.reverse(pending.subList(from, pending.size()));
      return;
    }
    for (int i = shape.containments.length - 1; i >= 0; i--) {
      EStructuralFeature containment = shape.containments[i];
      Object held = object.eIsSet(containment) ? object.eGet(containment, false) : null;
      if (held != null && containment.isMany()) {
        InternalEList<?> parts = (InternalEList<?>) held;
        for (int j = parts.size() - 1; j >= 0; j--) {
          pending.add((EObject) parts.basicGet(j));
        }
      } else if (held != null) {
        pending.add((EObject) held);
      }
    }
  }

  public List<EObject> roots() {
    return roots;
  }

  public List<EObject> objects() {
    return objects;
  }

  /** The objects of the class and its subclasses, in document order. */
  public List<EObject> objects(EClass type) {
    return extent(type).objects();
  }

  private Extent extent(EClass type) {
    Extent first = extents;
    for (Extent known = first; known != null; known = known.next()) {
      if (known.type() == type) {
        return known;
      }
    }
    List<EObject> found = new ArrayList<>();
    EClass last = null;
    boolean conforms = false;
    for (int i = 0; i < objects.size(); i++) {
      EObject object = objects.get(i);
      EClass own = object.eClass();
      conforms = own == last ? conforms : own == type || Features.conforms(own, type);
      last = own;
      if (conforms) {
        found.add(object);
      }
    }
    // Of two threads that add one at once, one makes its own again.
    Extent made = new Extent(type, Lists.copy(found), ArraySet.ofDistinct(found), first);
    extents = made;
    return made;
  }

  /** The object's place in document order, or -1 if it belongs to another model. */
  public int indexOf(EObject object) {
    if (objects.size() <= SCANNED) {
      int index = objects.size() - 1;
      while (index >= 0 && objects.get(index) != object) {
        index--;
      }
      return index;
    }
    Map<EObject, Integer> known = indexes;
    if (known == null) {
      known = new IdentityHashMap<>(objects.size());
      for (int i = 0; i < objects.size(); i++) {
        known.put(objects.get(i), i);
      }
      indexes = known;
    }
    Integer index = known.get(object);
    return index == null ? -1 : index;
  }

  /** The objects of the class and its subclasses. */
  public Set<EObject> instances(EClass type) {
    return extent(type).instances();
  }

  /** An object as messages name it: its class and its path, as in {@code Proc //@entry.0}. */
  public static String describe(EObject object) {
    if (object.eIsProxy()) {
      URI uri = ((InternalEObject) object).eProxyURI();
      return object.eClass().getName()
          + " "
          + (uri.isFile() ? URI.decode(uri.lastSegment()) + "#" + uri.fragment() : uri);
    }
    EPackage pack = object.eClass().getEPackage();
    if (pack != null && BuiltIn.TEXT_NAMESPACE.equals(pack.getNsURI())) {
      return "File " + EcoreUtil.getID(object);
    }
    Resource home = object.eResource();
    return Submodel.className(object.eClass())
        + (home == null ? "" : " " + home.getURIFragment(object));
  }
}
