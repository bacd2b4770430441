package org.tracts.feedback;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.ocl.expressions.CallExp;
import org.eclipse.ocl.expressions.CollectionItem;
import org.eclipse.ocl.expressions.CollectionLiteralExp;
import org.eclipse.ocl.expressions.IfExp;
import org.eclipse.ocl.expressions.LiteralExp;
import org.eclipse.ocl.expressions.LoopExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.eclipse.ocl.expressions.PropertyCallExp;
import org.eclipse.ocl.expressions.TypeExp;
import org.eclipse.ocl.expressions.VariableExp;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.eval.Evaluator;

/** The subexpressions of a tract's contract and terms, as sites. Threads may share it. */
public final class OclSites {
  /** A constraint that holds is no gap in the coverage, so it gets less effort than a point. */
  private static final float CONSTRAINT = 0.4f;

  private static final float PART = 0.1f;

  private final Map<OCLExpression<EClassifier>, Integer> numbers = new IdentityHashMap<>();
  private final List<Site> sites = new ArrayList<>();

  public OclSites(List<Expression> roots, Definitions definitions) {
    List<OCLExpression<EClassifier>> nodes =
        definitions.reachable(roots).stream()
            .flatMap(expression -> Expression.nodes(expression.tree()).stream())
            .filter(node -> numbers.putIfAbsent(node, numbers.size()) == null)
            .toList();
    nodes.forEach(node -> sites.add(site(node)));
    for (Expression root : roots) {
      int number = numbers.get(root.tree());
      sites.set(number, sites.get(number).weighing(CONSTRAINT));
    }
  }

  public List<Site> sites() {
    return sites;
  }

  /** Passes what an evaluator computes on to a tracker of these sites. */
  public Evaluator.Listener feeding(ExpressionTracker tracker) {
    return (node, value) -> {
      Integer number = numbers.get(node);
      if (number != null) {
        tracker.evaluated(number, OclValues.isUndefined(value) ? null : value);
      }
    };
  }

  private Site site(OCLExpression<EClassifier> node) {
    List<OCLExpression<EClassifier>> operands = new ArrayList<>();
    Operator operator = Operator.OTHER;
    String name = "";
    if (node instanceof CallExp<EClassifier> call && call.getSource() != null) {
      operands.add(call.getSource());
    }
    if (node instanceof PropertyCallExp<EClassifier, ?> call
        && call.getReferredProperty() instanceof EStructuralFeature feature) {
      operator = Operator.NAVIGATION;
      name = feature.getName();
    } else if (node instanceof OperationCallExp<EClassifier, ?> call) {
      operator = Operator.of(Definitions.operationName(call));
      operands.addAll(call.getArgument());
      name =
          call.getSource() instanceof TypeExp<EClassifier> type
              ? type.getReferredType().getName()
              : "";
    } else if (node instanceof LoopExp<EClassifier, ?> loop) {
      operator = Operator.of(loop.getName());
      operands.add(loop.getBody());
    } else if (node instanceof IfExp<EClassifier> choice) {
      operator = Operator.IF;
      operands.add(choice.getCondition());
    } else if (node instanceof VariableExp<EClassifier, ?>) {
      operator = Operator.VARIABLE;
    } else if (node instanceof CollectionLiteralExp<EClassifier> literal) {
      literal.getPart().stream()
          .flatMap(
              part ->
                  part instanceof CollectionItem<EClassifier> item
                      ? Stream.of(item.getItem())
                      : Stream.empty())
          .forEach(operands::add);
    } else if (node instanceof LiteralExp || node instanceof TypeExp) {
      return Site.NONE;
    }
    return new Site(
        operator,
        operands.stream().map(numbers::get).filter(Objects::nonNull).toList(),
        name,
        PART);
  }
}
