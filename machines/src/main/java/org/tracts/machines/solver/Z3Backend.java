package org.tracts.machines.solver;

import com.microsoft.z3.AlgebraicNum;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.Expr;
import com.microsoft.z3.IntNum;
import com.microsoft.z3.Model;
import com.microsoft.z3.Params;
import com.microsoft.z3.RatNum;
import com.microsoft.z3.enumerations.Z3_lbool;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.math3.fraction.BigFraction;
import org.tracts.input.BadInputException;
import org.tracts.machines.term.Apply;
import org.tracts.machines.term.Conjunction;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.Sort;

/** Sends one query at a time to Z3. */
final class Z3Backend implements AutoCloseable {
  private static final int DIGITS = 30;
  private static final Pattern ESCAPE = Pattern.compile("\\\\u\\{(\\p{XDigit}+)}");

  private final Context context = load();
  private final Z3Translator terms = new Z3Translator(context);
  private final com.microsoft.z3.Solver general;
  private final com.microsoft.z3.Solver polynomial;

  Z3Backend(int budget) {
    general = context.mkSimpleSolver();
    polynomial = context.mkSolver(terms.retain(context.mkTactic("qfnra-nlsat")));
    Params limit = terms.retain(context.mkParams());
    limit.add("rlimit", budget);
    general.setParameters(limit);
    polynomial.setParameters(limit);
  }

  /** The first use of Z3 unpacks its native library, of which the jar has that of one platform. */
  private static Context load() {
    try {
      return new Context();
    } catch (ExceptionInInitializerError | UnsatisfiedLinkError e) {
      throw new BadInputException(
          String.format(
              "Z3 cannot be loaded on %s, %s (%s); use the archive for this platform, and a temporary folder in which programs may run",
              System.getProperty("os.name"),
              System.getProperty("os.arch"),
              ExceptionUtils.getRootCause(e).getMessage()));
    }
  }

  SmtResult solve(List<SmtTerm> conditions) {
    List<SmtTerm> parts = conditions.stream().flatMap(term -> term.parts().stream()).toList();
    if (parts.stream().noneMatch(Z3Backend::isNonLinear)
        || parts.stream().anyMatch(part -> part.sort().equals(Sort.STRING))) {
      return ask(general, conditions);
    }
    // The polynomial solver is complete on reals, and the general one better on integers.
    boolean reals =
        parts.stream()
            .noneMatch(part -> !(part instanceof Constant) && part.sort().equals(Sort.INTEGER));
    SmtResult answer = ask(reals ? polynomial : general, conditions);
    return answer == SmtResult.None.UNKNOWN
        ? ask(reals ? general : polynomial, conditions)
        : answer;
  }

  private static boolean isNonLinear(SmtTerm term) {
    return term instanceof Apply apply
        && switch (apply.operator()) {
          case TIMES -> apply.operands().stream().noneMatch(Constant.class::isInstance);
          case DIVIDE, DIV -> !(apply.operand(1) instanceof Constant);
          default -> false;
        };
  }

  private SmtResult ask(com.microsoft.z3.Solver solver, List<SmtTerm> conditions) {
    solver.push();
    try {
      solver.add(conditions.stream().map(terms::truth).toArray(BoolExpr[]::new));
      return switch (solver.check()) {
        case SATISFIABLE -> values(solver.getModel(), new Conjunction(conditions).refs());
        case UNSATISFIABLE -> SmtResult.None.IMPOSSIBLE;
        case UNKNOWN -> SmtResult.None.UNKNOWN;
      };
    } finally {
      solver.pop();
    }
  }

  private SmtResult values(Model model, Set<Ref> refs) {
    terms.retain(model);
    Map<Ref, Constant> values = new HashMap<>();
    for (Ref ref : refs) {
      Expr<?> value = terms.retain(model.eval(terms.of(ref), true));
      values.put(
          ref,
          ref.sort().equals(Sort.STRING) ? string(value) : new Constant(ref.sort(), number(value)));
    }
    return new SmtResult.Values(values);
  }

  private static Constant string(Expr<?> value) {
    return Constant.of(
        ESCAPE
            .matcher(value.getString())
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(found.group(1), 16)))));
  }

  private BigFraction number(Expr<?> value) {
    if (value instanceof IntNum integer) {
      return new BigFraction(integer.getBigInteger());
    }
    if (value instanceof AlgebraicNum irrational) {
      return Constant.of(new BigDecimal(irrational.toDecimal(DIGITS).replace("?", ""))).value();
    }
    if (value instanceof RatNum ratio) {
      String[] parts = (ratio + "/1").split("/");
      return new BigFraction(new BigInteger(parts[0]), new BigInteger(parts[1]));
    }
    return Constant.of(value.getBoolValue() == Z3_lbool.Z3_L_TRUE).value();
  }

  @Override
  public void close() {
    context.close();
  }
}
