package org.tracts.machines.uml;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.math3.fraction.BigFraction;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.ocl.ecore.BooleanLiteralExp;
import org.eclipse.ocl.ecore.CollectionItem;
import org.eclipse.ocl.ecore.CollectionLiteralExp;
import org.eclipse.ocl.ecore.EnumLiteralExp;
import org.eclipse.ocl.ecore.FeatureCallExp;
import org.eclipse.ocl.ecore.IfExp;
import org.eclipse.ocl.ecore.IntegerLiteralExp;
import org.eclipse.ocl.ecore.IteratorExp;
import org.eclipse.ocl.ecore.LetExp;
import org.eclipse.ocl.ecore.NullLiteralExp;
import org.eclipse.ocl.ecore.OperationCallExp;
import org.eclipse.ocl.ecore.PropertyCallExp;
import org.eclipse.ocl.ecore.RealLiteralExp;
import org.eclipse.ocl.ecore.StringLiteralExp;
import org.eclipse.ocl.ecore.VariableExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.uml2.uml.Operation;
import org.eclipse.uml2.uml.Property;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtOperator;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.SmtValue;
import org.tracts.machines.term.Sort;
import org.tracts.machines.term.SymbolicCollection;
import org.tracts.ocl.Expression;
import org.tracts.ocl.NodeAnnotations;

/**
 * Turns one type-checked OCL expression into terms, or refuses the part that has none.
 *
 * @param names the parameters by their names, and other variables by their declarations
 * @param post whether an attribute without {@code @pre} is the value after an effect
 */
record OclTranslator(
    Expression expression, OclContext context, Map<Object, SmtValue> names, boolean post) {
  private static final int MAX_PARTS = 20_000;

  OclTranslator {
    names = new HashMap<>(names);
  }

  SmtValue value(OCLExpression<EClassifier> node) {
    SmtValue value = translate(node);
    Stream<SmtTerm> terms =
        value instanceof SymbolicCollection many
            ? many.entries().stream().flatMap(entry -> Stream.of(entry.present(), entry.value()))
            : Stream.of((SmtTerm) value);
    if (terms.mapToInt(term -> term.parts().size()).sum() > MAX_PARTS) {
      throw refusal(node, "is too large once its variables and collections are written out");
    }
    return value;
  }

  SmtTerm term(OCLExpression<EClassifier> node) {
    if (value(node) instanceof SmtTerm term) {
      return term;
    }
    throw refusal(node, "is a collection, where only a single value can be solved");
  }

  SmtTerm truth(OCLExpression<EClassifier> node) {
    return beside(Sort.BOOLEAN, node);
  }

  /** A term that must be of the same type as another. */
  SmtTerm beside(Sort other, OCLExpression<EClassifier> node) {
    SmtTerm term = term(node);
    if (!term.sort().goesWith(other)) {
      throw mismatch(node);
    }
    return term;
  }

  /**
   * The condition under which a node is defined, which folding would lose if it were plainly false.
   */
  SmtTerm possible(OCLExpression<EClassifier> node, SmtTerm condition) {
    if (condition.equals(Constant.FALSE)) {
      throw refusal(node, "is never defined");
    }
    return condition;
  }

  /** Keeps the words of a call for the comparison that it makes. */
  SmtTerm named(OperationCallExp call, SmtTerm term) {
    return context.named(term, expression.quote(call));
  }

  private SmtValue translate(OCLExpression<EClassifier> node) {
    if (node instanceof BooleanLiteralExp literal) {
      return Constant.of(literal.getBooleanSymbol());
    } else if (node instanceof IntegerLiteralExp literal) {
      if (NodeAnnotations.digits(literal).isPresent()) {
        throw refusal(node, "needs more than 64 bits");
      }
      return Constant.of(literal.getLongSymbol());
    } else if (node instanceof RealLiteralExp literal && Double.isFinite(literal.getRealSymbol())) {
      return Constant.of(BigDecimal.valueOf(literal.getRealSymbol()));
    } else if (node instanceof StringLiteralExp literal) {
      return Constant.of(literal.getStringSymbol());
    } else if (node instanceof EnumLiteralExp literal) {
      EEnumLiteral value = literal.getReferredEnumLiteral();
      return new Constant(
          context.ecore().sort(value.getEEnum()).orElseThrow(), new BigFraction(value.getValue()));
    } else if (node instanceof CollectionLiteralExp literal
        && !NodeAnnotations.isImplicitSet(literal)) {
      return new CollectionTranslator(this).literal(literal);
    } else if (node instanceof VariableExp variable) {
      SmtValue bound =
          names.getOrDefault(
              variable.getReferredVariable(), names.get(variable.getReferredVariable().getName()));
      return Optional.ofNullable(bound).orElseThrow(() -> unsupported(node));
    } else if (node instanceof IfExp choice) {
      SmtTerm condition = truth(choice.getCondition());
      SmtValue then = value(choice.getThenExpression());
      return then instanceof SymbolicCollection many
          ? many.orElse(
              condition,
              new CollectionTranslator(this).ofSameKind(many, choice.getElseExpression()))
          : SmtOperator.IF.of(
              condition,
              (SmtTerm) then,
              beside(((SmtTerm) then).sort(), choice.getElseExpression()));
    } else if (node instanceof LetExp let) {
      names.put(let.getVariable(), value(let.getVariable().getInitExpression()));
      return value(let.getIn());
    } else if (node instanceof IteratorExp loop) {
      return new CollectionTranslator(this).iterate(loop);
    } else if (node instanceof PropertyCallExp call) {
      return property(call);
    } else if (node instanceof OperationCallExp call) {
      return call(call);
    }
    throw unsupported(node);
  }

  private SmtValue property(PropertyCallExp call) {
    Property property = context.ecore().property(call.getReferredProperty());
    if (property == null) {
      throw unsupported(call);
    }
    Supplier<SmtValue> faked =
        () ->
            answer(
                call,
                context
                    .ecore()
                    .variable(
                        DataVariable.Role.ANSWER,
                        path(call.getSource()) + UmlFile.name(property),
                        property));
    if (!isSelf(call.getSource())) {
      return faked.get();
    }
    if (property.isDerived()) {
      return context.derive(property, isAfter(call)).orElseGet(faked);
    }
    DataVariable attribute =
        context.attributes().use(property).orElseThrow(() -> unsupported(call));
    return SmtValue.of(attribute, isAfter(call) && !property.isReadOnly() ? 1 : 0);
  }

  private boolean isAfter(FeatureCallExp call) {
    return post && !call.isMarkedPre();
  }

  private SmtValue call(OperationCallExp call) {
    Operation operation = context.ecore().operation(call.getReferredOperation());
    if (operation != null) {
      Optional<SmtValue> own =
          isSelf(call.getSource())
              ? context.call(
                  operation, () -> Lists.map(call.getArgument(), this::value), isAfter(call))
              : Optional.empty();
      return own.orElseGet(
          () ->
              answer(
                  call,
                  Optional.ofNullable(operation.getReturnResult())
                      .flatMap(
                          result ->
                              context
                                  .ecore()
                                  .variable(
                                      DataVariable.Role.ANSWER,
                                      path(call.getSource()) + UmlFile.name(operation),
                                      result))));
    }
    Optional<SmtTerm> linked = linkCount(call.getSource());
    if (linked.isPresent()) {
      return aboutLinks(call, linked.get());
    }
    SmtValue source = value(call.getSource());
    return source instanceof SymbolicCollection many
        ? new CollectionTranslator(this).operation(call, many)
        : new ScalarTranslator(this).operation(call, (SmtTerm) source);
  }

  /** What a collaborator answers is up to the test, whatever it is asked with. */
  private SmtValue answer(FeatureCallExp call, Optional<DataVariable> answer) {
    return SmtValue.of(answer.orElseThrow(() -> unsupported(call)), 0);
  }

  /** How many objects an association end holds, which the test fakes. */
  private Optional<SmtTerm> linkCount(OCLExpression<EClassifier> node) {
    if (node instanceof CollectionLiteralExp literal
        && NodeAnnotations.isImplicitSet(literal)
        && literal.getPart().get(0) instanceof CollectionItem item) {
      return linkCount(item.getItem());
    }
    if (!(node instanceof PropertyCallExp call
        && call.getReferredProperty() instanceof EReference end
        && context.ecore().property(end) != null)) {
      return Optional.empty();
    }
    Property property = context.ecore().property(end);
    SmtTerm count =
        new Ref(new DataVariable(DataVariable.Role.ANSWER, path(call) + "size", Sort.INTEGER), 0);
    // A guard that asks whether a link is there expects that it may not be, whatever its lower
    // bound.
    SmtTerm allowed =
        property.getUpper() < 0
            ? SmtOperator.AT_LEAST.of(count, Constant.of(0))
            : count.within(Constant.of(0), Constant.of(property.getUpper()));
    return Optional.of(SmtOperator.GIVEN.of(allowed, count));
  }

  private SmtTerm aboutLinks(OperationCallExp call, SmtTerm count) {
    boolean withNull =
        call.getArgument().size() == 1 && call.getArgument().get(0) instanceof NullLiteralExp;
    SmtTerm none = count.is(Constant.of(0));
    return switch (call.getReferredOperation().getName() + (withNull ? " null" : "")) {
      case "size" -> count;
      case "isEmpty", "oclIsUndefined", "= null" -> none;
      case "notEmpty", "<> null" -> none.not();
      default -> throw unsupported(call);
    };
  }

  private String path(OCLExpression<EClassifier> node) {
    if (node instanceof PropertyCallExp call) {
      return path(call.getSource()) + call.getReferredProperty().getName() + ".";
    }
    if (!isSelf(node)) {
      throw unsupported(node);
    }
    return "";
  }

  private static boolean isSelf(OCLExpression<EClassifier> node) {
    return node instanceof VariableExp variable
        && variable.getReferredVariable().getName().equals("self");
  }

  BadInputException unsupported(OCLExpression<EClassifier> node) {
    return refusal(node, "is outside the OCL that can be solved");
  }

  BadInputException mismatch(OCLExpression<EClassifier> node) {
    return refusal(node, "is not of the same type as what it stands beside");
  }

  BadInputException refusal(OCLExpression<EClassifier> node, String fault) {
    return new BadInputException(
        expression.position(node), "'" + expression.quote(node) + "' " + fault);
  }
}
