package org.tracts.engine.etl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.epsilon.common.module.ModuleElement;
import org.eclipse.epsilon.eol.dom.AssignmentStatement;
import org.eclipse.epsilon.eol.dom.Case;
import org.eclipse.epsilon.eol.dom.CollectionLiteralExpression;
import org.eclipse.epsilon.eol.dom.EnumerationLiteralExpression;
import org.eclipse.epsilon.eol.dom.Expression;
import org.eclipse.epsilon.eol.dom.ExpressionInBrackets;
import org.eclipse.epsilon.eol.dom.FeatureCallExpression;
import org.eclipse.epsilon.eol.dom.FirstOrderOperationCallExpression;
import org.eclipse.epsilon.eol.dom.LiteralExpression;
import org.eclipse.epsilon.eol.dom.NameExpression;
import org.eclipse.epsilon.eol.dom.Operation;
import org.eclipse.epsilon.eol.dom.OperationCallExpression;
import org.eclipse.epsilon.eol.dom.OperatorExpression;
import org.eclipse.epsilon.eol.dom.PropertyCallExpression;
import org.eclipse.epsilon.eol.dom.SwitchStatement;
import org.eclipse.epsilon.eol.dom.TernaryExpression;
import org.eclipse.epsilon.eol.dom.VariableDeclaration;
import org.eclipse.epsilon.erl.dom.NamedRule;
import org.tracts.feedback.Feedback;
import org.tracts.feedback.Operator;
import org.tracts.feedback.Site;

/**
 * Describes the expressions of one parse of an ETL module. A case of a switch is described too, as
 * the comparison that it stands for.
 */
final class EtlSites {
  private final Set<String> features;
  private final List<Site> sites = new ArrayList<>();
  private final Map<ModuleElement, Integer> numbers = new IdentityHashMap<>();

  /** What each variable of the present rule or operation was last given, in its text. */
  private final Map<String, Expression> assigned = new HashMap<>();

  /** {@code features} are the names of the source's, which hide the operations of those names. */
  EtlSites(List<ModuleElement> elements, EtlPoints points, Set<String> features) {
    this.features = features;
    for (ModuleElement element : elements) {
      if (element instanceof Expression expression) {
        add(element, site(expression), points.isCondition(element));
      } else if (points.isCondition(element)) {
        add(element, site(Operator.OTHER, Stream.empty(), ""), true);
      } else if (element instanceof SwitchStatement choice) {
        for (Case branch : choice.getCases()) {
          Stream<Expression> compared =
              Stream.of(choice.getConditionExpression(), branch.getCondition());
          add(branch, site(Operator.EQUAL, compared, ""), true);
        }
      } else if (element instanceof AssignmentStatement assignment) {
        remember(assignment.getTargetExpression(), assignment.getValueExpression());
      } else if (element instanceof NamedRule || element instanceof Operation) {
        assigned.clear();
      }
    }
  }

  List<Site> all() {
    return sites;
  }

  /** Negative if the element is no site. */
  int number(ModuleElement element) {
    return numbers.getOrDefault(element, -1);
  }

  private void add(ModuleElement element, Site site, boolean isCondition) {
    numbers.put(element, sites.size());
    sites.add(isCondition ? site.weighing(Feedback.POINT) : site);
  }

  private void remember(Expression target, Expression value) {
    if (target instanceof VariableDeclaration variable) {
      assigned.put(variable.getName(), value);
    } else if (target instanceof NameExpression variable) {
      assigned.put(variable.getName(), value);
    }
  }

  private Site site(Expression expression) {
    if (expression instanceof LiteralExpression<?>
            && !(expression instanceof CollectionLiteralExpression<?>)
        || expression instanceof EnumerationLiteralExpression) {
      return Site.NONE;
    }
    if (expression instanceof NameExpression name) {
      return name.getName().contains("!") || name.getName().equals("null")
          ? Site.NONE
          : site(Operator.VARIABLE, Stream.of(assigned.get(name.getName())), "");
    }
    if (expression instanceof TernaryExpression choice) {
      return site(Operator.IF, Stream.of(choice.getFirstOperand()), "");
    }
    if (expression instanceof OperatorExpression operation) {
      Stream<Expression> operands =
          Stream.of(operation.getFirstOperand(), operation.getSecondOperand());
      return folded(site(Operator.of(operation.getOperator()), operands, ""));
    }
    if (expression instanceof FeatureCallExpression call) {
      return call(call);
    }
    Site other = site(Operator.OTHER, expression.getChildren().stream(), "");
    return expression instanceof ExpressionInBrackets
            || expression instanceof CollectionLiteralExpression<?>
        ? folded(other)
        : other;
  }

  /** EOL lets a call without arguments drop its brackets. */
  private Site call(FeatureCallExpression call) {
    Stream<Expression> target = Stream.of(call.getTargetExpression());
    if (call instanceof PropertyCallExpression && features.contains(call.getName())) {
      return site(Operator.NAVIGATION, target, call.getName());
    }
    List<Expression> arguments =
        call instanceof OperationCallExpression plain
            ? plain.getParameterExpressions()
            : call instanceof FirstOrderOperationCallExpression loop
                ? loop.getExpressions()
                : List.of();
    return site(Operator.of(call.getName()), Stream.concat(target, arguments.stream()), "");
  }

  private Site site(Operator operator, Stream<? extends ModuleElement> operands, String feature) {
    return new Site(
        operator, operands.map(numbers::get).filter(Objects::nonNull).toList(), feature, Site.PART);
  }

  private Site folded(Site site) {
    return site.operands().stream()
            .allMatch(each -> sites.get(each).operator() == Operator.CONSTANT)
        ? Site.NONE
        : site;
  }
}
