package org.tracts.diagnosis.shrink;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.scope.Domain;
import org.tracts.scope.Scope;

/**
 * Where one link or attribute value stands, in terms that hold for any copy of its model.
 *
 * @param object its owner's place in document order
 */
record ValueSlot(int object, EStructuralFeature feature, int index) {
  /** All but those of containment, which follow from the objects. */
  static List<ValueSlot> all(Model model) {
    List<ValueSlot> slots = new ArrayList<>();
    for (EObject object : model.objects()) {
      for (EStructuralFeature feature : Features.stored(object.eClass())) {
        if (feature instanceof EReference link && (link.isContainment() || link.isContainer())) {
          continue;
        }
        if (feature.isUnsettable() && !object.eIsSet(feature)) {
          continue;
        }
        for (int i = 0; i < Features.values(object, feature).size(); i++) {
          slots.add(new ValueSlot(model.indexOf(object), feature, i));
        }
      }
    }
    return slots;
  }

  EObject owner(Model model) {
    return model.objects().get(object);
  }

  Object value(Model model) {
    return Features.values(owner(model), feature).get(index);
  }

  Domain domain(Scope scope, Model model) {
    return scope.values(owner(model).eClass(), (EAttribute) feature);
  }

  /** Null removes the value. A list without repeats that has the value already stays as it is. */
  void set(Model model, Object value) {
    if (!feature.isMany()) {
      if (value == null) {
        owner(model).eUnset(feature);
      } else {
        owner(model).eSet(feature, value);
      }
      return;
    }
    List<Object> list = Features.list(owner(model), feature);
    if (value == null) {
      list.remove(index);
    } else if (!feature.isUnique() || !list.contains(value)) {
      list.set(index, value);
    }
  }
}
