package org.tracts.ocl.parser;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.ocl.ecore.IterateExp;
import org.eclipse.ocl.ecore.LoopExp;
import org.eclipse.ocl.ecore.Variable;
import org.eclipse.ocl.ecore.VariableExp;
import org.eclipse.ocl.expressions.NumericLiteralExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.types.AnyType;
import org.eclipse.ocl.types.PrimitiveType;
import org.eclipse.ocl.types.TupleType;
import org.tracts.graph.Reachability;
import org.tracts.ocl.Connectives;
import org.tracts.ocl.Definition;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.NodeAnnotations;
import org.tracts.ocl.OclTypes;
import org.tracts.ocl.Operation;

/**
 * Marks the nodes that compute exactly, as OCL has one type Real for both doubles and decimals.
 * They are those that an {@code EBigDecimal} flows into, and what else flows into them unless it
 * comes from a double.
 */
public final class DecimalAnalysis {
  private static final Set<String> DECIMAL = Set.of(BigDecimal.class.getName());
  private static final Set<String> BINARY =
      Set.of("double", "float", Double.class.getName(), Float.class.getName());

  private final Map<OCLExpression<EClassifier>, List<OCLExpression<EClassifier>>> inputs =
      new HashMap<>();
  private final Map<OCLExpression<EClassifier>, List<OCLExpression<EClassifier>>> outputs =
      new HashMap<>();

  private DecimalAnalysis() {}

  /** {@code expressions} holds the body of every definition that one of them calls. */
  public static void mark(List<Expression> expressions, Definitions definitions) {
    List<OCLExpression<EClassifier>> nodes =
        expressions.stream().flatMap(each -> Expression.nodes(each.tree()).stream()).toList();
    List<OCLExpression<EClassifier>> seeds = new ArrayList<>(reading(nodes, DECIMAL));
    definitions.bodiesOf(member -> holds(member, DECIMAL)).forEach(body -> seeds.add(body.tree()));
    nodes.stream()
        .filter(DecimalAnalysis::comparesWithInteger)
        .forEach(DecimalAnalysis::markLiterals);
    nodes.stream()
        .filter(DecimalAnalysis::comparesConstants)
        .flatMap(node -> Expression.nodes(node).stream())
        .forEach(NodeAnnotations::setDecimal);
    if (seeds.isEmpty()) {
      return;
    }
    DecimalAnalysis flow = new DecimalAnalysis();
    nodes.forEach(node -> flow.connect(node, definitions));
    Set<OCLExpression<EClassifier>> binary =
        reach(reading(nodes, BINARY), flow.outputs, node -> true);
    Set<OCLExpression<EClassifier>> decimal = reach(seeds, flow.outputs, node -> true);
    reach(decimal, flow.inputs, node -> !binary.contains(node))
        .forEach(NodeAnnotations::setDecimal);
  }

  private static boolean comparesWithInteger(OCLExpression<EClassifier> node) {
    return OclTypes.isBoolean(node.getType())
        && Connectives.operands(node).stream().anyMatch(side -> OclTypes.isInteger(side.getType()));
  }

  /** Pivot computes in decimals, and here no double of a model has to be agreed with. */
  private static boolean comparesConstants(OCLExpression<EClassifier> node) {
    return OclTypes.isBoolean(node.getType())
        && NodeAnnotations.fallback(node).isEmpty()
        && isConstant(node);
  }

  private static boolean isConstant(OCLExpression<EClassifier> node) {
    Predicate<EClassifier> isNumber = type -> OclTypes.isReal(type) || OclTypes.isInteger(type);
    return node instanceof NumericLiteralExp
        || Operation.of(node) != null
            && Connectives.operands(node).stream()
                .allMatch(operand -> isNumber.test(operand.getType()) && isConstant(operand));
  }

  /** An integer may have more digits than a double, and so may the literal that bounds it. */
  private static void markLiterals(OCLExpression<EClassifier> comparison) {
    for (OCLExpression<EClassifier> side : Connectives.operands(comparison)) {
      List<OCLExpression<EClassifier>> negated = Connectives.operands(side);
      OCLExpression<EClassifier> literal = negated.size() == 1 ? negated.get(0) : side;
      NodeAnnotations.digits(literal).ifPresent(digits -> NodeAnnotations.setDecimal(literal));
    }
  }

  private void connect(OCLExpression<EClassifier> node, Definitions definitions) {
    Stream.iterate(node.eContainer(), above -> above != null, EObject::eContainer)
        .filter(org.eclipse.ocl.ecore.OCLExpression.class::isInstance)
        .findFirst()
        .ifPresent(parent -> flows(node, (org.eclipse.ocl.ecore.OCLExpression) parent));
    if (node instanceof VariableExp use && use.getReferredVariable() instanceof Variable variable) {
      flows(variable.getInitExpression(), node);
      if (variable.eContainer() instanceof LoopExp loop) {
        boolean accumulates = loop instanceof IterateExp fold && fold.getResult() == variable;
        flows(accumulates ? loop.getBody() : loop.getSource(), node);
      }
    }
    ETypedElement member = Definitions.member(node);
    for (Definition definition :
        member == null ? List.<Definition>of() : definitions.candidates(member)) {
      if (definition instanceof Definition.Body body) {
        flows(body.expression().tree(), node);
        List<String> names = Stream.concat(Stream.of("self"), body.parameters().stream()).toList();
        for (OCLExpression<EClassifier> inner : Expression.nodes(body.expression().tree())) {
          int operand =
              inner instanceof VariableExp use
                  ? names.indexOf(use.getReferredVariable().getName())
                  : -1;
          if (operand >= 0) {
            flows(Connectives.operands(node).get(operand), inner);
          }
        }
      }
    }
  }

  private void flows(OCLExpression<EClassifier> from, OCLExpression<EClassifier> to) {
    if (from != null && mayHoldReals(from.getType())) {
      inputs.computeIfAbsent(to, node -> new ArrayList<>()).add(from);
      outputs.computeIfAbsent(from, node -> new ArrayList<>()).add(to);
    }
  }

  private static boolean mayHoldReals(EClassifier type) {
    EClassifier element = OclTypes.innermost(type);
    return element instanceof TupleType || element instanceof AnyType || OclTypes.isReal(element);
  }

  private static Set<OCLExpression<EClassifier>> reach(
      Collection<OCLExpression<EClassifier>> start,
      Map<OCLExpression<EClassifier>, List<OCLExpression<EClassifier>>> edges,
      Predicate<OCLExpression<EClassifier>> allowed) {
    return Reachability.from(
        start, node -> edges.getOrDefault(node, List.of()).stream().filter(allowed));
  }

  private static List<OCLExpression<EClassifier>> reading(
      List<OCLExpression<EClassifier>> nodes, Set<String> javaTypes) {
    return nodes.stream().filter(node -> holds(Definitions.member(node), javaTypes)).toList();
  }

  private static boolean holds(ETypedElement member, Set<String> javaTypes) {
    return member != null
        && member.getEType() != null
        && !(member.getEType() instanceof PrimitiveType)
        && javaTypes.contains(String.valueOf(member.getEType().getInstanceClassName()));
  }
}
