package org.tracts.machines.uml;

import java.math.BigDecimal;
import java.util.Map;
import org.eclipse.ocl.ecore.OperationCallExp;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.SmtOperator;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.Sort;

/** OCL's operations on truth values, numbers, literals and strings. */
record ScalarTranslator(OclTranslator ocl) {
  private static final Constant ZERO = Constant.of(0);
  private static final Constant ONE = Constant.of(1);
  private static final Map<String, SmtOperator> GENERAL =
      Map.of(
          "and",
          SmtOperator.AND,
          "or",
          SmtOperator.OR,
          "implies",
          SmtOperator.IMPLIES,
          "xor",
          SmtOperator.UNEQUAL,
          "=",
          SmtOperator.EQUAL,
          "<>",
          SmtOperator.UNEQUAL);
  private static final Map<String, SmtOperator> NUMERIC =
      Map.of(
          "<",
          SmtOperator.LESS,
          "<=",
          SmtOperator.AT_MOST,
          ">",
          SmtOperator.GREATER,
          ">=",
          SmtOperator.AT_LEAST,
          "+",
          SmtOperator.PLUS,
          "-",
          SmtOperator.MINUS,
          "*",
          SmtOperator.TIMES,
          "/",
          SmtOperator.DIVIDE,
          "div",
          SmtOperator.DIV);

  SmtTerm operation(OperationCallExp call, SmtTerm a) {
    String name = call.getReferredOperation().getName();
    if (GENERAL.containsKey(name)) {
      SmtTerm term = GENERAL.get(name).of(a, argument(call, a));
      return a.sort().isNumber() || a.sort().equals(Sort.STRING) ? ocl.named(call, term) : term;
    }
    if (a.sort().equals(Sort.STRING)) {
      return onString(call, name, a);
    }
    if (name.equals("not")) {
      return a.not();
    }
    if (!a.sort().isNumber()) {
      throw ocl.unsupported(call);
    }
    if (call.getArgument().isEmpty()) {
      return switch (name) {
        case "-" -> SmtOperator.MINUS.of(ZERO, a);
        case "abs" ->
            SmtOperator.IF.of(
                ocl.named(call, SmtOperator.LESS.of(a, ZERO)), SmtOperator.MINUS.of(ZERO, a), a);
        case "floor" -> SmtOperator.FLOOR.of(a);
        case "round" ->
            SmtOperator.FLOOR.of(SmtOperator.PLUS.of(a, Constant.of(new BigDecimal("0.5"))));
        default -> throw ocl.unsupported(call);
      };
    }
    SmtTerm b = argument(call, a);
    if (NUMERIC.containsKey(name)) {
      return ocl.named(call, NUMERIC.get(name).of(a, b));
    }
    return switch (name) {
      case "mod" -> SmtOperator.MINUS.of(a, SmtOperator.TIMES.of(b, SmtOperator.DIV.of(a, b)));
      case "min" -> SmtOperator.IF.of(ocl.named(call, SmtOperator.LESS.of(a, b)), a, b);
      case "max" -> SmtOperator.IF.of(ocl.named(call, SmtOperator.GREATER.of(a, b)), a, b);
      default -> throw ocl.unsupported(call);
    };
  }

  private SmtTerm onString(OperationCallExp call, String name, SmtTerm text) {
    SmtTerm length = SmtOperator.LENGTH.of(text);
    return switch (name) {
      case "size" -> length;
      case "concat", "+" -> SmtOperator.CONCAT.of(text, argument(call, text));
      case "indexOf" ->
          SmtOperator.PLUS.of(SmtOperator.INDEX_OF.of(text, argument(call, text)), ONE);
      case "startsWith", "endsWith" -> {
        SmtTerm part = argument(call, text);
        SmtTerm count = SmtOperator.LENGTH.of(part);
        SmtTerm offset = name.equals("startsWith") ? ZERO : SmtOperator.MINUS.of(length, count);
        yield ocl.named(call, SmtOperator.SUBSTRING.of(text, offset, count).is(part));
      }
      case "at", "substring" -> {
        SmtTerm first = argument(call, ONE);
        SmtTerm last = ocl.term(call.getArgument().get(call.getArgument().size() - 1));
        SmtTerm offset = SmtOperator.MINUS.of(first, ONE);
        SmtTerm inside = first.within(ONE, last).and(SmtOperator.AT_MOST.of(last, length));
        yield SmtOperator.GIVEN.of(
            ocl.possible(call, inside),
            SmtOperator.SUBSTRING.of(text, offset, SmtOperator.MINUS.of(last, offset)));
      }
      default -> throw ocl.unsupported(call);
    };
  }

  private SmtTerm argument(OperationCallExp call, SmtTerm like) {
    return ocl.beside(like.sort(), call.getArgument().get(0));
  }
}
