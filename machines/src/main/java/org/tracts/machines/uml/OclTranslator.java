package org.tracts.machines.uml;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.math3.fraction.BigFraction;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.ocl.ecore.BooleanLiteralExp;
import org.eclipse.ocl.ecore.EnumLiteralExp;
import org.eclipse.ocl.ecore.FeatureCallExp;
import org.eclipse.ocl.ecore.IfExp;
import org.eclipse.ocl.ecore.IntegerLiteralExp;
import org.eclipse.ocl.ecore.LetExp;
import org.eclipse.ocl.ecore.OperationCallExp;
import org.eclipse.ocl.ecore.PropertyCallExp;
import org.eclipse.ocl.ecore.RealLiteralExp;
import org.eclipse.ocl.ecore.VariableExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.uml2.uml.Property;
import org.tracts.input.BadInputException;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtOperator;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.Sort;
import org.tracts.ocl.Expression;
import org.tracts.ocl.NodeAnnotations;

/** Turns one type-checked OCL expression into a term, or refuses the part that has none. */
record OclTranslator(
    Expression expression,
    EcoreView ecore,
    AttributeReader attributes,
    Map<String, SmtTerm> names,
    boolean post) {
  private static final int MAX_PARTS = 20_000;
  private static final Constant ZERO = Constant.of(0);
  private static final Map<String, SmtOperator> BINARY =
      Map.ofEntries(
          Map.entry("and", SmtOperator.AND),
          Map.entry("or", SmtOperator.OR),
          Map.entry("implies", SmtOperator.IMPLIES),
          Map.entry("xor", SmtOperator.UNEQUAL),
          Map.entry("=", SmtOperator.EQUAL),
          Map.entry("<>", SmtOperator.UNEQUAL),
          Map.entry("<", SmtOperator.LESS),
          Map.entry("<=", SmtOperator.AT_MOST),
          Map.entry(">", SmtOperator.GREATER),
          Map.entry(">=", SmtOperator.AT_LEAST),
          Map.entry("+", SmtOperator.PLUS),
          Map.entry("-", SmtOperator.MINUS),
          Map.entry("*", SmtOperator.TIMES),
          Map.entry("/", SmtOperator.DIVIDE),
          Map.entry("div", SmtOperator.DIV));

  OclTranslator {
    names = new HashMap<>(names);
  }

  SmtTerm term(OCLExpression<EClassifier> node) {
    SmtTerm term = translate(node);
    if (term.parts().size() > MAX_PARTS) {
      throw refusal(node, "is too large once its variables are written out");
    }
    return term;
  }

  private SmtTerm translate(OCLExpression<EClassifier> node) {
    if (node instanceof BooleanLiteralExp literal) {
      return Constant.of(literal.getBooleanSymbol());
    } else if (node instanceof IntegerLiteralExp literal) {
      if (NodeAnnotations.digits(literal).isPresent()) {
        throw refusal(node, "needs more than 64 bits");
      }
      return Constant.of(literal.getLongSymbol());
    } else if (node instanceof RealLiteralExp literal && Double.isFinite(literal.getRealSymbol())) {
      return Constant.of(BigDecimal.valueOf(literal.getRealSymbol()));
    } else if (node instanceof EnumLiteralExp literal) {
      EEnumLiteral value = literal.getReferredEnumLiteral();
      return new Constant(
          ecore.sort(value.getEEnum()).orElseThrow(), new BigFraction(value.getValue()));
    } else if (node instanceof VariableExp variable
        && names.containsKey(variable.getReferredVariable().getName())) {
      return names.get(variable.getReferredVariable().getName());
    } else if (node instanceof IfExp choice) {
      SmtTerm then = term(choice.getThenExpression());
      return SmtOperator.IF.of(
          term(choice.getCondition()), then, ofSameType(then, choice.getElseExpression()));
    } else if (node instanceof LetExp let) {
      names.put(let.getVariable().getName(), term(let.getVariable().getInitExpression()));
      return term(let.getIn());
    } else if (node instanceof PropertyCallExp call) {
      return property(call);
    } else if (node instanceof OperationCallExp call) {
      return call.getSource().getType() instanceof EClass
              && ecore.isDeclared(call.getReferredOperation())
          ? answer(call, call.getReferredOperation())
          : operation(call);
    }
    throw unsupported(node);
  }

  private SmtTerm property(PropertyCallExp call) {
    if (!(call.getSource() instanceof VariableExp)) {
      return answer(call, call.getReferredProperty());
    }
    Property property = ecore.property(call.getReferredProperty());
    if (property == null || !isSelf(call.getSource())) {
      throw unsupported(call);
    }
    if (property.isDerived()) {
      throw refusal(call, "is derived; write out how it is computed");
    }
    DataVariable attribute = attributes.use(property).orElseThrow(() -> unsupported(call));
    return new Ref(attribute, post && !call.isMarkedPre() && !property.isReadOnly() ? 1 : 0);
  }

  /** What a collaborator answers is up to the test, whatever it is asked with. */
  private SmtTerm answer(FeatureCallExp call, ETypedElement member) {
    if (isSelf(call.getSource())) {
      throw refusal(call, "calls the machine's own class; write out what it returns");
    }
    Sort sort =
        ecore
            .sort(member.getEType())
            .filter(found -> !member.isMany())
            .orElseThrow(() -> unsupported(call));
    return new Ref(
        new DataVariable(DataVariable.Role.ANSWER, path(call.getSource()) + member.getName(), sort),
        0);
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

  private SmtTerm operation(OperationCallExp call) {
    String name = call.getReferredOperation().getName();
    SmtTerm a = term(call.getSource());
    if (call.getArgument().isEmpty()) {
      return switch (name) {
        case "not" -> a.not();
        case "-" -> SmtOperator.MINUS.of(ZERO, a);
        case "abs" ->
            SmtOperator.IF.of(SmtOperator.LESS.of(a, ZERO), SmtOperator.MINUS.of(ZERO, a), a);
        case "floor" -> SmtOperator.FLOOR.of(a);
        case "round" ->
            SmtOperator.FLOOR.of(SmtOperator.PLUS.of(a, Constant.of(new BigDecimal("0.5"))));
        default -> throw unsupported(call);
      };
    }
    SmtTerm b = ofSameType(a, call.getArgument().get(0));
    if (BINARY.containsKey(name) && (a.sort().isNumber() || !name.matches("[<>]=?"))) {
      return BINARY.get(name).of(a, b);
    }
    return switch (name) {
      case "mod" -> SmtOperator.MINUS.of(a, SmtOperator.TIMES.of(b, SmtOperator.DIV.of(a, b)));
      case "min" -> SmtOperator.IF.of(SmtOperator.LESS.of(a, b), a, b);
      case "max" -> SmtOperator.IF.of(SmtOperator.GREATER.of(a, b), a, b);
      default -> throw unsupported(call);
    };
  }

  private SmtTerm ofSameType(SmtTerm other, OCLExpression<EClassifier> node) {
    SmtTerm term = term(node);
    if (!term.sort().equals(other.sort()) && !(term.sort().isNumber() && other.sort().isNumber())) {
      throw refusal(node, "is not of the same type as what it stands beside");
    }
    return term;
  }

  private BadInputException unsupported(OCLExpression<EClassifier> node) {
    return refusal(
        node,
        "cannot be solved: only single Integer, Real, Boolean and enumeration values can; a guard in another language than OCL is left to the driver");
  }

  private BadInputException refusal(OCLExpression<EClassifier> node, String fault) {
    return new BadInputException(
        expression.position(node), "'" + expression.quote(node) + "' " + fault);
  }
}
