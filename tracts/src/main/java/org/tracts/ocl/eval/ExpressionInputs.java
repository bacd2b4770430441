package org.tracts.ocl.eval;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.ocl.expressions.LetExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.PropertyCallExp;
import org.eclipse.ocl.expressions.TypeExp;
import org.eclipse.ocl.expressions.VariableExp;
import org.tracts.collect.ArraySet;
import org.tracts.ocl.Connectives;
import org.tracts.ocl.Definition;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Operation;

/** What a part of an expression takes from the model, with the variables as they are bound now. */
final class ExpressionInputs {
  /**
   * What can be told of a node before it runs.
   *
   * @param roots the node and the values of the outer variables that it uses, which are still in
   *     scope
   */
  private record Facts(
      List<OCLExpression<EClassifier>> roots, List<EClass> extents, boolean isCount) {}

  private final Evaluator evaluator;
  private final Definitions definitions;

  ExpressionInputs(Evaluator evaluator, Definitions definitions) {
    this.evaluator = evaluator;
    this.definitions = definitions;
  }

  /** What a variable of a {@code let} stands for; any other node as it is. */
  static OCLExpression<EClassifier> initial(OCLExpression<EClassifier> node) {
    return node instanceof VariableExp<EClassifier, ?> use
            && use.getReferredVariable().eContainer() instanceof LetExp
        ? initial(use.getReferredVariable().getInitExpression())
        : node;
  }

  /** The stored feature of one object, if the node reads just that. */
  Optional<ViolationCause.Read> feature(OCLExpression<EClassifier> node) {
    return node instanceof PropertyCallExp<EClassifier, ?> call
            && call.getReferredProperty() instanceof EStructuralFeature feature
            && !definitions.defines(feature)
            && evaluator.value(call.getSource()) instanceof EObject object
        ? Optional.of(new ViolationCause.Read(object, feature))
        : Optional.empty();
  }

  /** The class, if the node gives all its instances. */
  Optional<EClass> extent(OCLExpression<EClassifier> node) {
    return extent(node, definitions);
  }

  private static Optional<EClass> extent(OCLExpression<EClassifier> node, Definitions definitions) {
    if (Operation.of(node) == Operation.ALL_INSTANCES
        && Connectives.operands(node).get(0) instanceof TypeExp<EClassifier> name
        && name.getReferredType() instanceof EClass type) {
      return Optional.of(type);
    }
    return Stream.ofNullable(Definitions.member(node))
        .flatMap(member -> definitions.candidates(member).stream())
        .filter(Definition.Extent.class::isInstance)
        .map(definition -> ((Definition.Extent) definition).type())
        .findFirst();
  }

  /** Whether the node is a size, or a sum with one. */
  boolean isCount(OCLExpression<EClassifier> node) {
    return facts(node).isCount();
  }

  private static boolean isCount(OCLExpression<EClassifier> node, Definitions definitions) {
    OCLExpression<EClassifier> meant = initial(node);
    Operation operation = Operation.of(meant);
    return operation == Operation.SIZE
        || (operation == Operation.PLUS || operation == Operation.MINUS)
            && Connectives.operands(meant).stream()
                .anyMatch(operand -> isCount(operand, definitions))
        || definitions.bodies(meant).stream()
            .anyMatch(body -> Operation.of(body.tree()) == Operation.SIZE);
  }

  private Facts facts(OCLExpression<EClassifier> node) {
    return definitions.analysis(node, Facts.class, ExpressionInputs::analyse);
  }

  private static Facts analyse(OCLExpression<EClassifier> node, Definitions definitions) {
    List<OCLExpression<EClassifier>> roots =
        Stream.concat(
                Stream.of(node),
                Expression.nodes(node).stream()
                    .map(ExpressionInputs::initial)
                    .filter(value -> !EcoreUtil.isAncestor(node, value)))
            .toList();
    List<EClass> extents =
        roots.stream()
            .flatMap(root -> Expression.nodes(root).stream())
            .flatMap(part -> extent(part, definitions).stream())
            .toList();
    return new Facts(roots, extents, isCount(node, definitions));
  }

  /** The stored features that it reads, in an order that is the same on every run. */
  List<ViolationCause.Read> reads(OCLExpression<EClassifier> node) {
    List<ViolationCause.Read> heard = new ArrayList<>();
    for (OCLExpression<EClassifier> root : facts(node).roots()) {
      evaluator.watch(
          root, (object, feature) -> heard.add(new ViolationCause.Read(object, feature)));
    }
    List<ViolationCause.Read> reads = new ArrayList<>(new ArraySet<>(heard));
    reads.sort(
        (one, other) -> {
          int order = evaluator.order(one.object(), other.object());
          return order != 0 ? order : one.feature().getName().compareTo(other.feature().getName());
        });
    return reads;
  }

  /** The classes of which it takes all instances. */
  List<EClass> extents(OCLExpression<EClassifier> node) {
    return facts(node).extents();
  }
}
