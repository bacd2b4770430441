package org.tracts.compare;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;
import org.tracts.input.Words;

/**
 * One way in which a target is not the reference's.
 *
 * @param place the class of an object that is missing or extra, or else the feature
 * @param object in the target; for one that is missing there, its container
 * @param feature of that object, unless the object itself is extra
 * @param missing the object of the other model that the target lacks
 */
public record Difference(
    String place,
    Optional<EObject> object,
    Optional<EStructuralFeature> feature,
    Optional<EObject> missing,
    Function<String, String> wording) {
  private static final int MAX_SHOWN = 3;

  public String message() {
    return message("reference");
  }

  /** The messages of the first few. */
  public static String summary(List<Difference> differences, String other) {
    return Words.first(
        Lists.map(differences, one -> one.message(other)), MAX_SHOWN, "; ", "; and ");
  }

  /** {@code other} is what made the model that the target is compared with. */
  public String message(String other) {
    return wording.apply(other);
  }
}
