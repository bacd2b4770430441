package org.tracts.atl.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.xmi.XMLResource;
import org.tracts.atl.value.Undefined;

/**
 * One model during one run.
 *
 * <p>EMFVM makes each new object a root of the resource and removes the contained ones at the end,
 * which takes quadratic time. We add the roots at the end, in the same order.
 */
public final class AtlModel {
  /** How a run may change a model. */
  public enum Role {
    SOURCE,
    TARGET,
    REFINED
  }

  private final String name;
  private final String metamodel;
  private final Role role;
  private final Resource resource;
  private final List<EObject> created = new ArrayList<>();
  private final Set<EObject> adopted = new HashSet<>();
  private final Map<EObject, String> ids = new HashMap<>();
  private List<EObject> contents;
  private int attached;

  public AtlModel(String name, String metamodel, Role role, Resource resource) {
    this.name = name;
    this.metamodel = metamodel;
    this.role = role;
    this.resource = resource;
  }

  public String name() {
    return name;
  }

  String metamodel() {
    return metamodel;
  }

  Role role() {
    return role;
  }

  Resource resource() {
    return resource;
  }

  void add(EObject object) {
    created.add(object);
  }

  /** A containment that does not resolve proxies ends an object's life as a root for good. */
  void adopt(EObject object) {
    adopted.add(object);
  }

  /** Adds the instances of a class to {@code into}, in document order. */
  void collect(EClass type, Collection<Object> into) {
    if (contents == null || role == Role.TARGET) {
      contents = new ArrayList<>();
      resource.getAllContents().forEachRemaining(contents::add);
      if (role == Role.TARGET) {
        Set<EObject> seen = new LinkedHashSet<>(contents);
        created.stream()
            .filter(object -> !adopted.contains(object))
            .forEach(object -> visit(object, seen));
        contents = new ArrayList<>(seen);
      }
    }
    EClass last = null;
    boolean fits = false;
    for (EObject object : contents) {
      fits = object.eClass() == last ? fits : type.isInstance(object);
      last = object.eClass();
      if (fits) {
        into.add(object);
      }
    }
  }

  private static void visit(EObject object, Set<EObject> seen) {
    if (seen.add(object)) {
      object.eAllContents().forEachRemaining(seen::add);
    }
  }

  /** Puts the objects made so far into the resource, for code that asks an object for it. */
  void attach() {
    for (; attached < created.size(); attached++) {
      EObject object = created.get(attached);
      if (object.eContainer() == null && object.eResource() == null && !adopted.contains(object)) {
        resource.getContents().add(object);
      }
    }
  }

  void setId(EObject object, String id) {
    ids.put(object, id);
  }

  String idOf(EObject object) {
    attach();
    return ids.containsKey(object) ? ids.get(object) : resource.getURIFragment(object);
  }

  public Object objectWithId(String id) {
    finish();
    return Undefined.ifNull(resource.getEObject(id));
  }

  void finish() {
    if (role == Role.SOURCE) {
      return;
    }
    Set<EObject> contained = new HashSet<>(resource.getContents());
    contained.removeIf(root -> root.eContainer() == null);
    resource.getContents().removeAll(contained);
    attached = 0;
    attach();
    if (resource instanceof XMLResource xml) {
      ids.forEach(xml::setID);
    }
  }
}
