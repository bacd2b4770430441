package org.tracts.model;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.util.EcoreUtil;

/** What holds of each {@link Submodel} alone: its IDs differ, and its links stay within it. */
final class SubmodelConformance {

  private final Set<Map.Entry<Submodel, String>> ids = new HashSet<>();

  void check(EObject object, ReaderDefects defects) {
    Submodel home = Submodel.of(object.eClass());
    if (home == null) {
      return;
    }
    String id = EcoreUtil.getID(object);
    if (id != null && !ids.add(Map.entry(home, id))) {
      defects.add(object, null, "has the ID '" + id + "' of an earlier object of " + home.name());
    }
    for (EReference link : object.eClass().getEAllReferences()) {
      if (Features.isWritten(link) && object.eIsSet(link)) {
        for (Object value : Features.values(object, link)) {
          if (Submodel.separates(object.eClass(), link, ((EObject) value).eClass())) {
            defects.wrongClass(object, link, (EObject) value);
          }
        }
      }
    }
  }
}
