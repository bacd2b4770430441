package org.tracts.machines.solver;

import com.microsoft.z3.ArithExpr;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.CharSort;
import com.microsoft.z3.Context;
import com.microsoft.z3.Expr;
import com.microsoft.z3.IntExpr;
import com.microsoft.z3.IntSort;
import com.microsoft.z3.RealExpr;
import com.microsoft.z3.SeqExpr;
import com.microsoft.z3.Z3Object;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.math3.fraction.BigFraction;
import org.tracts.machines.term.Apply;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.Renaming;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.Sort;

/** Translates terms for Z3. References must be numbered as {@link Renaming} does. */
final class Z3Translator {
  private final Context z3;
  private final Map<SmtTerm, Expr<?>> made = new HashMap<>();
  private final List<Z3Object> retained = new ArrayList<>();

  Z3Translator(Context z3) {
    this.z3 = z3;
  }

  /**
   * Every Z3 object, even an operand of one that is kept, must outlive the last query. Z3's search
   * depends on its objects' numbers and reference counts, which Java's garbage collector would
   * change.
   */
  <T extends Z3Object> T retain(T object) {
    retained.add(object);
    return object;
  }

  BoolExpr truth(SmtTerm term) {
    return (BoolExpr) of(term);
  }

  Expr<?> of(SmtTerm term) {
    Expr<?> expression = made.get(term);
    if (expression == null) {
      expression = term instanceof Apply apply ? apply(apply) : leaf(term);
      made.put(term, expression);
    }
    return expression;
  }

  private Expr<?> leaf(SmtTerm term) {
    if (term instanceof Constant constant) {
      BigFraction value = constant.value();
      return switch (term.sort().kind()) {
        case STRING ->
            z3.mkString(
                constant
                    .text()
                    .codePoints()
                    .mapToObj("\\u{%x}"::formatted)
                    .collect(Collectors.joining()));
        case BOOLEAN -> z3.mkBool(term.equals(Constant.TRUE));
        case REAL -> z3.mkReal(value.getNumerator() + "/" + value.getDenominator());
        case INTEGER, ENUMERATION -> z3.mkInt(value.getNumerator().toString());
      };
    }
    String name = "v" + ((Ref) term).version();
    return switch (term.sort().kind()) {
      case BOOLEAN -> z3.mkBoolConst(name);
      case STRING -> z3.mkConst(name, z3.getStringSort());
      case REAL -> z3.mkRealConst(name);
      case INTEGER, ENUMERATION -> z3.mkIntConst(name);
    };
  }

  @SuppressWarnings("unchecked") // Z3 takes generic varargs.
  private Expr<?> apply(Apply apply) {
    SmtTerm a = apply.operand(0);
    SmtTerm b = apply.operand(apply.operands().size() - 1);
    boolean real = apply.hasRealOperand();
    return switch (apply.operator()) {
      case NOT -> z3.mkNot(truth(a));
      case AND -> z3.mkAnd(new BoolExpr[] {truth(a), truth(b)});
      case OR -> z3.mkOr(new BoolExpr[] {truth(a), truth(b)});
      case IMPLIES -> z3.mkImplies(truth(a), truth(b));
      case IF -> z3.mkITE(truth(a), widened(apply.operand(1), real), widened(b, real));
      case EQUAL -> z3.mkEq(widened(a, real), widened(b, real));
      case UNEQUAL -> z3.mkNot(retain(z3.mkEq(widened(a, real), widened(b, real))));
      case LESS -> z3.mkLt(number(a, real), number(b, real));
      case AT_MOST -> z3.mkLe(number(a, real), number(b, real));
      case GREATER, FILLS -> z3.mkGt(number(a, real), number(b, real));
      case AT_LEAST -> z3.mkGe(number(a, real), number(b, real));
      case PLUS -> z3.mkAdd(number(a, real), number(b, real));
      case MINUS -> z3.mkSub(number(a, real), number(b, real));
      case TIMES -> z3.mkMul(number(a, real), number(b, real));
      case DIVIDE -> z3.mkDiv(number(a, true), number(b, true));
      case DIV -> towardsZero((IntExpr) of(a), (IntExpr) of(b));
      case FLOOR -> z3.mkReal2Int((RealExpr) number(a, true));
      case GIVEN -> of(b);
      case LENGTH -> z3.mkLength(string(a));
      case CONCAT -> z3.mkConcat(string(a), string(b));
      case SUBSTRING -> z3.mkExtract(string(a), (IntExpr) of(apply.operand(1)), (IntExpr) of(b));
      case INDEX_OF -> z3.mkIndexOf(string(a), string(b), (IntExpr) of(Constant.of(0)));
    };
  }

  @SuppressWarnings("unchecked")
  private SeqExpr<CharSort> string(SmtTerm term) {
    return (SeqExpr<CharSort>) of(term);
  }

  private Expr<?> towardsZero(IntExpr a, IntExpr b) {
    BoolExpr natural = retain(z3.mkGe(a, retain(z3.mkInt(0))));
    Expr<IntSort> quotient = retain(z3.mkDiv(a, b));
    Expr<IntSort> ofNegation = retain(z3.mkDiv(retain(z3.mkUnaryMinus(a)), b));
    return z3.mkITE(natural, quotient, retain(z3.mkUnaryMinus(ofNegation)));
  }

  private ArithExpr<?> number(SmtTerm term, boolean real) {
    return (ArithExpr<?>) widened(term, real);
  }

  private Expr<?> widened(SmtTerm term, boolean real) {
    if (!real || !term.sort().equals(Sort.INTEGER)) {
      return of(term);
    }
    return term instanceof Constant constant
        ? of(new Constant(Sort.REAL, constant.value()))
        : retain(z3.mkInt2Real((IntExpr) of(term)));
  }
}
