package org.tracts.atl.trace;

import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;

/**
 * Which rule and binding made each target object and value, in the order it happened.
 *
 * @param rejections each guard that was false, once for each object that it was offered
 */
public record Trace(
    List<Creation> creations, List<Assignment> assignments, List<Origin> rejections) {

  /** A target object that was made, or in refining mode matched. */
  public record Creation(EObject target, Origin origin) {}

  /**
   * One value, as EMF holds it, that was set in or added to a feature. Null is a cleared feature.
   */
  public record Assignment(
      EObject target, EStructuralFeature feature, Object value, Origin origin) {}
}
