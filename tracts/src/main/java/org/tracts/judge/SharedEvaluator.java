package org.tracts.judge;

import java.util.List;
import org.eclipse.emf.common.notify.Notification;
import org.eclipse.emf.common.notify.impl.AdapterImpl;
import org.eclipse.emf.ecore.ENamedElement;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.collect.Lists;
import org.tracts.io.XmiResource;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.eval.Evaluator;

/**
 * Keeps one evaluator, with all that it remembers, for a resource that a transformation only reads.
 * Once the resource has changed, each read gets a new one.
 */
final class SharedEvaluator extends AdapterImpl {
  private volatile Evaluator evaluator;

  private SharedEvaluator() {}

  static Evaluator of(Definitions definitions, EObject object) {
    Resource resource = object.eResource();
    Evaluator shared = resource == null ? null : on(resource, definitions).evaluator;
    if (shared != null) {
      return shared;
    }
    // Most derivations look only at an object's neighbours, and never ask for the model.
    Model[] model = {null};
    return new Evaluator(
        definitions,
        side -> {
          if (model[0] == null) {
            model[0] =
                new Model(
                    resource == null
                        ? List.of(EcoreUtil.getRootContainer(object))
                        : roots(resource));
          }
          return model[0];
        });
  }

  private static synchronized SharedEvaluator on(Resource resource, Definitions definitions) {
    if (EcoreUtil.getExistingAdapter(resource, SharedEvaluator.class)
        instanceof SharedEvaluator known) {
      return known;
    }
    SharedEvaluator shared = new SharedEvaluator();
    resource.eAdapters().add(shared);
    Model model = new Model(roots(resource));
    if (model.objects().stream().allMatch(object -> linksInside(object, model))) {
      model.objects().forEach(object -> object.eAdapters().add(shared));
      shared.evaluator = new Evaluator(definitions, side -> model);
    }
    return shared;
  }

  /** One of several inputs is read together with the others. */
  private static List<EObject> roots(Resource resource) {
    return resource instanceof XmiResource file
        ? Lists.union(
            Lists.filter(file.submodels().roots().keySet(), root -> root.eContainer() == null),
            resource.getContents())
        : resource.getContents();
  }

  /** An object outside could change unheard. Those of a metamodel do not. */
  private static boolean linksInside(EObject object, Model model) {
    return object.eClass().getEAllReferences().stream()
        .filter(object::eIsSet)
        .flatMap(reference -> Features.values(object, reference).stream())
        .allMatch(other -> other instanceof ENamedElement || model.indexOf((EObject) other) >= 0);
  }

  @Override
  public boolean isAdapterForType(Object type) {
    return type == SharedEvaluator.class;
  }

  @Override
  public void notifyChanged(Notification change) {
    if (!change.isTouch()) {
      evaluator = null;
    }
  }
}
