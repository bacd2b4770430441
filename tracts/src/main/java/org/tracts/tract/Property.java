package org.tracts.tract;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.FeatureMapUtil;
import org.tracts.input.Setting;
import org.tracts.input.Spelling;
import org.tracts.input.Words;

/** What a transformation can be held to without a contract. */
public enum Property {
  /** A second run gives the same target. */
  DETERMINISTIC,
  /** The order within the source's unordered features does not change the target. */
  ORDER_INDEPENDENT,
  /** A run on the target changes nothing. */
  IDEMPOTENT;

  /** As a tract names it. */
  public String word() {
    return Words.of(this);
  }

  static Property read(Setting item) {
    List<String> words = Stream.of(values()).map(Property::word).toList();
    if (!words.contains(item.string())) {
      throw item.error(
          "unknown property '" + item.string() + "'" + Spelling.hint(item.string(), words));
    }
    return values()[words.indexOf(item.string())];
  }

  /** Whether it is a stored list whose order means nothing. */
  public static boolean isUnordered(EStructuralFeature feature) {
    return feature.isMany() && !feature.isOrdered() && !FeatureMapUtil.isFeatureMap(feature);
  }
}
