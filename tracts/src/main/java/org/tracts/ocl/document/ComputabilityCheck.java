package org.tracts.ocl.document;

import java.util.Map;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.ocl.expressions.OCLExpression;
import org.tracts.input.BadInputException;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Side;

/** Checks that all that an expression calls has a value. */
record ComputabilityCheck(
    Definitions definitions, Map<Side, Metamodel> sides, BrokenDefinitions broken) {
  /** A call that nothing gives a value would silently read as empty, so it is refused. */
  void require(Expression start) {
    for (Expression expression : definitions.reachable(start)) {
      for (OCLExpression<EClassifier> node : Expression.nodes(expression.tree())) {
        ETypedElement member = Definitions.member(node);
        if (member == null) {
          continue;
        }
        broken.requireNoneBehind(member, definitions.owner(member));
        if (definitions.defines(member)
            || !(member.eContainer() instanceof EClass owner)
            || sides.values().stream().noneMatch(metamodel -> metamodel.contains(owner))) {
          continue;
        }
        if (member instanceof EOperation) {
          throw new BadInputException(
              expression.position(node),
              "operation '%s' has no OCL body; give it one with 'context %s::%1$s(...) body: ...'"
                  .formatted(member.getName(), owner.getName()));
        }
        EStructuralFeature feature = (EStructuralFeature) member;
        if ((feature.isDerived() || feature.isTransient()) && !Features.isStored(owner, feature)) {
          throw new BadInputException(
              expression.position(node),
              "no model file holds %s; say how it is computed with 'context %s::%s derive: ...'"
                  .formatted(Features.name(feature), owner.getName(), member.getName()));
        }
      }
    }
  }
}
