package org.tracts.compare;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.model.XmiLiterals;

/**
 * One value of a feature: an object of the same model, or anything else as text.
 *
 * @param object its index in the model, or -1
 * @param text an attribute's value, or where an object of another model is
 */
record FeatureValue(int object, String text) implements Comparable<FeatureValue> {
  static FeatureValue of(int object) {
    return new FeatureValue(object, "");
  }

  static List<FeatureValue> of(Model model, EObject owner, EStructuralFeature feature) {
    List<FeatureValue> entries = new ArrayList<>();
    for (Object value : Features.values(owner, feature)) {
      if (feature instanceof EAttribute attribute) {
        entries.add(
            new FeatureValue(
                -1,
                value == null
                    ? "null"
                    : "'" + XmiLiterals.write(attribute.getEAttributeType(), value) + "'"));
      } else {
        EObject other = (EObject) value;
        int index = model.indexOf(other);
        entries.add(
            index >= 0
                ? of(index)
                : new FeatureValue(
                    -1, EcoreUtil.getURI(other).deresolve(EcoreUtil.getURI(owner)).toString()));
      }
    }
    return entries;
  }

  /** The entries in a form that is equal exactly where the feature's values are. */
  static List<FeatureValue> normal(List<FeatureValue> entries, EStructuralFeature feature) {
    return feature.isOrdered() ? entries : entries.stream().sorted().toList();
  }

  boolean isLink() {
    return object >= 0;
  }

  @Override
  public int compareTo(FeatureValue other) {
    return object != other.object
        ? Integer.compare(object, other.object)
        : text.compareTo(other.text);
  }
}
