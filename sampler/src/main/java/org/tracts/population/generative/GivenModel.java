package org.tracts.population.generative;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EObject;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.scope.Scope;

/** Starts a draft with the objects of a model, such as that of {@code scope.given}. */
final class GivenModel {
  private GivenModel() {}

  /** False if they do not fit the scope. They come first in each list, in their own order. */
  static boolean copy(Scope scope, DraftModel draft) {
    List<EObject> given = scope.given().map(Model::objects).orElse(List.of());
    Map<EObject, DraftObject> copies = copyStructure(given, draft);
    for (EObject original : copies.keySet()) {
      DraftObject copy = copies.get(original);
      copy.given = original;
      copy.position -= 1;
      for (ObjectType.Attribute attribute : copy.type.attributes) {
        if (original.eIsSet(attribute.feature())) {
          copy.values[attribute.index()] = attribute.indexesIn(original);
          if (copy.values[attribute.index()] == null) {
            return false;
          }
        }
      }
    }
    return copies.size() == given.size();
  }

  /** Copies the objects and their links, without values. Empty if they do not fit the scope. */
  static Map<EObject, DraftObject> copyStructure(List<EObject> objects, DraftModel draft) {
    Map<EObject, DraftObject> copies = new LinkedHashMap<>();
    for (EObject original : objects) {
      DraftObject container = copies.get(original.eContainer());
      ObjectType type = draft.table.of(original.eClass());
      LinkType containment =
          container == null
              ? null
              : container.type.linksByFeature.get(original.eContainmentFeature());
      DraftObject copy =
          type == null || container != null && containment == null
              ? null
              : draft.create(type, container, containment);
      if (copy == null) {
        return Map.of();
      }
      copy.position = (double) copies.size() / objects.size();
      copies.put(original, copy);
    }
    copies.forEach((original, source) -> copyLinks(original, copies, draft));
    return copies;
  }

  private static void copyLinks(
      EObject original, Map<EObject, DraftObject> copies, DraftModel draft) {
    DraftObject source = copies.get(original);
    for (LinkType link : source.type.links) {
      for (Object target :
          link.isContainment() || !link.drawn()
              ? List.of()
              : Features.values(original, link.reference())) {
        DraftObject copy = copies.get(target);
        if (copy == null && link == source.type.libraryLink) {
          source.libraryTarget = (EObject) target;
        }
        if (copy != null && (link.mayRepeat() || !source.targets(link).contains(copy))) {
          draft.connect(source, link, copy);
        }
      }
    }
  }
}
