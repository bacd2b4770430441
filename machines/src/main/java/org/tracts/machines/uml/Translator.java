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
import org.tracts.machines.term.Operator;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.Sort;
import org.tracts.machines.term.Term;
import org.tracts.machines.term.Variable;
import org.tracts.ocl.Expression;
import org.tracts.ocl.NodeAnnotations;

/** Turns one type-checked OCL expression into a term, or refuses the part that has none. */
final class Translator {
  private static final int MAX_PARTS = 20_000;
  private static final Constant ZERO = Constant.of(0);
  private static final Map<String, Operator> BINARY =
      Map.ofEntries(
          Map.entry("and", Operator.AND),
          Map.entry("or", Operator.OR),
          Map.entry("implies", Operator.IMPLIES),
          Map.entry("xor", Operator.UNEQUAL),
          Map.entry("=", Operator.EQUAL),
          Map.entry("<>", Operator.UNEQUAL),
          Map.entry("<", Operator.LESS),
          Map.entry("<=", Operator.AT_MOST),
          Map.entry(">", Operator.GREATER),
          Map.entry(">=", Operator.AT_LEAST),
          Map.entry("+", Operator.PLUS),
          Map.entry("-", Operator.MINUS),
          Map.entry("*", Operator.TIMES),
          Map.entry("/", Operator.DIVIDE),
          Map.entry("div", Operator.DIV));

  private final Expression expression;
  private final Vocabulary vocabulary;
  private final Attributes attributes;
  private final Map<String, Term> names;
  private final boolean post;

  Translator(
      Expression expression,
      Vocabulary vocabulary,
      Attributes attributes,
      Map<String, Term> names,
      boolean post) {
    this.expression = expression;
    this.vocabulary = vocabulary;
    this.attributes = attributes;
    this.names = new HashMap<>(names);
    this.post = post;
  }

  Term term(OCLExpression<EClassifier> node) {
    Term term = translate(node);
    if (term.parts().size() > MAX_PARTS) {
      throw refusal(node, "is too large once its variables are written out");
    }
    return term;
  }

  private Term translate(OCLExpression<EClassifier> node) {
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
          vocabulary.sort(value.getEEnum()).orElseThrow(), new BigFraction(value.getValue()));
    } else if (node instanceof VariableExp variable
        && names.containsKey(variable.getReferredVariable().getName())) {
      return names.get(variable.getReferredVariable().getName());
    } else if (node instanceof IfExp choice) {
      Term then = term(choice.getThenExpression());
      return Operator.IF.of(
          term(choice.getCondition()), then, alike(then, choice.getElseExpression()));
    } else if (node instanceof LetExp let) {
      names.put(let.getVariable().getName(), term(let.getVariable().getInitExpression()));
      return term(let.getIn());
    } else if (node instanceof PropertyCallExp call) {
      return property(call);
    } else if (node instanceof OperationCallExp call) {
      return call.getSource().getType() instanceof EClass
              && vocabulary.isUsers(call.getReferredOperation())
          ? answer(call, call.getReferredOperation())
          : operation(call);
    }
    throw unsupported(node);
  }

  private Term property(PropertyCallExp call) {
    if (!(call.getSource() instanceof VariableExp)) {
      return answer(call, call.getReferredProperty());
    }
    Property property = vocabulary.property(call.getReferredProperty());
    if (property == null || !isSelf(call.getSource())) {
      throw unsupported(call);
    }
    if (property.isDerived()) {
      throw refusal(call, "is derived; write out how it is computed");
    }
    Variable attribute = attributes.use(property).orElseThrow(() -> unsupported(call));
    return new Ref(attribute, post && !call.isMarkedPre() && !property.isReadOnly() ? 1 : 0);
  }

  /** What a collaborator answers is up to the test, whatever it is asked with. */
  private Term answer(FeatureCallExp call, ETypedElement member) {
    if (isSelf(call.getSource())) {
      throw refusal(call, "calls the machine's own class; write out what it returns");
    }
    Sort sort =
        vocabulary
            .sort(member.getEType())
            .filter(found -> !member.isMany())
            .orElseThrow(() -> unsupported(call));
    return new Ref(
        new Variable(Variable.Role.ANSWER, path(call.getSource()) + member.getName(), sort), 0);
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

  private Term operation(OperationCallExp call) {
    String name = call.getReferredOperation().getName();
    Term a = term(call.getSource());
    if (call.getArgument().isEmpty()) {
      return switch (name) {
        case "not" -> a.not();
        case "-" -> Operator.MINUS.of(ZERO, a);
        case "abs" -> Operator.IF.of(Operator.LESS.of(a, ZERO), Operator.MINUS.of(ZERO, a), a);
        case "floor" -> Operator.FLOOR.of(a);
        case "round" -> Operator.FLOOR.of(Operator.PLUS.of(a, Constant.of(new BigDecimal("0.5"))));
        default -> throw unsupported(call);
      };
    }
    Term b = alike(a, call.getArgument().get(0));
    if (BINARY.containsKey(name) && (a.sort().isNumber() || !name.matches("[<>]=?"))) {
      return BINARY.get(name).of(a, b);
    }
    return switch (name) {
      case "mod" -> Operator.MINUS.of(a, Operator.TIMES.of(b, Operator.DIV.of(a, b)));
      case "min" -> Operator.IF.of(Operator.LESS.of(a, b), a, b);
      case "max" -> Operator.IF.of(Operator.GREATER.of(a, b), a, b);
      default -> throw unsupported(call);
    };
  }

  private Term alike(Term other, OCLExpression<EClassifier> node) {
    Term term = term(node);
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
