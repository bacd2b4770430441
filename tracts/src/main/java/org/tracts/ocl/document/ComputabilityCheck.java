package org.tracts.ocl.document;

import java.util.Map;
import java.util.Optional;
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
        Optional<BadInputException> fault =
            Optional.ofNullable(member)
                .flatMap(called -> broken.behind(called, definitions.owner(called)));
        if (fault.isPresent()) {
          throw fault.get();
        }
        if (member == null
            || definitions.defines(member)
            || !(member.eContainer() instanceof EClass owner)
            || sides.values().stream().noneMatch(metamodel -> metamodel.contains(owner))) {
          continue;
        }
        if (member instanceof EOperation) {
          throw new BadInputException(
              expression.position(node),
              "operation '"
                  + member.getName()
                  + "' has no OCL body; give it one with 'context "
                  + owner.getName()
                  + "::"
                  + member.getName()
                  + "(...) body: ...'");
        }
        EStructuralFeature feature = (EStructuralFeature) member;
        if ((feature.isDerived() || feature.isTransient()) && !Features.isStored(owner, feature)) {
          throw new BadInputException(
              expression.position(node),
              "no model file holds "
                  + Features.name(feature)
                  + "; say how it is computed with 'context "
                  + owner.getName()
                  + "::"
                  + member.getName()
                  + " derive: ...'");
        }
      }
    }
  }
}
