package org.tracts.engine.atl;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.collect.Lists;
import org.tracts.io.XmiResource;

/**
 * Gives each model of a source a resource of its own for one run. On closing, the objects are back
 * in the source, by which traces and links from the target name them.
 */
final class SeparateInputs implements AutoCloseable {

  private final Resource source;
  private final List<EObject> roots;
  private final Map<String, XmiResource> models = new HashMap<>();

  /** {@code nameOf} gives the model of a root. */
  SeparateInputs(Resource source, List<String> names, Function<EObject, String> nameOf) {
    this.source = source;
    roots = names.isEmpty() ? List.of() : List.copyOf(source.getContents());
    for (String name : names) {
      models.put(name, new XmiResource(source.getURI()));
    }
    if (source.getResourceSet() != null) {
      source.getResourceSet().getResources().addAll(models.values());
    }
    for (EObject root : roots) {
      String name = nameOf.apply(root);
      models.values().forEach(model -> model.submodels().put(root, name));
      models.get(name).getContents().add(root);
    }
  }

  /** The whole source, if it has no model of this name. */
  Resource get(String name) {
    return models.containsKey(name) ? models.get(name) : source;
  }

  @Override
  public void close() {
    source
        .getContents()
        .addAll(
            Lists.filter(
                roots,
                root -> root.eContainer() == null && models.containsValue(root.eResource())));
    if (source.getResourceSet() != null) {
      source.getResourceSet().getResources().removeAll(models.values());
    }
  }
}
