package org.tracts.symmetry;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.ocl.ecore.AnyType;
import org.eclipse.ocl.ecore.BagType;
import org.eclipse.ocl.ecore.CollectionLiteralExp;
import org.eclipse.ocl.ecore.CollectionRange;
import org.eclipse.ocl.ecore.CollectionType;
import org.eclipse.ocl.ecore.IntegerLiteralExp;
import org.eclipse.ocl.ecore.IterateExp;
import org.eclipse.ocl.ecore.LetExp;
import org.eclipse.ocl.ecore.LoopExp;
import org.eclipse.ocl.ecore.OperationCallExp;
import org.eclipse.ocl.ecore.PropertyCallExp;
import org.eclipse.ocl.ecore.RealLiteralExp;
import org.eclipse.ocl.ecore.SetType;
import org.eclipse.ocl.ecore.StringLiteralExp;
import org.eclipse.ocl.ecore.TupleType;
import org.eclipse.ocl.ecore.VariableExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.tracts.input.Position;
import org.tracts.ocl.Connectives;
import org.tracts.ocl.Definition;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.NodeAnnotations;
import org.tracts.ocl.OclTypes;
import org.tracts.ocl.OclValues;

/**
 * A data-flow analysis: follows orders and attribute values through OCL to the operations that read
 * them. A variable or a definition stands for all that ever flows into it, so it iterates to a
 * fixed point.
 */
final class FlowAnalysis {
  private static final Set<String> POSITIONAL =
      Set.of("first", "last", "at", "indexOf", "subSequence", "subOrderedSet");
  private static final Set<String> INDEXED =
      Set.of("at", "insertAt", "subSequence", "subOrderedSet");
  private static final Set<String> RANKING =
      Set.of("<", "<=", ">", ">=", "max", "min", "compareTo");
  private static final Set<String> IGNORE_VALUES =
      Set.of(
          "isEmpty",
          "notEmpty",
          "oclIsUndefined",
          "isDefined",
          "oclIsInvalid",
          "oclIsKindOf",
          "oclIsTypeOf",
          "oclType");

  /** A variable of a tree; a parameter by its name in a body; or, with no name, a body's result. */
  private record Holder(EObject node, String name) {}

  private final Definitions definitions;
  private final Observables observables;
  private final boolean aboutTarget;
  private final Map<Holder, Flow> held = new HashMap<>();
  private Expression current;

  private FlowAnalysis(Definitions definitions, Observables observables, boolean aboutTarget) {
    this.definitions = definitions;
    this.observables = observables;
    this.aboutTarget = aboutTarget;
  }

  /**
   * @param aboutTarget whether they say what the target is to be. To compute a target's value from
   *     the source's, as by joining two names, is then not to tell values apart.
   */
  static void run(
      List<Expression> starts,
      Definitions definitions,
      boolean aboutTarget,
      Observables observables) {
    FlowAnalysis analysis = new FlowAnalysis(definitions, observables, aboutTarget);
    List<Expression> all = definitions.reachable(starts);
    Map<Holder, Flow> before;
    do {
      before = Map.copyOf(analysis.held);
      for (Expression expression : all) {
        analysis.current = expression;
        analysis.hold(expression.tree(), "", analysis.flow(expression.tree()));
      }
    } while (!before.equals(analysis.held));
  }

  private Flow hold(EObject node, String name, Flow flow) {
    return held.merge(new Holder(node, name), flow, Flow::or);
  }

  private Flow flow(OCLExpression<EClassifier> node) {
    Flow flow = unfitted(node);
    return isOrdered(node.getType()) || isNested(node.getType()) ? flow : flow.onlyValues();
  }

  private Flow unfitted(OCLExpression<EClassifier> node) {
    if (node instanceof VariableExp use) {
      String name = use.getReferredVariable().getName();
      return hold(use.getReferredVariable(), "", Flow.NONE)
          .or(hold(current.tree(), name, Flow.NONE));
    } else if (node instanceof PropertyCallExp call) {
      Flow source = flow(call.getSource());
      return call.getSource().getType() instanceof TupleType
          ? source
          : Flow.of(call.getReferredProperty())
              .or(defined(call.getReferredProperty(), List.of(source)));
    } else if (node instanceof OperationCallExp call) {
      List<Flow> operands = Connectives.operands(call).stream().map(this::flow).toList();
      return definitions.defines(call.getReferredOperation())
          ? defined(call.getReferredOperation(), operands)
          : operation(call, operands);
    } else if (node instanceof LoopExp loop) {
      return loop(loop);
    } else if (node instanceof LetExp let) {
      hold(let.getVariable(), "", flow(let.getVariable().getInitExpression()));
      return flow(let.getIn());
    } else if (node instanceof StringLiteralExp literal) {
      return Flow.literal(literal.getStringSymbol());
    } else if (node instanceof IntegerLiteralExp literal) {
      return NodeAnnotations.digits(literal).isPresent()
          ? Flow.COMPUTED
          : Flow.literal(literal.getLongSymbol());
    } else if (node instanceof RealLiteralExp literal) {
      return Flow.literal(literal.getRealSymbol());
    }
    Flow parts = parts(node);
    if (node instanceof CollectionLiteralExp) {
      compare(parts, isNested(node.getType()), node);
    }
    return parts;
  }

  /** All that flows into the branches of an {@code if}, or the parts of a literal. */
  private Flow parts(EObject whole) {
    Flow all = Flow.NONE;
    for (EObject part : whole.eContents()) {
      Flow flow =
          part instanceof org.eclipse.ocl.ecore.OCLExpression node ? flow(node) : parts(part);
      all = all.or(part instanceof CollectionRange range ? compute(flow, range.getFirst()) : flow);
    }
    return all;
  }

  private Flow defined(ETypedElement member, List<Flow> operands) {
    Flow result = Flow.NONE;
    for (Definition definition : definitions.candidates(member)) {
      if (definition instanceof Definition.Body body) {
        EObject tree = body.expression().tree();
        for (int i = 0; i < operands.size(); i++) {
          hold(tree, i == 0 ? "self" : body.parameters().get(i - 1), operands.get(i));
        }
        result = result.or(hold(tree, "", Flow.NONE));
      }
    }
    return result;
  }

  private Flow loop(LoopExp loop) {
    Flow source = flow(loop.getSource());
    loop.getIterator().forEach(variable -> hold(variable, "", source));
    Flow body = flow(loop.getBody());
    if (loop instanceof IterateExp fold) {
      observables.order(sequenced(source, loop), where(loop));
      return hold(fold.getResult(), "", body.or(parts(fold.getResult())));
    }
    switch (loop.getName()) {
      case "any" -> observables.order(sequenced(source, loop), where(loop));
      case "isUnique" -> compare(body, true, loop);
      case "sortedBy" -> {
        observables.inspect(body, where(loop));
        return sequenced(source, loop);
      }
      case "closure" -> {
        loop.getIterator().forEach(variable -> hold(variable, "", body));
        compare(source.or(body), false, loop);
        boolean spliced = isOrdered(loop.getType()) && isUnordered(loop.getBody().getType());
        return source.or(spliced ? fileOrdered(body, loop) : body);
      }
      case "collect", "collectNested" -> {
        boolean spliced = isOrdered(loop.getType()) && isUnordered(loop.getBody().getType());
        return source.onlyOrders().or(spliced ? fileOrdered(body, loop) : body);
      }
      default -> {}
    }
    return OclTypes.isBoolean(loop.getType()) ? Flow.NONE : source;
  }

  private Flow operation(OperationCallExp call, List<Flow> operands) {
    String name = call.getReferredOperation().getName();
    Flow source = operands.get(0);
    Flow all = operands.stream().reduce(Flow.NONE, Flow::or);
    EClassifier type = call.getSource().getType();
    if (IGNORE_VALUES.contains(name) || name.equals("size") && type instanceof CollectionType) {
      return name.equals("size") ? Flow.COMPUTED : Flow.NONE;
    } else if (name.equals("=") || name.equals("<>")) {
      compare(all, true, call);
      return Flow.NONE;
    } else if (name.equals("oclAsType") || name.equals("oclAsSet")) {
      return source;
    } else if (name.equals("eGet")
        || name.equals("eIsSet")
        || name.equals("toString") && type instanceof EClass) {
      observables.reflection = Optional.of(where(call));
    } else if (RANKING.contains(name)) {
      observables.inspect(all, where(call));
    }
    if (!(type instanceof CollectionType) || name.equals("sum")) {
      observables.order(name.equals("sum") ? Flow.NONE : all, where(call));
      Flow result = compute(all, call);
      return type instanceof EClass ? Flow.FILE_ORDER.or(result) : result;
    }
    if (POSITIONAL.contains(name)) {
      observables.order(source, where(call));
    }
    if (INDEXED.contains(name)) {
      int indexes = name.equals("insertAt") ? 2 : operands.size();
      operands.subList(1, indexes).forEach(index -> compute(index, call));
      all = operands.subList(indexes, operands.size()).stream().reduce(source, Flow::or);
    }
    compare(all, isNested(type), call);
    if (name.equals("count") || name.equals("indexOf")) {
      return Flow.COMPUTED;
    }
    boolean mixed =
        isUnordered(type)
            || isNested(type)
            || call.getArgument().stream().anyMatch(other -> isUnordered(other.getType()));
    return isOrdered(call.getType()) && mixed
        ? fileOrdered(all, call)
        : OclTypes.isBoolean(call.getType()) ? Flow.NONE : all;
  }

  private Flow sequenced(Flow source, LoopExp loop) {
    return isUnordered(loop.getSource().getType()) ? fileOrdered(source, loop) : source;
  }

  /** A set's objects come in the order of the file, and its values ascending. */
  private Flow fileOrdered(Flow set, OCLExpression<EClassifier> node) {
    compute(set, node);
    return set.or(Flow.FILE_ORDER);
  }

  private void compare(Flow operands, boolean withOrder, OCLExpression<EClassifier> node) {
    observables.comparisons.add(operands.onlyValues());
    observables.order(withOrder ? operands : Flow.NONE, where(node));
    if (operands.computed()) {
      compute(operands, node);
    }
  }

  private Flow compute(Flow operands, OCLExpression<EClassifier> node) {
    observables.inspect(aboutTarget ? Flow.NONE : operands, where(node));
    EClassifier type = node.getType();
    return OclTypes.isBoolean(type) ? Flow.NONE : Flow.COMPUTED;
  }

  private Supplier<Position> where(OCLExpression<EClassifier> node) {
    Expression expression = current;
    return () -> expression.position(node);
  }

  /** Whether a value of the type may have an order; one of type Collection may or may not. */
  private static boolean isOrdered(EClassifier type) {
    return type instanceof CollectionType && !(type instanceof SetType || type instanceof BagType);
  }

  private static boolean isUnordered(EClassifier type) {
    return type instanceof CollectionType && !OclValues.isOrdered(OclValues.kind(type));
  }

  /** Whether an order may hide inside a value of the type. */
  private static boolean isNested(EClassifier type) {
    return type instanceof CollectionType collection
        ? collection.getElementType() instanceof CollectionType
            || isNested(collection.getElementType())
        : type instanceof TupleType || type instanceof AnyType;
  }
}
