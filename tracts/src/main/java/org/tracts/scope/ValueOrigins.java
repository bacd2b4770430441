package org.tracts.scope;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.ocl.ecore.CollectionItem;
import org.eclipse.ocl.ecore.CollectionLiteralExp;
import org.eclipse.ocl.ecore.IfExp;
import org.eclipse.ocl.ecore.IterateExp;
import org.eclipse.ocl.ecore.LetExp;
import org.eclipse.ocl.ecore.LoopExp;
import org.eclipse.ocl.ecore.OperationCallExp;
import org.eclipse.ocl.ecore.VariableExp;
import org.eclipse.ocl.expressions.CallExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.Variable;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.OclTypes;

/**
 * Follows a value, or the elements of a collection, back through variables, definitions and choices
 * to the properties, literals and operations that make it.
 */
final class ValueOrigins {
  /** A parameter, or {@code self}, of the definition with this body. */
  private record Parameter(EObject body, String name) {}

  private final Definitions definitions;
  private final Map<Parameter, List<OCLExpression<EClassifier>>> arguments = new HashMap<>();
  private final Map<OCLExpression<EClassifier>, List<OCLExpression<EClassifier>>> known =
      new HashMap<>();

  ValueOrigins(List<Expression> expressions, Definitions definitions) {
    this.definitions = definitions;
    for (Expression expression : expressions) {
      for (OCLExpression<EClassifier> node : Expression.nodes(expression.tree())) {
        definitions.bodies(node).forEach(body -> bind(node, body.tree()));
      }
    }
  }

  private void bind(OCLExpression<EClassifier> node, EObject body) {
    if (node instanceof CallExp<EClassifier> call && call.getSource() != null) {
      pass(new Parameter(body, "self"), call.getSource());
    }
    if (node instanceof OperationCallExp call) {
      List<EParameter> parameters = call.getReferredOperation().getEParameters();
      for (int i = 0; i < Math.min(parameters.size(), call.getArgument().size()); i++) {
        pass(new Parameter(body, parameters.get(i).getName()), call.getArgument().get(i));
      }
    }
  }

  private void pass(Parameter parameter, OCLExpression<EClassifier> argument) {
    arguments.computeIfAbsent(parameter, key -> new ArrayList<>()).add(argument);
  }

  /** Whether it gives a number of elements, or a place among them. */
  static boolean isCount(OperationCallExp call) {
    return isOnCollection(call)
        && Set.of("size", "count", "indexOf").contains(Definitions.operationName(call));
  }

  private static boolean isOnCollection(OperationCallExp call) {
    return call.getSource().getType() instanceof org.eclipse.ocl.types.CollectionType<?, ?>;
  }

  List<OCLExpression<EClassifier>> of(OCLExpression<EClassifier> node) {
    return known.computeIfAbsent(
        node,
        start -> {
          List<OCLExpression<EClassifier>> found = new ArrayList<>();
          follow(start, new HashSet<>(), found);
          return found;
        });
  }

  private void follow(
      OCLExpression<EClassifier> node, Set<EObject> seen, List<OCLExpression<EClassifier>> found) {
    if (node == null || !seen.add(node)) {
      return;
    }
    List<OCLExpression<EClassifier>> earlier = earlier(node);
    if (earlier.isEmpty()) {
      found.add(node);
    }
    earlier.forEach(each -> follow(each, seen, found));
  }

  /** The nodes whose values this one passes on. */
  private List<OCLExpression<EClassifier>> earlier(OCLExpression<EClassifier> node) {
    List<OCLExpression<EClassifier>> earlier = new ArrayList<>();
    definitions.bodies(node).forEach(body -> earlier.add(body.tree()));
    if (!earlier.isEmpty()) {
      return earlier;
    } else if (node instanceof VariableExp use) {
      Variable<EClassifier, EParameter> variable = use.getReferredVariable();
      if (variable.getInitExpression() != null) {
        return List.of(variable.getInitExpression());
      } else if (variable.eContainer() instanceof LoopExp loop) {
        return List.of(loop.getSource());
      }
      for (EObject body = use; body != null; body = body.eContainer()) {
        earlier.addAll(arguments.getOrDefault(new Parameter(body, variable.getName()), List.of()));
      }
    } else if (node instanceof IfExp choice) {
      return List.of(choice.getThenExpression(), choice.getElseExpression());
    } else if (node instanceof LetExp let) {
      return List.of(let.getIn());
    } else if (node instanceof IterateExp loop) {
      earlier.add(loop.getBody());
      earlier.add(loop.getResult().getInitExpression());
    } else if (node instanceof LoopExp loop) {
      return List.of(loop.getName().startsWith("collect") ? loop.getBody() : loop.getSource());
    } else if (node instanceof CollectionLiteralExp literal) {
      literal.getPart().stream()
          .filter(CollectionItem.class::isInstance)
          .forEach(part -> earlier.add(((CollectionItem) part).getItem()));
    } else if (node instanceof OperationCallExp call
        && call.getSource() != null
        && (isOnCollection(call) && !isCount(call)
            || Definitions.operationName(call).startsWith("oclAs"))) {
      earlier.add(call.getSource());
      call.getArgument().stream()
          .filter(argument -> !OclTypes.isInteger(argument.getType()))
          .forEach(earlier::add);
    }
    return earlier;
  }
}
