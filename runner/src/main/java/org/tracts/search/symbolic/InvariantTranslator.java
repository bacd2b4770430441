package org.tracts.search.symbolic;

import java.util.List;
import java.util.Optional;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.ocl.ecore.BooleanLiteralExp;
import org.eclipse.ocl.ecore.EnumLiteralExp;
import org.eclipse.ocl.ecore.IfExp;
import org.eclipse.ocl.ecore.IntegerLiteralExp;
import org.eclipse.ocl.ecore.NullLiteralExp;
import org.eclipse.ocl.ecore.OperationCallExp;
import org.eclipse.ocl.ecore.PropertyCallExp;
import org.eclipse.ocl.ecore.StringLiteralExp;
import org.eclipse.ocl.ecore.TypeExp;
import org.eclipse.ocl.ecore.VariableExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.tracts.ocl.Definitions;

/**
 * What follows from an invariant for one object, as far as that needs no quantifier and no
 * arithmetic. A part that may be null or invalid says nothing where it is.
 */
record InvariantTranslator(SourceSchema schema, Symbol self) {
  /** A condition that holds whenever the expression is {@code wanted}. */
  Symbol consequence(OCLExpression<EClassifier> node, boolean wanted) {
    if (node instanceof IfExp choice) {
      return Logic.or(
          Logic.and(
              consequence(choice.getCondition(), true),
              consequence(choice.getThenExpression(), wanted)),
          Logic.and(
              consequence(choice.getCondition(), false),
              consequence(choice.getElseExpression(), wanted)));
    }
    String name = libraryName(node);
    if (node instanceof OperationCallExp call && name.matches("not|and|or|implies")) {
      Symbol left = consequence(call.getSource(), wanted ^ name.matches("not|implies"));
      if (name.equals("not")) {
        return left;
      }
      Symbol right = consequence(call.getArgument().get(0), wanted);
      return name.equals("and") == wanted ? Logic.and(left, right) : Logic.or(left, right);
    }
    return value(node)
        .map(value -> Logic.implies(Logic.safe(value), Logic.equal(value, Symbol.constant(wanted))))
        .orElse(Symbol.TRUE);
  }

  private String libraryName(OCLExpression<EClassifier> node) {
    return node instanceof OperationCallExp call
            && call.getReferredOperation() != null
            && !(call.getReferredOperation().eContainer() instanceof EClass owner
                && schema.contains(owner))
            && !schema.scope().definitions().defines(call.getReferredOperation())
        ? Definitions.operationName(node)
        : "";
  }

  private Optional<Symbol> value(OCLExpression<EClassifier> node) {
    if (node instanceof VariableExp use) {
      return Optional.of(self).filter(same -> use.getReferredVariable().getName().equals("self"));
    } else if (node instanceof PropertyCallExp step) {
      EStructuralFeature feature = step.getReferredProperty();
      EClass owner = feature.getEContainingClass();
      return Optional.ofNullable(step.getSource())
          .flatMap(this::value)
          .filter(object -> object.sort.is(SymbolSort.Kind.OBJECT))
          .filter(object -> owner != null && schema.contains(owner))
          .flatMap(object -> schema.get(object, feature));
    } else if (node instanceof OperationCallExp call && call.getSource() != null) {
      return value(call.getSource()).flatMap(source -> operation(call, source));
    } else if (node instanceof IntegerLiteralExp literal) {
      return Optional.ofNullable(literal.getLongSymbol())
          .filter(number -> number > Integer.MIN_VALUE && number < Integer.MAX_VALUE)
          .map(number -> Symbol.constant(number.intValue()));
    } else if (node instanceof StringLiteralExp literal) {
      return Optional.of(Symbol.constant(literal.getStringSymbol()));
    } else if (node instanceof BooleanLiteralExp literal) {
      return Optional.of(Symbol.constant(literal.getBooleanSymbol()));
    } else if (node instanceof EnumLiteralExp literal) {
      return Optional.of(SourceSchema.constant(literal.getReferredEnumLiteral()));
    }
    return node instanceof NullLiteralExp ? Optional.of(Symbol.UNDEFINED) : Optional.empty();
  }

  private Optional<Symbol> operation(OperationCallExp call, Symbol source) {
    String name = libraryName(call);
    if (call.getArgument().isEmpty()) {
      return Optional.ofNullable(unary(name, source));
    } else if (call.getArgument().get(0) instanceof TypeExp named) {
      if (!name.matches("oclIs(Kind|Type)Of")
          || !source.sort.is(SymbolSort.Kind.OBJECT)
          || !(named.getReferredType() instanceof EClass type && schema.contains(type))) {
        return Optional.empty();
      }
      Symbol test =
          Logic.kind(
              source, name.equals("oclIsKindOf") ? schema.kinds(type) : schema.exactly(type));
      return Optional.of(Logic.choose(Logic.defined(source), test, Symbol.FAILURE));
    }
    return value(call.getArgument().get(0)).map(other -> binary(name, source, other));
  }

  private static Symbol unary(String name, Symbol source) {
    if (source.sort.isCollection()) {
      boolean counts =
          source.sort.kind() == SymbolSort.Kind.OBJECT && name.matches("size|(is|not)Empty");
      return counts ? Operations.apply(name, source, List.of(), Bindings.NONE).orElseThrow() : null;
    } else if (name.equals("-") && source.isConstant() && source.data instanceof Integer number) {
      return Symbol.constant(-number);
    } else if (!source.sort.isDiscrete()) {
      return null;
    }
    return switch (name) {
      case "oclIsUndefined" -> Logic.not(Logic.defined(source));
      case "oclAsSet" ->
          Logic.choose(
              Logic.defined(source),
              Operations.list("Set", List.of(source)),
              Operations.list("Set", List.of()));
      default -> null;
    };
  }

  private static Symbol binary(String name, Symbol one, Symbol other) {
    if (!Logic.areDiscrete(one, other) || !one.sort.join(other.sort).isDiscrete()) {
      return null;
    }
    return switch (name) {
      case "=" -> Logic.equal(one, other);
      case "<>" -> Logic.not(Logic.equal(one, other));
      case "<", "<=", ">", ">=" ->
          one.sort.is(SymbolSort.Kind.INTEGER) && other.sort.is(SymbolSort.Kind.INTEGER)
              ? Logic.compare(name, one, other)
              : null;
      default -> null;
    };
  }
}
