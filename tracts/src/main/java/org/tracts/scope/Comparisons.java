package org.tracts.scope;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.ocl.expressions.IntegerLiteralExp;
import org.eclipse.ocl.expressions.LoopExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.eclipse.ocl.expressions.RealLiteralExp;
import org.eclipse.ocl.expressions.StringLiteralExp;
import org.eclipse.ocl.expressions.VariableExp;
import org.eclipse.ocl.utilities.PredefinedType;
import org.tracts.graph.Reachability;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.OclNumbers;
import org.tracts.ocl.OclTypes;

/** Finds, for each attribute, the literals and the attributes that the OCL compares it with. */
final class Comparisons {
  private static final int MAX_BORROWED = 100;

  private final Definitions definitions;
  private final Map<EAttribute, Set<EAttribute>> partners = new HashMap<>();
  private final Map<EAttribute, Set<Object>> literals = new HashMap<>();
  private final Map<EAttribute, Set<Object>> declared = new HashMap<>();

  Comparisons(
      List<Expression> expressions, Definitions definitions, Map<ClassFeature, Domain> values) {
    this.definitions = definitions;
    expressions.forEach(expression -> Expression.nodes(expression.tree()).forEach(this::note));
    values.forEach(
        (member, domain) -> {
          Set<Object> some =
              declared.computeIfAbsent((EAttribute) member.feature(), a -> new LinkedHashSet<>());
          long count = Math.min(domain.size(), MAX_BORROWED);
          for (long i = 0; i < count; i++) {
            some.add(domain.value((int) (i * (domain.size() - 1) / Math.max(1, count - 1))));
          }
          some.remove(null);
        });
  }

  boolean isRead(EAttribute attribute) {
    return partners.containsKey(attribute);
  }

  /** The literals that the attribute meets, itself or through the attributes that it meets. */
  Set<Object> literals(EAttribute attribute) {
    return gather(attribute, literals);
  }

  /** Some of the values that the scope gives to the attributes that this one meets. */
  Set<Object> borrowed(EAttribute attribute) {
    return gather(attribute, declared);
  }

  private Set<Object> gather(EAttribute attribute, Map<EAttribute, Set<Object>> source) {
    Set<Object> found = new LinkedHashSet<>();
    Reachability.from(List.of(attribute), one -> partners.getOrDefault(one, Set.of()).stream())
        .forEach(one -> found.addAll(source.getOrDefault(one, Set.of())));
    return found;
  }

  private void note(OCLExpression<EClassifier> node) {
    if (Definitions.member(node) instanceof EAttribute attribute) {
      partners.computeIfAbsent(attribute, a -> new LinkedHashSet<>());
    }
    if (!(node instanceof OperationCallExp<EClassifier, ?> call)
        || !OclTypes.isBoolean(call.getType())) {
      return;
    }
    Operands operands = new Operands();
    operands.add(call.getSource());
    call.getArgument().forEach(operands::add);
    if (!call.getArgument().isEmpty()) {
      definitions
          .bodies(call)
          .forEach(body -> Expression.nodes(body.tree()).forEach(operands::take));
    }
    for (EAttribute attribute : operands.attributes) {
      Set<EAttribute> met = partners.computeIfAbsent(attribute, a -> new LinkedHashSet<>());
      operands.attributes.stream().filter(other -> sameSort(attribute, other)).forEach(met::add);
      literals.computeIfAbsent(attribute, a -> new LinkedHashSet<>()).addAll(operands.constants);
    }
  }

  private static boolean sameSort(EAttribute one, EAttribute other) {
    return one.getEType() instanceof EDataType first
        && other.getEType() instanceof EDataType second
        && (Literals.javaClass(first) == Literals.javaClass(second)
            || Literals.isNumeric(first) && Literals.isNumeric(second));
  }

  /** The attributes and literals that flow into one comparison. */
  private final class Operands {
    private final Set<EAttribute> attributes = new LinkedHashSet<>();
    private final Set<Object> constants = new LinkedHashSet<>();
    private final Set<EObject> seen = new HashSet<>();

    void add(EObject element) {
      if (!seen.add(element)) {
        return;
      }
      if (element instanceof org.eclipse.ocl.ecore.OCLExpression node) {
        if (OclTypes.isBoolean(node.getType())) {
          return;
        }
        take(node);
        definitions.bodies(node).forEach(body -> add(body.tree()));
        if (node instanceof VariableExp<?, ?> use) {
          add(
              use.getReferredVariable().eContainer() instanceof LoopExp<?, ?> loop
                  ? loop.getSource()
                  : use.getReferredVariable());
        }
      }
      element.eContents().forEach(this::add);
    }

    void take(OCLExpression<EClassifier> node) {
      boolean negated =
          node.eContainer() instanceof OperationCallExp<?, ?> call
              && call.getOperationCode() == PredefinedType.MINUS
              && call.getArgument().isEmpty();
      if (Definitions.member(node) instanceof EAttribute attribute
          && !definitions.defines(attribute)) {
        attributes.add(attribute);
      } else if (node instanceof IntegerLiteralExp<EClassifier> literal) {
        if (OclNumbers.literal(literal) instanceof BigInteger big) {
          constants.add(new BigDecimal(negated ? big.negate() : big));
        } else {
          constants.add(negated ? -literal.getLongSymbol() : literal.getLongSymbol());
        }
      } else if (node instanceof RealLiteralExp<EClassifier> literal) {
        if (OclNumbers.literal(literal) instanceof BigDecimal exact) {
          constants.add(negated ? exact.negate() : exact);
        } else {
          constants.add(negated ? -literal.getRealSymbol() : literal.getRealSymbol());
        }
      } else if (node instanceof StringLiteralExp<?> literal) {
        constants.add(literal.getStringSymbol());
      }
    }
  }
}
