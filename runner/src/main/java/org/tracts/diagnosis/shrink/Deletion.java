package org.tracts.diagnosis.shrink;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.emf.common.util.TreeIterator;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.model.Features;
import org.tracts.model.Model;

/** Takes objects out of a model, in one pass over it. */
final class Deletion {
  private Deletion() {}

  /** Removes the objects, their parts and every link to them. */
  static void delete(Collection<EObject> removed, Model model, List<EObject> roots) {
    Set<EObject> gone = new HashSet<>();
    for (EObject object : removed) {
      if (gone.add(object)) {
        for (TreeIterator<EObject> parts = object.eAllContents(); parts.hasNext(); ) {
          if (!gone.add(parts.next())) {
            parts.prune();
          }
        }
      }
    }
    roots.removeIf(gone::contains);
    for (EObject owner : model.objects()) {
      for (EReference reference : references(owner)) {
        // A link from a removed object matters only if it has another end.
        if (!gone.contains(owner) || reference.getEOpposite() != null) {
          unlink(owner, reference, gone, model);
        }
      }
    }
    removed.stream()
        .filter(object -> !gone.contains(object.eContainer()))
        .forEach(EcoreUtil::remove);
  }

  private static void unlink(EObject owner, EReference reference, Set<EObject> gone, Model model) {
    List<?> targets = List.copyOf(Features.values(owner, reference));
    for (int i = targets.size() - 1; i >= 0; i--) {
      EObject target = (EObject) targets.get(i);
      if (gone.contains(target) == gone.contains(owner) || model.indexOf(target) < 0) {
        continue;
      }
      if (reference.isMany()) {
        Features.list(owner, reference).remove(i);
      } else {
        owner.eUnset(reference);
      }
    }
  }

  /** Those that an edit can change. */
  static List<EReference> references(EObject object) {
    return object.eClass().getEAllReferences().stream()
        .filter(link -> link.isChangeable() && Features.isStored(object.eClass(), link))
        .toList();
  }
}
