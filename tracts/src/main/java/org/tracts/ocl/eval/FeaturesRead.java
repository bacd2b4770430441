package org.tracts.ocl.eval;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.emf.ecore.util.FeatureMapUtil;
import org.eclipse.ocl.expressions.OCLExpression;
import org.tracts.ocl.Definition;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Operation;

/**
 * The stored features that an expression may read on any model, with those of all that it calls.
 *
 * @param open whether Java computes a part of it, and so may read any other
 */
public record FeaturesRead(Set<EStructuralFeature> features, boolean open) {
  public static FeaturesRead of(Expression expression, Definitions definitions) {
    return definitions.analysis(
        expression.tree(), FeaturesRead.class, (tree, same) -> analyse(expression, definitions));
  }

  public boolean includesAnyOf(List<EStructuralFeature> changed) {
    boolean found = open;
    for (int i = 0; i < changed.size() && !found; i++) {
      found = features.contains(changed.get(i));
    }
    return found;
  }

  private static FeaturesRead analyse(Expression expression, Definitions definitions) {
    Set<EStructuralFeature> features = new HashSet<>();
    boolean open = false;
    for (Expression body : definitions.reachable(expression)) {
      for (OCLExpression<EClassifier> node : Expression.nodes(body.tree())) {
        ETypedElement member = Definitions.member(node);
        if (member instanceof EStructuralFeature feature) {
          features.add(feature);
          for (Definition definition : definitions.candidates(feature)) {
            if (definition instanceof Definition.HiddenOpposite hidden) {
              features.add(hidden.reference());
            }
          }
          open |=
              feature.isDerived() && !definitions.defines(feature)
                  || FeatureMapUtil.isFeatureMap(feature);
        } else {
          open |= member != null && Operation.of(node) == null && !definitions.defines(member);
        }
      }
    }
    return new FeaturesRead(features, open);
  }
}
