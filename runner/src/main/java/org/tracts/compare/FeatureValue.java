package org.tracts.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.model.Model;
import org.tracts.model.XmiLiterals;
import org.tracts.tract.IgnoredParts;

/**
 * One value of a feature: an object of the same model, or anything else as text.
 *
 * @param object its index in the model, or -1
 * @param text an attribute's value, or where an object of another model is
 */
record FeatureValue(int object, String text) implements Comparable<FeatureValue> {
  static List<FeatureValue> of(
      Model model, EObject owner, EStructuralFeature feature, IgnoredParts ignored) {
    return of(model, owner, feature, ignored, index -> index);
  }

  /** {@code renumber} turns the index of a linked object into the number that stands for it. */
  static List<FeatureValue> of(
      Model model,
      EObject owner,
      EStructuralFeature feature,
      IgnoredParts ignored,
      IntUnaryOperator renumber) {
    List<FeatureValue> entries = new ArrayList<>();
    for (Object value : ignored.values(owner, feature)) {
      int index = feature instanceof EAttribute ? -1 : model.indexOf((EObject) value);
      entries.add(
          index >= 0
              ? new FeatureValue(renumber.applyAsInt(index), "")
              : new FeatureValue(-1, text(owner, feature, value)));
    }
    return entries;
  }

  private static String text(EObject owner, EStructuralFeature feature, Object value) {
    if (feature instanceof EAttribute attribute) {
      return value == null
          ? "null"
          : "'" + XmiLiterals.write(attribute.getEAttributeType(), value) + "'";
    }
    return EcoreUtil.getURI((EObject) value).deresolve(EcoreUtil.getURI(owner)).toString();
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
