package org.tracts.machines.solver;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtOperator;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.Sort;

final class SmtSolverTest {
  private static final List<Long> VALUES = List.of(-7L, -2L, 0L, 1L, 3L);

  private static Ref ref(String name, Sort sort) {
    return new Ref(new DataVariable(DataVariable.Role.ARGUMENT, name, sort), 0);
  }

  /** Bounds, unlike an equation, are not worked out before Z3 sees them. */
  private static SmtTerm pinned(Ref ref, Constant value) {
    return ref.within(value, value);
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {
        "NOT",
        "AND",
        "OR",
        "IMPLIES",
        "IF",
        "FLOOR",
        "GIVEN",
        "LENGTH",
        "CONCAT",
        "SUBSTRING",
        "INDEX_OF"
      })
  void z3AndTheFoldingAgreeWithJava(SmtOperator operator) {
    Ref a = ref("a", Sort.INTEGER);
    Ref b = ref("b", Sort.INTEGER);
    SmtTerm term = operator.of(a, b);
    Ref outcome = ref("outcome", term.sort());
    try (SmtSolver solver = new SmtSolver(100_000, 100, 64)) {
      for (long x : VALUES) {
        for (long y : VALUES) {
          SmtResult answer =
              solver.solve(
                  List.of(
                      pinned(a, Constant.of(x)),
                      pinned(b, Constant.of(y)),
                      term.defined(),
                      outcome.is(term)));
          if (y == 0 && (operator == SmtOperator.DIV || operator == SmtOperator.DIVIDE)) {
            assertThat(answer).isEqualTo(SmtResult.None.IMPOSSIBLE);
          } else {
            assertThat(
                    List.of(
                        ((SmtResult.Values) answer).of(outcome),
                        (Constant) operator.of(Constant.of(x), Constant.of(y))))
                .extracting(Constant::text)
                .containsOnly(inJava(operator, x, y));
          }
        }
      }
    }
  }

  private static String inJava(SmtOperator operator, long x, long y) {
    return switch (operator) {
      case EQUAL -> "" + (x == y);
      case UNEQUAL -> "" + (x != y);
      case LESS -> "" + (x < y);
      case AT_MOST -> "" + (x <= y);
      case GREATER, FILLS -> "" + (x > y);
      case AT_LEAST -> "" + (x >= y);
      case PLUS -> "" + (x + y);
      case MINUS -> "" + (x - y);
      case TIMES -> "" + x * y;
      case DIVIDE -> "" + ((double) x / y + 0.0);
      default -> "" + x / y;
    };
  }

  @Test
  void anIntegerEqualsNoFractionAndARootMayBeIrrational() {
    Ref n = ref("n", Sort.INTEGER);
    Ref x = ref("x", Sort.REAL);
    try (SmtSolver solver = new SmtSolver(100_000, 100, 64)) {
      assertThat(solver.refutes(List.of(n.is(Constant.of(new BigDecimal("2.5")))))).isTrue();
      SmtResult root =
          solver.solve(
              List.of(
                  SmtOperator.TIMES.of(x, x).is(Constant.of(2)),
                  SmtOperator.LESS.of(x, Constant.of(0))));
      assertThat(((SmtResult.Values) root).of(x).decimal().doubleValue()).isEqualTo(-Math.sqrt(2));
    }
  }
}
