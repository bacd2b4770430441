package org.tracts.strata;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.ocl.expressions.IntegerLiteralExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.eclipse.ocl.utilities.PredefinedType;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.OclTypes;
import org.tracts.tract.Term;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/**
 * What the source's OCL and the terms speak of.
 *
 * @param classes the concrete classes whose objects they read
 * @param sizes the numbers that they compare a size with, and the bins' lower ends
 */
record MentionedFeatures(Set<EClass> classes, List<Long> sizes) {
  static MentionedFeatures of(Tract tract) {
    List<OCLExpression<EClassifier>> nodes =
        Stream.concat(
                tract.source().all().stream().map(Invariant::body),
                tract.terms().stream().map(Term::expression))
            .flatMap(start -> tract.definitions().reachable(start).stream())
            .flatMap(expression -> Expression.nodes(expression.tree()).stream())
            .toList();
    return new MentionedFeatures(
        nodes.stream()
            .map(node -> OclTypes.element(node.getType()))
            .filter(EClass.class::isInstance)
            .distinct()
            .flatMap(type -> tract.scope().metamodel().concreteKindsOf((EClass) type).stream())
            .collect(Collectors.toSet()),
        Stream.concat(
                nodes.stream()
                    .filter(MentionedFeatures::isComparedWithSize)
                    .map(node -> ((IntegerLiteralExp<?>) node).getLongSymbol()),
                tract.terms().stream()
                    .flatMap(term -> term.values().stream())
                    .filter(TermValue.Bin.class::isInstance)
                    .map(TermValue::rank))
            .toList());
  }

  private static boolean isComparedWithSize(OCLExpression<EClassifier> node) {
    return node instanceof IntegerLiteralExp
        && node.eContainer().eContents().stream()
            .anyMatch(
                other ->
                    other instanceof OperationCallExp<?, ?> call
                        && call.getOperationCode() == PredefinedType.SIZE);
  }
}
