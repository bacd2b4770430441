package org.tracts.diagnosis.shrink;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.tracts.scope.Scope;

/** The references on which the metamodel or the scope has a lower bound. For one thread. */
final class MandatoryLinks {
  record Need(EReference reference, int least) {}

  private final Scope scope;
  private final Map<EClass, List<Need>> needs = new HashMap<>();

  MandatoryLinks(Scope scope) {
    this.scope = scope;
  }

  Scope scope() {
    return scope;
  }

  List<Need> of(EObject object) {
    return needs.computeIfAbsent(
        object.eClass(),
        type ->
            Deletion.references(object).stream()
                .map(reference -> new Need(reference, scope.links(type, reference).min()))
                .filter(need -> need.least() > 0)
                .toList());
  }
}
