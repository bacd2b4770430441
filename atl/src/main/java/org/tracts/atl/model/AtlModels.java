package org.tracts.atl.model;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.atl.value.EvaluationFault;

/** The models of one run: finds their objects, makes new ones, and knows where each belongs. */
public final class AtlModels {
  private final Map<String, Classifiers> metamodels;
  private final Map<String, AtlModel> byName = new HashMap<>();
  private final Map<EObject, AtlModel> owners = new IdentityHashMap<>();
  private final Map<EClass, Set<Object>> extents = new HashMap<>();

  /**
   * Where several models qualify for something, EMFVM takes them in the hash order of their names.
   */
  public AtlModels(Map<String, Classifiers> metamodels, List<AtlModel> models) {
    this.metamodels = metamodels;
    models.forEach(model -> byName.put(model.name(), model));
  }

  public AtlModel named(String name) {
    AtlModel model = byName.get(name);
    if (model == null) {
      throw new EvaluationFault("there is no model named '" + name + "'");
    }
    return model;
  }

  /** The instances of a class in one model, or in a metamodel, which ATL counts as a model. */
  public Set<Object> instances(EClass type, String model) {
    Set<Object> found = new LinkedHashSet<>();
    if (metamodels.containsKey(model)) {
      EcoreUtil.getAllContents(metamodels.get(model).roots()).forEachRemaining(found::add);
      found.removeIf(object -> !type.isInstance(object));
    } else {
      named(model).collect(type, found);
    }
    return found;
  }

  /** The instances of a class in every model that can hold them, targets included. */
  public Set<Object> instances(EClass type) {
    Set<Object> found = extents.get(type);
    if (found != null) {
      return found;
    }
    found = new LinkedHashSet<>();
    boolean fixed = true;
    for (AtlModel model : byName.values()) {
      if (metamodels.get(model.metamodel()).contains(type)) {
        model.collect(type, found);
        fixed &= model.role() != AtlModel.Role.TARGET;
      }
    }
    if (fixed) {
      extents.put(type, found);
    }
    return found;
  }

  /** The output in which a new object of a class goes, given the name of its metamodel if known. */
  public AtlModel outputFor(EClass type, Optional<String> metamodel) {
    for (AtlModel model : byName.values()) {
      if (accepts(model, type) && metamodel.orElse(model.metamodel()).equals(model.metamodel())) {
        return model;
      }
    }
    throw new EvaluationFault("no output model can hold a new " + type.getName());
  }

  private boolean accepts(AtlModel model, EClass type) {
    return model.role() != AtlModel.Role.SOURCE && metamodels.get(model.metamodel()).contains(type);
  }

  public EObject create(EClass type, AtlModel model) {
    if (!accepts(model, type)) {
      throw new EvaluationFault("model " + model.name() + " cannot hold a new " + type.getName());
    } else if (type.isAbstract()) {
      throw new EvaluationFault("class " + type.getName() + " is abstract");
    }
    EObject object = EcoreUtil.create(type);
    model.add(object);
    owners.put(object, model);
    return object;
  }

  /** The model that holds an object, or null for an object outside the run's models. */
  AtlModel ownerOf(EObject object) {
    for (EObject next = object; next != null; next = next.eContainer()) {
      AtlModel owner = owners.get(next);
      if (owner != null) {
        return owner;
      }
    }
    Resource resource = object.eResource();
    for (AtlModel model : byName.values()) {
      if (model.resource() == resource) {
        return model;
      }
    }
    return null;
  }

  /** From now on it is in the model of its container, and in none if it loses that. */
  void adopt(EObject child) {
    AtlModel owner = owners.remove(child);
    if (owner != null) {
      owner.adopt(child);
    }
  }

  public boolean isOutput(String model) {
    return byName.containsKey(model) && named(model).role() == AtlModel.Role.TARGET;
  }

  public boolean isInOutput(EObject object) {
    AtlModel owner = ownerOf(object);
    return owner != null && owner.role() == AtlModel.Role.TARGET;
  }

  /** The name of the model or metamodel that holds an object. */
  public String placeOf(EObject object) {
    AtlModel owner = ownerOf(object);
    if (owner != null && !(object instanceof EClass)) {
      return owner.name();
    }
    return metamodels.entrySet().stream()
        .filter(entry -> object instanceof EClass type && entry.getValue().contains(type))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(owner == null ? "<unknown>" : owner.name());
  }

  /** Prepares for a Java method, which may ask an object for its resource or change an extent. */
  public void expose(Object receiver) {
    if (receiver instanceof EObject object
        && (owners.containsKey(object) || object.eResource() == null)) {
      byName.values().forEach(AtlModel::attach);
    } else if (receiver instanceof Set) {
      extents.values().removeIf(extent -> extent == receiver);
    }
  }

  /** Gives each output its roots. */
  public void finish() {
    byName.values().forEach(AtlModel::finish);
  }
}
